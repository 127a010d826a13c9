#pragma once

#include <string_view>

#include "convert/draft.hpp"

namespace recount {

/// Writes whole blocks of Markdown of any length, which must be valid UTF-8. Its first top heading becomes
/// the title, if the draft has none.
void copy_markdown(std::string_view markdown, const Location& location, Draft& draft);

}  // namespace recount
