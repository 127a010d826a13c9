#include "base/json.hpp"

#include <bit>

#include <fmt/format.h>
#include <simdjson.h>

#include "base/text.hpp"

namespace recount {

namespace dom = simdjson::dom;

struct JsonAccess {
    static JsonValue wrap(dom::element element) {
        JsonValue value;
        value.element_ = std::bit_cast<decltype(value.element_)>(element);
        return value;
    }
    static dom::element unwrap(const JsonValue& value) { return std::bit_cast<dom::element>(value.element_); }

    template <typename T>
    static std::optional<T> as(const JsonValue& value) {
        T typed{};
        const bool found = value.element_[0] != 0 && unwrap(value).get(typed) == simdjson::SUCCESS;
        return found ? std::optional(typed) : std::nullopt;
    }
};

JsonValue::Kind JsonValue::kind() const {
    if (element_[0] == 0) {
        return Kind::missing;
    }
    switch (JsonAccess::unwrap(*this).type()) {
        case dom::element_type::ARRAY:
            return Kind::array;
        case dom::element_type::OBJECT:
            return Kind::object;
        case dom::element_type::STRING:
            return Kind::string;
        case dom::element_type::BOOL:
            return Kind::boolean;
        case dom::element_type::NULL_VALUE:
            return Kind::null;
        default:
            return Kind::number;
    }
}

JsonValue JsonValue::operator[](std::string_view key) const {
    const auto object = JsonAccess::as<dom::object>(*this);
    dom::element member;
    return object && (*object)[key].get(member) == simdjson::SUCCESS ? JsonAccess::wrap(member) : JsonValue();
}

JsonValue JsonValue::first() const {
    const auto array = JsonAccess::as<dom::array>(*this);
    return array && array->begin() != array->end() ? JsonAccess::wrap(*array->begin()) : JsonValue();
}

std::vector<JsonValue> JsonValue::items() const {
    std::vector<JsonValue> values;
    if (const auto array = JsonAccess::as<dom::array>(*this)) {
        for (const dom::element item : *array) {
            values.push_back(JsonAccess::wrap(item));
        }
    }
    return values;
}

std::vector<std::pair<std::string_view, JsonValue>> JsonValue::members() const {
    std::vector<std::pair<std::string_view, JsonValue>> pairs;
    if (const auto object = JsonAccess::as<dom::object>(*this)) {
        for (const auto member : *object) {
            pairs.emplace_back(member.key, JsonAccess::wrap(member.value));
        }
    }
    return pairs;
}

std::string_view JsonValue::text() const {
    return JsonAccess::as<std::string_view>(*this).value_or(std::string_view());
}

std::string JsonValue::scalar() const {
    return kind() == Kind::number || kind() == Kind::boolean ? dump() : std::string(text());
}

std::optional<double> JsonValue::number() const {
    return kind() == Kind::string ? parse_number(text()) : JsonAccess::as<double>(*this);
}

std::optional<std::int64_t> JsonValue::integer() const {
    return kind() == Kind::string ? parse_integer(text()) : JsonAccess::as<std::int64_t>(*this);
}

bool JsonValue::is_true() const {
    return JsonAccess::as<bool>(*this).value_or(false);
}

std::string JsonValue::dump() const {
    return kind() == Kind::missing ? "null" : simdjson::minify(JsonAccess::unwrap(*this));
}

struct JsonParser::State {
    dom::parser parser;
};

JsonParser::JsonParser() : state_(std::make_unique<State>()) {}
JsonParser::JsonParser(JsonParser&&) noexcept = default;
JsonParser& JsonParser::operator=(JsonParser&&) noexcept = default;
JsonParser::~JsonParser() = default;

Result<JsonValue> JsonParser::parse(std::string_view text) {
    dom::element root;
    if (const auto error = state_->parser.parse(text.data(), text.size()).get(root);
        error != simdjson::SUCCESS) {
        const std::string_view detail = simdjson::error_message(error);
        const std::size_t label_end = detail.find(": ");
        const std::string_view cause = detail.substr(label_end == std::string_view::npos ? 0 : label_end + 2);
        return std::unexpected(Error{.problem = fmt::format("It is not valid JSON ({}).", cause)});
    }
    return JsonAccess::wrap(root);
}

std::string json_string(std::string_view text) {
    std::string quoted = "\"";
    quoted.reserve(text.size() + 2);
    for (std::size_t offset = 0; offset < text.size();) {
        const char byte = text[offset];
        if (byte >= ' ' && byte < '\x7F' && byte != '"' && byte != '\\') {
            quoted += text[offset++];
            continue;
        }
        const char32_t c = next_code_point(text, offset);
        if (c == '"' || c == '\\' || c == '\n') {
            quoted += '\\';
            quoted += c == '\n' ? 'n' : byte;
        } else if (c < 0xA0 || (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069)) {
            // Also those that JSON allows raw but a terminal obeys: controls, and changes of direction.
            quoted += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(c));
        } else {
            append_code_point(quoted, c);
        }
    }
    return quoted += '"';
}

}  // namespace recount
