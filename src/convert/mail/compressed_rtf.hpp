#pragma once

#include <string>
#include <string_view>

namespace recount::mail {

/// Unpacks the RTF body of an Outlook message ([MS-OXRTFCP]), as far as it is whole. The result is less than
/// nine times the size of the input.
[[nodiscard]] std::string decompress_rtf(std::string_view packed);

}  // namespace recount::mail
