#pragma once

#include "server/service.hpp"

namespace recount {

/// An OpenAPI 3.1 description of what this server, as it was started, answers.
[[nodiscard]] Json describe_api(const Service& service, bool needs_token);

}  // namespace recount
