#include "convert/mail/address.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "convert/mail/encodings.hpp"

namespace recount::mail {
namespace {

/// Takes from `rest` what stands before `close`, without backslashes, and `close` itself.
std::string take_until(std::string_view& rest, char close) {
    std::string text;
    std::size_t at = 0;
    for (; at < rest.size() && rest[at] != close; ++at) {
        at += rest[at] == '\\' && at + 1 < rest.size() ? 1 : 0;
        text += rest[at];
    }
    rest.remove_prefix(std::min(at + 1, rest.size()));
    return text;
}

/// One entry of a list, in its pieces.
struct Entry {
    std::string phrase;
    std::string bracketed;
    std::string comment;
    bool has_bare_address = false;

    [[nodiscard]] Address finish() const {
        const bool is_bare = trim(bracketed).empty() && has_bare_address;
        Address address{.name = decode_words(is_bare || trim(phrase).empty() ? comment : phrase),
                        .email = ascii_lower(one_line(is_bare ? phrase : bracketed))};
        if (address.name.size() > 1 && address.name.starts_with('\'') && address.name.ends_with('\'')) {
            address.name = address.name.substr(1, address.name.size() - 2);
        }
        if (ascii_lower(address.name) == address.email) {
            address.name.clear();
        }
        return address;
    }
};

Entry take_entry(std::string_view& rest) {
    Entry entry;
    while (!rest.empty()) {
        const char c = rest.front();
        rest.remove_prefix(1);
        // A comma before any address is part of a name that lacks its quotes: Lee, Ada <ada@example.org>.
        if (c == ';' || (c == ',' && (entry.has_bare_address || !entry.bracketed.empty()))) {
            break;
        }
        if (c == '"') {
            entry.phrase += take_until(rest, '"');
        } else if (c == '<') {
            entry.bracketed = take_until(rest, '>');
        } else if (c == '(') {
            entry.comment = take_until(rest, ')');
        } else if (c == ':') {
            entry = {};  // That was a group's name.
        } else if (!entry.phrase.empty() || (c != ',' && !is_space(c))) {
            entry.phrase += c;
            entry.has_bare_address = entry.has_bare_address || c == '@';
        }
    }
    return entry;
}

}  // namespace

std::string Address::text() const {
    return name.empty() || email.empty() ? name + email : name + " <" + email + ">";
}

std::vector<Address> parse_addresses(std::string_view list) {
    std::vector<Address> addresses;
    while (!list.empty()) {
        if (Address address = take_entry(list).finish(); address != Address{}) {
            addresses.push_back(std::move(address));
        }
    }
    return addresses;
}

}  // namespace recount::mail
