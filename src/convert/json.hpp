#pragma once

#include <string>
#include <string_view>

#include "base/json.hpp"
#include "base/stream.hpp"
#include "convert/outline/outline.hpp"

namespace recount {

/// Adds each JSON value in `text` to an outline, with its numbers as they are written. Throws a Failure at
/// the first fault.
void read_json(Stream& text, std::size_t max_value_bytes, JsonParser& parser, outline::Outline& outline);

/// Whether `read_json` would find a fault. It allows more than the parser does, such as NaN and a last comma.
[[nodiscard]] Result<void> check_json(std::string_view text, JsonParser& parser);

/// JSON's escapes can spell a NUL or a carriage return, which no Markdown of ours holds.
[[nodiscard]] std::string mend_json_text(std::string_view text);

}  // namespace recount
