#include "api/rows.hpp"

#include "base/text.hpp"

namespace recount {

Json value_to_json(const std::string& value, bool is_text) {
    const auto number = !is_text && value.size() <= 15 ? parse_integer(value) : std::nullopt;
    return number && std::to_string(*number) == value ? Json(*number) : Json(value);
}

void add_location(Json& json, const Location& location) {
    json.set("page", location.page).set("slide", location.slide);
    json.set("sheet", Json::text_or_null(location.sheet)).set("seconds", location.seconds);
    const auto& box = location.region;
    json.set(
        "region",
        box ? Json::object(
                  {{"left", box->left}, {"top", box->top}, {"right", box->right}, {"bottom", box->bottom}})
            : Json());
    add_derivation(json, location.derivation);
}

void add_derivation(Json& json, const std::optional<Derivation>& made) {
    json.set("derivation", made ? Json(name_of(made->kind)) : Json());
    json.set("evidence_mode", made ? Json(name_of(made->mode)) : Json());
    json.set("derived_by", made ? Json::text_or_null(made->by) : Json());
}

Json to_json(const Turn& turn, std::string_view markdown) {
    return Json::object({{"speaker", Json::text_or_null(turn.speaker.name)},
                         {"speaker_id", Json::text_or_null(turn.speaker.native_id)},
                         {"role", name_of(turn.speaker.role)},
                         {"time", turn.time},
                         {"text", turn.span.of(markdown)},
                         {"start", turn.span.start},
                         {"end", turn.span.end},
                         {"activity", turn.activity}});
}

Json to_json(const Mark& mark) {
    Json json = Json::object({{"start", mark.start}});
    add_location(json, mark.location);
    return json;
}

Json to_json(const Metadata& metadata) {
    Json json = Json::object();
    for (const auto& [key, field] : metadata) {
        const bool is_single = !field.is_list && field.values.size() == 1;
        const auto convert = [&](const std::string& value) { return value_to_json(value, field.is_text); };
        json.set(key, is_single ? convert(field.values.front()) : Json::array_of(field.values, convert));
    }
    return json;
}

Json to_json(const Passage& passage) {
    Json json = Json::object({
        {"id", passage.id},
        {"kind", "passage"},
        {"text", passage.text},
        {"document", passage.document},
        {"source", passage.source},
        {"title", passage.title},
        {"section", passage.section},
        {"time", passage.time},
        {"start", passage.span.start},
        {"end", passage.span.end},
        {"speakers", passage.speakers},
        {"roles", Json::array_of(passage.roles, name_of<Role>)},
        {"metadata", to_json(passage.metadata)},
        {"context", passage.context},
        {"earlier_version", Json::text_or_null(passage.earlier_version)},
    });
    add_location(json, passage.location);
    return json;
}

Json to_json(const Material& material) {
    const bool has_document = material.is_document && material.documents > 0;
    return Json::object({{"source", material.source},
                         {"source_path", material.path},
                         {"archive_member", Json::text_or_null(material.member)},
                         {"family", material.family},
                         {"subproduct", Json::text_or_null(material.subproduct)},
                         {"status", name_of(material.status)},
                         {"reason", Json::text_or_null(material.reason)},
                         {"document", has_document ? Json(file_document_id(material.source)) : Json()},
                         {"documents", material.documents},
                         {"size", material.size}});
}

Json to_json(const Revision& revision) {
    return Json::object({{"id", revision.version},
                         {"sha256", revision.hash.hex()},
                         {"size", revision.size},
                         {"recorded_at", revision.recorded},
                         {"converter", revision.converter},
                         {"current", revision.is_current}});
}

void add_description(Json& json, const Description& description) {
    const auto attachment_to_json = [](const Attachment& attachment) {
        return Json::object({{"name", attachment.name},
                             {"note", Json::text_or_null(attachment.note)},
                             {"path", Json::text_or_null(attachment.path)}});
    };
    json.set("title", description.title).set("time", description.time);
    json.set("time_source", description.time ? Json(name_of(description.time_source)) : Json());
    json.set("role", name_of(description.author)).set("metadata", to_json(description.metadata));
    json.set("attachments", Json::array_of(description.attachments, attachment_to_json));
    json.set("warnings", description.warnings);
}

void add_text(Json& json, const Part& whole) {
    json.set("markdown", whole.markdown);
    json.set("turns",
             Json::array_of(whole.turns, [&](const Turn& turn) { return to_json(turn, whole.markdown); }));
    json.set("source_map", Json::array_of(whole.source_map, [](const Mark& mark) { return to_json(mark); }));
}

Json to_json(const StoredDocument& stored) {
    const Document& document = stored.document;
    Json json = Json::object({{"id", document.id},
                              {"source", document.source},
                              {"family", document.family},
                              {"subproduct", Json::text_or_null(document.subproduct)},
                              {"file_type", document.file_type},
                              {"state", stored.state_name()},
                              {"versioning", name_of(document.versioning)},
                              {"converter", document.converter}});
    add_description(json, document.description);
    return json;
}

Json sections_to_json(const Representation& representation) {
    const std::vector<Section>& sections = representation.sections;
    Json json = Json::array();
    for (auto section = sections.begin(); section != sections.end(); ++section) {
        const auto next = std::find_if(section + 1, sections.end(),
                                       [&](const Section& later) { return later.level <= section->level; });
        json.push(Json::object(
            {{"heading", section->heading},
             {"level", section->level},
             {"role", name_of(section->role)},
             {"start", section->start},
             {"end", next == sections.end() ? representation.whole.markdown.size() : next->start}}));
    }
    return json;
}

}  // namespace recount
