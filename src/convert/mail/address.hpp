#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace recount::mail {

/// Either half may be empty.
struct Address {
    std::string name;
    std::string email;  ///< Lower case.

    /// "Ada Lee <ada@example.org>", or the half that there is.
    [[nodiscard]] std::string text() const;
    bool operator==(const Address&) const = default;
};

/// Reads a list such as a `To` header's, whose encoded words are not yet decoded. Groups give their members.
[[nodiscard]] std::vector<Address> parse_addresses(std::string_view list);

}  // namespace recount::mail
