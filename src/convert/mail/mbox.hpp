#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "convert/converter.hpp"

namespace recount {

/// A mailbox as one text, its messages in turn.
extern const Converter mbox_converter;

namespace mail {

/// The time in a line such as "From ada@example.org Tue Mar  5 08:12:40 2024", which is UTC unless it says
/// otherwise. Nothing for any other line, even one that starts with "From ".
[[nodiscard]] std::optional<Time> separator_time(std::string_view line);

struct MboxMessage {
    std::string raw;             ///< Without the separator, the escapes and the empty line at the end.
    std::optional<Time> time;    ///< The separator's.
    std::optional<Error> error;  ///< Set for a message past the limit; `raw` then holds only its start.
};

/// Reads a mailbox a message at a time. Text before the first separator counts as a message.
class MboxReader {
public:
    MboxReader(Stream& bytes, const Limits& limits);

    /// Nothing at the end.
    [[nodiscard]] std::optional<MboxMessage> next();

private:
    MboxMessage read_to_separator();
    void append(MboxMessage& message, std::string_view bytes) const;

    Stream& bytes_;
    std::size_t max_bytes_;
    std::optional<Time> next_time_;
};

}  // namespace mail
}  // namespace recount
