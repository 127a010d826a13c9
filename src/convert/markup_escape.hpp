#pragma once

#include <string>
#include <string_view>

#include "convert/markup.hpp"

/// The two halves of `escape`, which `Inline` applies before and after it adds its markers.
namespace recount::markup {

[[nodiscard]] constexpr bool is_ascii_punctuation(char c) {
    return (c >= '!' && c <= '/') || (c >= ':' && c <= '@') || (c >= '[' && c <= '`') ||
           (c >= '{' && c <= '~');
}

/// Appends `text` to a line, escaping what could be emphasis, code, a link, an entity or HTML.
void append_escaped(std::string& line, std::string_view text, bool in_link);

/// Escapes what would make a trimmed line anything but text in its place.
[[nodiscard]] std::string guard_line(std::string_view line, Place place);

}  // namespace recount::markup
