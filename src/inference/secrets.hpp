#pragma once

#include <string>
#include <string_view>

namespace recount {

/// With "[secret]" in place of what looks like a key, a token or a password. It goes by shape, so it misses
/// some.
[[nodiscard]] std::string mask_secrets(std::string text);

/// A server's own words on a refusal, safe to show. Some servers repeat the key that they refuse.
[[nodiscard]] std::string complaint_in(const std::string& body, const std::string& key);

}  // namespace recount
