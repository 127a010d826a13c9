#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/http.hpp"

namespace recount {

/// Decides whose requests are heard.
class Gate {
public:
    /// `other_names` are those that a proxy or DNS gives this server, parted by commas. Fails with
    /// `ErrorCode::usage` where other machines could reach it and there is no good token.
    Gate(std::string_view bound_host, std::string_view other_names, std::string token);

    [[nodiscard]] bool needs_token() const { return !token_.empty(); }

    /// The refusal of a request that another site's page may have sent.
    [[nodiscard]] std::optional<http::Response> refuse_foreign(const http::Request& request) const;
    [[nodiscard]] std::optional<http::Response> refuse_stranger(const http::Request& request) const;

private:
    [[nodiscard]] bool is_own(const std::string& name) const;

    bool is_loopback_;
    std::vector<std::string> names_;
    std::string token_;
};

}  // namespace recount
