#include "inference/addresses.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include <arpa/inet.h>
#include <curl/curl.h>
#include <netdb.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

/// An IPv6 address, or an IPv4 one as IPv6 maps it.
using Address = std::array<unsigned char, 16>;

struct Network {
    std::string_view first;
    unsigned bits = 0;
};

constexpr auto private_networks = std::to_array<Network>({
    {"0.0.0.0", 8},
    {"10.0.0.0", 8},
    {"100.64.0.0", 10},
    {"127.0.0.0", 8},
    {"169.254.0.0", 16},
    {"172.16.0.0", 12},
    {"192.0.0.0", 24},
    {"192.168.0.0", 16},
    {"198.18.0.0", 15},
    {"224.0.0.0", 3},
    // Tunnels, whose addresses can hold any IPv4 one.
    {"2001::", 32},
    {"2002::", 16},
});

/// Nothing outside these is routed on the internet.
constexpr auto routed_networks = std::to_array<Network>({{"0.0.0.0", 0}, {"2000::", 3}});

constexpr auto private_domains = std::to_array<std::string_view>(
    {"localhost", "localdomain", "local", "internal", "intranet", "lan", "home", "corp", "private", "arpa"});

std::optional<Address> parse_address(std::string_view text) {
    Address address{};
    const std::string mapped = (text.contains(':') ? "" : "::ffff:") + std::string(text);
    const bool is_whole = text.contains(':') || text.contains('.');
    return is_whole && ::inet_pton(AF_INET6, mapped.c_str(), address.data()) == 1 ? std::optional(address)
                                                                                  : std::nullopt;
}

bool is_within(const Address& address, const Network& network) {
    const Address first = parse_address(network.first).value_or(Address{});
    const unsigned bits = network.bits + (network.first.contains(':') ? 0 : 96);
    for (unsigned bit = 0; bit < bits; ++bit) {
        if (((address.at(bit / 8) ^ first.at(bit / 8)) & (0x80U >> (bit % 8))) != 0) {
            return false;
        }
    }
    return true;
}

bool is_private_name(std::string_view name) {
    // Other programs read escapes, wide digits and trailing numbers as addresses, each in its own way.
    const auto is_plain = [](char c) { return is_ascii_letter(c) || is_digit(c) || c == '-' || c == '.'; };
    name.remove_suffix(name.ends_with('.') ? 1 : 0);
    const std::string_view domain = name.substr(name.rfind('.') + 1);
    return !std::ranges::all_of(name, is_plain) || domain == name || domain.empty() ||
           is_digit(domain.front()) || std::ranges::contains(private_domains, domain);
}

}  // namespace

std::optional<WebAddress> parse_web_address(const std::string& text) {
    const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl_url(), curl_url_cleanup);
    const auto part = [&](CURLUPart which) {
        char* found = nullptr;
        curl_url_get(parsed.get(), which, &found, 0);
        const std::unique_ptr<char, void (*)(void*)> owned(found, curl_free);
        return std::string(found == nullptr ? "" : found);
    };
    if (curl_url_set(parsed.get(), CURLUPART_URL, text.c_str(), 0) != CURLUE_OK ||
        (part(CURLUPART_SCHEME) != "http" && part(CURLUPART_SCHEME) != "https")) {
        return std::nullopt;
    }
    std::string host = ascii_lower(part(CURLUPART_HOST));
    curl_url_set(parsed.get(), CURLUPART_HOST, host.c_str(), 0);
    curl_url_set(parsed.get(), CURLUPART_FRAGMENT, nullptr, 0);
    std::erase_if(host, [](char c) { return c == '[' || c == ']'; });
    return WebAddress{.url = part(CURLUPART_URL),
                      .host = std::move(host),
                      .path = part(CURLUPART_PATH),
                      .query = part(CURLUPART_QUERY),
                      .has_credentials = !(part(CURLUPART_USER) + part(CURLUPART_PASSWORD)).empty()};
}

bool is_private_host(std::string_view host) {
    const std::optional<Address> address = parse_address(host);
    if (!address) {
        return is_private_name(host);
    }
    const auto holds = [&](const Network& network) { return is_within(*address, network); };
    return std::ranges::any_of(private_networks, holds) || std::ranges::none_of(routed_networks, holds);
}

std::vector<std::string> look_up_host(const std::string& host) {
    const addrinfo wanted{.ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (::getaddrinfo(host.c_str(), nullptr, &wanted, &found) != 0) {
        return {};
    }
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owned(found, ::freeaddrinfo);
    std::vector<std::string> addresses;
    for (const addrinfo* one = found; one != nullptr; one = one->ai_next) {
        std::array<char, NI_MAXHOST> text{};
        ::getnameinfo(one->ai_addr, one->ai_addrlen, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
        addresses.emplace_back(text.data());
    }
    return addresses;
}

bool leads_to_private_host(const std::string& host, const HostResolver& resolve) {
    if (is_private_host(host) || parse_address(host)) {
        return is_private_host(host);
    }
    const std::vector<std::string> addresses = resolve(host);
    if (addresses.empty()) {
        fail(ErrorCode::not_found, "The host " + host + " was not found, so it is not known to be public.");
    }
    return std::ranges::any_of(addresses, is_private_host);
}

}  // namespace recount
