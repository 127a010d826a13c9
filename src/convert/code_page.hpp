#pragma once

#include <string>

namespace recount {

/// ICU's name for a Windows code page; Western European for one that it does not know.
[[nodiscard]] std::string code_page_charset(int code_page);

}  // namespace recount
