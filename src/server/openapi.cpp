#include "server/openapi.hpp"

#include "server/schemas.hpp"

namespace recount {
namespace {

Json content(std::string_view media_type, const Json& schema) {
    return Json::object({{media_type, Json::object({{"schema", schema}})}});
}

Json responses(std::string_view status, std::string_view description, const Json& body) {
    const Json problem =
        Json::object({{"description", "A problem, as in RFC 9457."},
                      {"content", content("application/problem+json", schema_of_result("problem"))}});
    return Json::object({{status, Json::object({{"description", description}, {"content", body}})},
                         {"4XX", problem},
                         {"5XX", problem}});
}

Json result_of(std::string_view name) {
    return content("application/json", schema_of_result(name));
}

Json one_text(std::string_view name, std::string_view place, std::string_view description) {
    return Json::array({Json::object({{"name", name},
                                      {"in", place},
                                      {"required", true},
                                      {"description", description},
                                      {"schema", Json::object({{"type", "string"}, {"minLength", 1}})}})});
}

Json route(std::string_view id, std::string_view summary, const Json& answers) {
    return Json::object({{"operationId", id}, {"summary", summary}, {"responses", answers}});
}

Json describe_call(const Operation& operation, const Json& answers) {
    const Json arguments =
        content("application/json", schema_of_arguments(operation, operation.served_defaults, Forms::all));
    return route(operation.name, operation.help, answers)
        .set("requestBody", Json::object({{"content", arguments}}));
}

/// Without the kinds that need a folder or a collection, which only the command line takes.
Json describe_export(Operation operation) {
    operation.help = "Give all current rows as JSON Lines, or a profile of skills.";
    std::erase_if(operation.parameters.front().choices, [](std::string_view kind) {
        return kind == "tree" || kind == "obsidian" || kind == "viewer" || kind == "qdrant";
    });
    std::erase_if(operation.parameters, [](const Parameter& one) { return one.name == "collection"; });
    return describe_call(operation,
                         responses("200", "One row a line, or one object if a format is given.",
                                   result_of("export").set("application/x-ndjson", Json::object())));
}

Json describe_operation(const Operation& operation) {
    return operation.name == "export"
               ? describe_export(operation)
               : describe_call(operation, responses("200", "What --json prints.", result_of(operation.name)));
}

Json describe_upload() {
    const Json bytes =
        content("application/octet-stream", Json::object({{"type", "string"}, {"format", "binary"}}));
    return route("upload", "Hand in a file or an archive.",
                 responses("202", "It is safe on disk, and waits to be read.", result_of("upload")))
        .set("parameters", one_text("name", "query", "The file's name, without a folder."))
        .set("requestBody", Json::object({{"content", bytes}}));
}

Json describe_paths(const Service& service) {
    Json paths = Json::object();
    const auto add = [&](const std::string& path, std::string_view method, const Json& description) {
        paths.set(path, Json::object({{method, description}}));
    };
    add("/healthz", "get",
        route("healthz", "Say that the server is up, and how it was started.",
              responses("200", "It is up.", result_of("healthz")))
            .set("security", Json::array()));
    for (const Operation& operation : all_operations()) {
        if (service.refusal_of(operation, {}).empty()) {
            add("/v1/" + std::string(operation.name), "post", describe_operation(operation));
        }
    }
    if (service.allows_writing()) {
        add("/v1/upload", "post", describe_upload());
    }
    add("/v1/uploads/{id}", "get",
        route("follow_upload", "Say what came of an upload.",
              responses("200", "It is queued, or done with an outcome for each of its files.",
                        result_of("upload")))
            .set("parameters", one_text("id", "path", "The upload's ID.")));
    return paths;
}

}  // namespace

Json describe_api(const Service& service, bool needs_token) {
    const Json token = Json::object({{"token", Json::object({{"type", "http"}, {"scheme", "bearer"}})}});
    return Json::object({
        {"openapi", "3.1.0"},
        {"info", Json::object({{"title", "Recount"},
                               {"version", version()},
                               {"description", "Results may have more fields than are described here."}})},
        {"paths", describe_paths(service)},
        {"components", Json::object({{"schemas", named_schemas()}, {"securitySchemes", token}})},
        {"security", needs_token ? Json::array({Json::object({{"token", Json::array()}})}) : Json::array()},
    });
}

}  // namespace recount
