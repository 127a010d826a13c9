#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace recount::rtf {

struct Token {
    enum class Kind : std::uint8_t { end, open, close, control, bytes };

    Kind kind = Kind::end;
    std::string_view text;  ///< A control word's name, or bytes in the current font's code page.
    std::optional<int> number;
};

class Tokens {
public:
    explicit Tokens(std::string_view source) : rest_(source) {}

    /// Valid until the next call. Binary data is passed over.
    [[nodiscard]] Token next();
    /// Moves to just before the end of the current group.
    void skip_group();

private:
    Token control();
    std::string_view take(std::size_t size);

    std::string_view rest_;
    char byte_ = 0;
};

}  // namespace recount::rtf
