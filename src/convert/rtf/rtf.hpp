#pragma once

#include <string_view>

#include "base/time.hpp"
#include "convert/draft.hpp"

namespace recount::rtf {

constexpr std::string_view magic = "{\\rtf";

/// For RTF inside another format: it leaves the Draft's title, author and time alone. HTML that Outlook has
/// wrapped in RTF is written as that HTML.
void write(std::string_view bytes, Draft& draft);

/// For a whole file, whose times are in `zone`.
void write_document(std::string_view bytes, const Zone& zone, Draft& draft);

}  // namespace recount::rtf
