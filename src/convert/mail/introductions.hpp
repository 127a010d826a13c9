#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "base/time.hpp"
#include "convert/mail/address.hpp"

/// The lines with which mail programs announce another's words.
namespace recount::mail {

/// Who wrote some words and when, as far as that is known.
struct Voice {
    Address author;
    std::optional<Time> time;
    bool relayed = false;

    bool operator==(const Voice&) const = default;
};

struct Introduction {
    std::size_t lines = 0;
    Voice voice{.relayed = true};
    bool is_certain = true;  ///< Otherwise it counts only before a line that starts with ">".
};

/// The introduction that `lines` start with, if they do: "On ... wrote:", "--- Forwarded message ---" or a
/// block of headers. A time without an offset is in `zone`.
[[nodiscard]] std::optional<Introduction> read_introduction(std::span<const std::string_view> lines,
                                                            const Zone& zone);

}  // namespace recount::mail
