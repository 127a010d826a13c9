#pragma once

#include <optional>
#include <string_view>

#include "server/service.hpp"

namespace recount {

/// What a client should tell its model about this server.
[[nodiscard]] std::string_view instructions_for_agents();

[[nodiscard]] Json list_tools(const Service& service);

/// The result of `tools/call`, which also tells of a failure; nothing where this server has no such tool.
[[nodiscard]] std::optional<Json> call_tool(Service& service, std::string_view name, JsonValue arguments);

}  // namespace recount
