#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace recount {

struct WebAddress {
    std::string url;   ///< Normalised, and without a fragment.
    std::string host;  ///< In lower case, without brackets. A number in any spelling is in the usual one.
    std::string path;
    std::string query;
    bool has_credentials = false;
};

/// Nothing unless it is a valid http or https address.
[[nodiscard]] std::optional<WebAddress> parse_web_address(const std::string& text);

/// Whether the host, by its spelling alone, may be this machine or one on a private network.
[[nodiscard]] bool is_private_host(std::string_view host);

using HostResolver = std::function<std::vector<std::string>(const std::string& host)>;

/// Asks the system's resolver. None where the name is unknown.
[[nodiscard]] std::vector<std::string> look_up_host(const std::string& host);

/// Whether it is private by its spelling, or else by any of its addresses. Only a public name is looked up,
/// and it throws if that has no address.
[[nodiscard]] bool leads_to_private_host(const std::string& host, const HostResolver& resolve = look_up_host);

}  // namespace recount
