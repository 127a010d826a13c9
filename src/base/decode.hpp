#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/stream.hpp"

namespace recount {

/// Whether ICU knows the name.
[[nodiscard]] bool is_known_charset(std::string_view charset);

/// Another stream's bytes as valid UTF-8, with "\n" line ends and no NUL.
/// A byte-order mark wins over `charset`; an empty or unknown `charset` means UTF-8.
class TextStream final : public Stream {
public:
    explicit TextStream(Stream& bytes, std::string_view charset = {});
    ~TextStream() override;

    /// Whether U+FFFD has stood in for bytes that the charset does not have.
    [[nodiscard]] bool lossy() const;

private:
    std::string_view fetch() override;

    struct State;
    std::unique_ptr<State> state_;
};

/// All of `bytes`, as a TextStream gives them.
[[nodiscard]] std::string decode_text(std::string_view bytes, std::string_view charset = {});

}  // namespace recount
