#pragma once

#include "convert/converter.hpp"

namespace recount {

/// A message that Outlook saved as `.msg` ([MS-OXMSG]).
extern const Converter outlook_converter;

}  // namespace recount
