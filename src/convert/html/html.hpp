#pragma once

#include <string>
#include <string_view>

#include "convert/converter.hpp"
#include "convert/html/dom.hpp"

namespace recount {

/// Web pages: the main content, and what the page says about itself.
extern const Converter html_converter;

namespace html {

// For HTML inside another format. These take UTF-8, keep all that a reader would see, and leave the Draft's
// Description alone.

void write(std::string_view html, Draft& draft);
/// Without a last line end. Quotes are `>` lines.
[[nodiscard]] std::string to_markdown(std::string_view html);
[[nodiscard]] std::string to_markdown(const Node& node);

}  // namespace html
}  // namespace recount
