#include "convert/mail/headers.hpp"

#include <algorithm>
#include <map>

#include "base/decode.hpp"
#include "base/markdown.hpp"
#include "base/text.hpp"
#include "convert/mail/encodings.hpp"

namespace recount::mail {
namespace {

bool is_named(std::string_view written, std::string_view name) {
    return written.size() == name.size() && ascii_lower(written) == ascii_lower(name);
}

/// Takes "key=value" or "key="value"" and its semicolon from `rest`.
std::pair<std::string, std::string> take_parameter(std::string_view& rest) {
    std::size_t at = std::min(rest.find_first_of("=;"), rest.size());
    std::pair<std::string, std::string> parameter{ascii_lower(trim(rest.substr(0, at))), {}};
    at += rest.substr(at).starts_with('=') ? 1 : 0;
    for (bool quoted = false; at < rest.size() && (quoted || rest[at] != ';'); ++at) {
        if (rest[at] == '"') {
            quoted = !quoted;
        } else {
            // Other backslashes stay, as Windows programs write paths without escapes.
            at += quoted && (rest.substr(at, 2) == "\\\"" || rest.substr(at, 2) == "\\\\") ? 1 : 0;
            parameter.second += rest[at];
        }
    }
    rest.remove_prefix(std::min(at + 1, rest.size()));
    return parameter;
}

/// The parameter `key`, from "key=", "key*=" or the pieces "key*0*=", "key*1=" and so on.
std::string find_parameter(std::string_view rest, std::string_view key) {
    std::string plain;
    std::string charset;
    std::map<std::int64_t, std::string> pieces;
    while (!rest.empty()) {
        auto [name, value] = take_parameter(rest);
        if (name == key) {
            plain = trim(value);
        } else if (name.starts_with(key) && name[key.size()] == '*') {
            const auto number = parse_integer(replace_all(name.substr(key.size()), "*", "")).value_or(0);
            const bool is_encoded = name.ends_with('*');
            const std::size_t quote = value.find('\'');
            if (is_encoded && number == 0 && quote != std::string_view::npos &&
                value.find('\'', quote + 1) != std::string_view::npos) {
                charset = charset_named(value.substr(0, quote));
                value.erase(0, value.find('\'', quote + 1) + 1);
            }
            pieces[number] = is_encoded ? decode_hex_escapes(value, '%') : value;
        }
    }
    std::string joined;
    for (const auto& [number, piece] : pieces) {
        joined += piece;
    }
    return joined.empty() ? plain : decode_text(joined, charset);
}

}  // namespace

bool is_header_line(std::string_view line) {
    const auto* end = std::ranges::find_if(line, [](char c) { return c <= ' ' || c > '~' || c == ':'; });
    const std::string_view rest(end, line.end());
    return end != line.begin() && (rest.starts_with(':') || rest.starts_with(" :"));
}

Headers::Headers(std::string_view bytes) {
    constexpr std::size_t usual_count = 32;
    fields_.reserve(usual_count);
    for (std::size_t offset = 0; offset < bytes.size();) {
        const std::string_view line = next_line(bytes, offset);
        if (line == "\n" || line == "\r\n") {
            body_ = bytes.substr(offset);
            return;
        }
        if (is_header_line(line)) {
            const std::size_t colon = line.find(':');
            fields_.emplace_back(trim(line.substr(0, colon)), line.substr(colon + 1));
        } else if (!fields_.empty() && (is_space(line.front()) || is_header_line(bytes.substr(offset)))) {
            // Between two headers, a line that lacks its indent is still a folded one.
            fields_.back().second = {fields_.back().second.begin(), line.end()};
        } else {
            body_ = {line.begin(), bytes.end()};
            return;
        }
    }
}

std::string_view Headers::raw(std::string_view name) const {
    const auto field = std::ranges::find_if(fields_, [&](const auto& f) { return is_named(f.first, name); });
    return field == fields_.end() ? std::string_view() : trim(field->second);
}

std::string Headers::unfolded(std::string_view value) const {
    if (std::ranges::all_of(value, [](char c) { return (c >= ' ' && c <= '~') || is_space(c); })) {
        return one_line(value);
    }
    // Programs that leave a header unencoded write it in the charset of the body.
    return one_line(decode_text(value, charset_named(find_parameter(raw("Content-Type"), "charset"))));
}

std::string Headers::text(std::string_view name) const {
    return decode_words(unfolded(raw(name)));
}

std::vector<Address> Headers::addresses(std::string_view name) const {
    std::string list;
    for (const auto& [written, value] : fields_) {
        if (is_named(written, name)) {
            list += value;
            list += ';';
        }
    }
    return parse_addresses(unfolded(list));
}

Address Headers::sender() const {
    std::vector<Address> senders = addresses(raw("From").empty() ? "Sender" : "From");
    return senders.empty() ? Address{} : std::move(senders.front());
}

std::string Headers::message_id() const {
    const std::string value = unfolded(raw("Message-ID"));
    const std::size_t start = value.find('<') + 1;
    return std::string(trim(std::string_view(value).substr(start, value.find('>', start) - start)));
}

std::optional<Time> Headers::date(const Zone& zone) const {
    if (const std::optional<Time> time = parse_time(one_line(raw("Date")), zone)) {
        return time;
    }
    const std::string_view received = raw("Received");
    return parse_time(one_line(received.substr(received.rfind(';') + 1)), zone);
}

std::string Headers::token(std::string_view name) const {
    const std::string_view value = raw(name);
    return ascii_lower(unfolded(value.substr(0, value.find_first_of(";( \t\r\n"))));
}

std::string Headers::parameter(std::string_view name, std::string_view key) const {
    return find_parameter(unfolded(raw(name)), key);
}

}  // namespace recount::mail
