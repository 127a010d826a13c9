#include "server/gate.hpp"

#include <algorithm>

#include <arpa/inet.h>
#include <fmt/format.h>
#include <openssl/crypto.h>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::size_t shortest_token = 16;

bool is_address(const std::string& name) {
    in6_addr address{};
    return ::inet_pton(AF_INET, name.c_str(), &address) == 1 ||
           ::inet_pton(AF_INET6, name.c_str(), &address) == 1;
}

bool is_loopback(const std::string& name) {
    return name == "localhost" || name == "::1" || (name.starts_with("127.") && is_address(name));
}

/// Without the port, which a tunnel may change, and without the brackets of an IPv6 address.
std::string name_in(std::string_view host) {
    if (const std::size_t colon = host.rfind(':');
        colon != std::string_view::npos && std::ranges::all_of(host.substr(colon + 1), is_digit)) {
        host = host.substr(0, colon);
    }
    return std::string(host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2) : host);
}

/// By their hashes, so that the time taken tells nothing, not even the length.
bool are_equal(std::string_view given, std::string_view secret) {
    const Digest one = sha256(given);
    const Digest other = sha256(secret);
    return CRYPTO_memcmp(one.data.data(), other.data.data(), one.data.size()) == 0;
}

}  // namespace

Gate::Gate(std::string_view bound_host, std::string_view other_names, std::string token)
    : is_loopback_(is_loopback(ascii_lower(bound_host))),
      names_{ascii_lower(bound_host)},
      token_(std::move(token)) {
    for (const std::string_view name : split(other_names, ',')) {
        if (!trim(name).empty()) {
            names_.push_back(name_in(ascii_lower(trim(name))));
        }
    }
    const std::string hint = "Set one first, as with `export RECOUNT_TOKEN=$(openssl rand -hex 24)`.";
    if (token_.empty() && (!is_loopback_ || names_.size() > 1)) {
        fail(ErrorCode::usage, "Other machines could reach this server, so it needs a token.", hint);
    }
    if (needs_token() && token_.size() < shortest_token) {
        fail(ErrorCode::usage, fmt::format("RECOUNT_TOKEN needs at least {} characters.", shortest_token),
             hint);
    }
}

bool Gate::is_own(const std::string& name) const {
    // Another site can point its own name at this machine, but cannot make a browser send a bare address.
    return is_loopback(name) || std::ranges::contains(names_, name) || (!is_loopback_ && is_address(name));
}

std::optional<http::Response> Gate::refuse_foreign(const http::Request& request) const {
    const std::string host = ascii_lower(request.header("host"));
    if (!is_own(name_in(host))) {
        return http::problem(http::forbidden,
                             "The Host header is not a name of this server. If it should be, add it to the "
                             "setting server.hosts.");
    }
    const std::string origin = ascii_lower(request.header("origin"));
    if (request.headers.contains("origin") && origin != "http://" + host && origin != "https://" + host) {
        return http::problem(http::forbidden, "Pages of other origins may not call this server.");
    }
    return std::nullopt;
}

std::optional<http::Response> Gate::refuse_stranger(const http::Request& request) const {
    constexpr std::string_view scheme = "bearer ";
    const std::string given = request.header("authorization");
    if (!needs_token() ||
        (ascii_lower(given).starts_with(scheme) && are_equal(trim(given.substr(scheme.size())), token_))) {
        return std::nullopt;
    }
    http::Response refusal =
        http::problem(http::unauthorized, "This server needs its token, as \"Authorization: Bearer TOKEN\".");
    refusal.headers = {{"WWW-Authenticate", "Bearer"}};
    return refusal;
}

}  // namespace recount
