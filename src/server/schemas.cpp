#include "server/schemas.hpp"

#include <algorithm>
#include <array>

namespace recount {
namespace {

using Type = Parameter::Type;

constexpr char results_text[] = {
#embed "data/api/results.json"
};

Json typed(std::string_view type) {
    return Json::object({{"type", type}});
}

Json schema_of_parameter(const Parameter& parameter) {
    if (parameter.type == Type::flag) {
        return typed("boolean");
    }
    if (parameter.type == Type::count) {
        return typed("integer").set("minimum", 1).set("maximum", parameter.most_served());
    }
    Json text = parameter.choices.empty() ? typed("string") : typed("string").set("enum", parameter.choices);
    return parameter.type == Type::texts ? typed("array").set("items", text) : text;
}

Json in_all_forms(const Parameter& parameter) {
    std::vector<Json> forms = {schema_of_parameter(parameter)};
    if (parameter.type == Type::texts) {
        forms.push_back(typed("string"));
    }
    if (parameter.place != Parameter::Place::required_positional) {
        forms.push_back(typed("null"));
    }
    return forms.size() == 1 ? forms.front() : Json::object({{"anyOf", forms}});
}

/// A shape is a JSON type or another shape's name, which "?" lets be null; a list of one shape; or an object
/// of shapes, in which "?" after a key lets it be absent.
Json schema_of_shape(JsonValue shape) {
    if (shape.kind() == JsonValue::Kind::array) {
        return typed("array").set("items", schema_of_shape(shape.first()));
    }
    if (shape.kind() == JsonValue::Kind::object) {
        Json properties = Json::object();
        Json required = Json::array();
        for (const auto& [key, member] : shape.members()) {
            properties.set(key.substr(0, key.find('?')), schema_of_shape(member));
            if (!key.ends_with('?')) {
                required.push(key);
            }
        }
        return typed("object").set("properties", properties).set("required", required);
    }
    const std::string name(shape.text().substr(0, shape.text().find('?')));
    const bool is_type =
        std::ranges::contains(std::array{"string", "integer", "number", "boolean", "object"}, name);
    Json schema = is_type ? typed(name) : Json::object({{"$ref", "#/components/schemas/" + name}});
    return shape.text().ends_with('?') ? Json::object({{"anyOf", Json::array({schema, typed("null")})}})
                                       : schema;
}

JsonValue parse_shapes(JsonParser& parser) {
    return require(parser.parse({std::data(results_text), std::size(results_text)}));
}

}  // namespace

Json schema_of_arguments(const Operation& operation, std::string_view defaults, Forms forms) {
    JsonParser parser;
    const JsonValue preset = require(parser.parse(defaults));
    Json properties = Json::object();
    Json required = Json::array();
    for (const Parameter& parameter : operation.parameters) {
        if (parameter.names_path()) {
            continue;
        }
        Json schema = forms == Forms::all ? in_all_forms(parameter) : schema_of_parameter(parameter);
        if (const JsonValue value = preset[parameter.name]) {
            schema.set("default", Json::raw(value.dump()));
        }
        const bool has_form = parameter.placeholder.contains('=');
        schema.set("description", std::string(parameter.help) + (has_form ? " Each is \"KEY=VALUE\"." : ""));
        properties.set(parameter.name, schema);
        if (parameter.place == Parameter::Place::required_positional) {
            required.push(parameter.name);
        }
    }
    return typed("object")
        .set("properties", properties)
        .set("required", required)
        .set("additionalProperties", false);
}

Json named_schemas() {
    JsonParser parser;
    Json schemas = Json::object();
    for (const auto& [name, shape] : parse_shapes(parser)["shapes"].members()) {
        schemas.set(name, schema_of_shape(shape));
    }
    return schemas;
}

Json schema_of_result(std::string_view name) {
    JsonParser parser;
    const JsonValue shape = parse_shapes(parser)["results"][name];
    return shape ? schema_of_shape(shape) : typed("object");
}

}  // namespace recount
