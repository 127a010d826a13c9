#pragma once

#include <cstdint>

#include "convert/html/dom.hpp"

namespace recount::html {

/// What an element's tag, role, class and id suggest that it is. `data/html_hints.txt` explains each.
enum class Hint : std::uint8_t { none, content, extra, furniture, decoration };

[[nodiscard]] Hint hint_of(const Node& element);

/// Whether a browser would not show it, as far as its own attributes tell. What a click reveals is not
/// hidden.
[[nodiscard]] bool is_hidden(const Node& element);

/// The value of a property in the `style` attribute, in lower case; empty without one.
[[nodiscard]] std::string style_of(const Node& element, std::string_view property);

}  // namespace recount::html
