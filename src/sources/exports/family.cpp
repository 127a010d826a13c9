#include "sources/exports/family.hpp"

#include "base/text.hpp"
#include "sources/exports/paths.hpp"

namespace recount {

JsonValue Export::read_json(std::string_view path, JsonParser& parser) const {
    return parser.parse(read(path)).value_or(JsonValue());
}

Attachment Export::attachment(std::string_view path, std::string_view name) const {
    Attachment attachment{.name = std::string(name.empty() ? file_name(path) : name)};
    if (has(path)) {
        attachment.path = path;
    } else {
        attachment.note = "It is not in the export.";
    }
    return attachment;
}

Plan Plan::read(std::string subproduct, Reader reader) {
    return {.subproduct = std::move(subproduct), .reader = std::move(reader)};
}

Plan Plan::skip(std::string subproduct, std::string reason) {
    return {.subproduct = std::move(subproduct), .skip_reason = std::move(reason)};
}

Plan Plan::convert(std::string subproduct, std::string id, std::optional<Role> author) {
    return {.subproduct = std::move(subproduct), .document_id = std::move(id), .author = author};
}

Plan Plan::linked(std::string subproduct, std::string_view path) {
    if (media_type_of(path) == MediaType::none) {
        return convert(std::move(subproduct), "file/" + std::string(path), Role::other);
    }
    return skip(std::move(subproduct), std::string(is_linked_media));
}

}  // namespace recount
