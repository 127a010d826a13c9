#pragma once

#include <string>

namespace recount::postgres {

/// The user, host, port and database of a URL, and nothing else of it. Fails with `ErrorCode::usage`.
[[nodiscard]] std::string public_name(const std::string& url);

}  // namespace recount::postgres
