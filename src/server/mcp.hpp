#pragma once

#include <functional>

#include "server/http.hpp"
#include "server/service.hpp"

// The Model Context Protocol. No state is kept between messages, so the revisions with a handshake and the
// one without differ only in what a message must carry.

namespace recount {

/// Streamable HTTP, with each answer as plain JSON.
[[nodiscard]] http::Response answer_mcp(Service& service, const http::Request& request);

/// One message a line, until standard input ends.
void serve_mcp_on_stdio(Service& service, const std::function<void(const Json&)>& send);

}  // namespace recount
