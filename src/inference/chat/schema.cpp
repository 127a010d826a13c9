#include "inference/chat/schema.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace recount {
namespace {

bool has_type(JsonValue value, std::string_view type) {
    using enum JsonValue::Kind;
    switch (value.kind()) {
        case missing:
        case null:
            return type == "null";
        case boolean:
            return type == "boolean";
        case number:
            return type == "number" || (type == "integer" && value.integer());
        case string:
            return type == "string";
        case array:
            return type == "array";
        case object:
            return type == "object";
    }
    return false;
}

}  // namespace

namespace schema {

Json of_type(std::string_view type) {
    return Json::object({{"type", type}});
}

Json one_of(const std::vector<std::string>& words) {
    return of_type("string").set("enum", words);
}

Json list_of(const Json& item) {
    return of_type("array").set("items", item);
}

Json object_of(const std::vector<Json::Member>& members) {
    Json properties = Json::object();
    for (const auto& [name, schema] : members) {
        properties.set(name, schema);
    }
    return of_type("object")
        .set("properties", properties)
        .set("required", Json::array_of(members, [](const Json::Member& member) { return member.first; }))
        .set("additionalProperties", false);
}

}  // namespace schema

std::string breach_of(JsonValue schema, JsonValue value, const std::string& path) {
    const JsonValue type = schema["type"];
    const std::vector<JsonValue> types =
        type.kind() == JsonValue::Kind::array ? type.items() : std::vector{type};
    if (std::ranges::none_of(types, [&](JsonValue one) { return has_type(value, one.text()); })) {
        return fmt::format("{} is not of the type {}", path, type.dump());
    }
    if (schema["enum"] && !std::ranges::contains(schema["enum"].items(), value.text(), &JsonValue::text)) {
        return fmt::format("{} is none of {}", path, schema["enum"].dump());
    }
    for (const auto& [name, inner] : value ? schema["properties"].members() : decltype(schema.members())()) {
        if (std::string breach = breach_of(inner, value[name], fmt::format("\"{}\"", name));
            !breach.empty()) {
            return breach;
        }
    }
    for (const JsonValue item : value.items()) {
        if (std::string breach = breach_of(schema["items"], item, "an item of " + path); !breach.empty()) {
            return breach;
        }
    }
    return {};
}

}  // namespace recount
