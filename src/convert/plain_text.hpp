#pragma once

#include <string>
#include <string_view>

#include "convert/text_input.hpp"

namespace recount {

/// Writes the rest of `text` as plain text.
void write_plain_text(TextInput& text, Draft& draft);

/// A line of plain text as Markdown: a backslash keeps it from opening a section or a block of code.
[[nodiscard]] std::string escape_line(std::string_view line);

}  // namespace recount
