#pragma once

#include "base/json_output.hpp"

namespace recount {

/// With "[secret]" in place of what looks like a key, a token or a password. A secret that one text gives
/// away is also masked where it stands alone, as in a fact's value.
[[nodiscard]] Json with_secrets_masked(JsonValue answer);

}  // namespace recount
