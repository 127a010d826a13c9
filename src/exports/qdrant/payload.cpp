#include "exports/qdrant/payload.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "exports/qdrant/sparse.hpp"

namespace recount {
namespace {

struct OwnKey {
    std::string_view key;
    std::string_view index_type;
};

/// Those of RAGWire, and then those that lead back to the store. A field with such a key is left out.
constexpr auto own_keys = std::to_array<OwnKey>({
    {"source", "keyword"},
    {"file_name", "keyword"},
    {"file_type", "keyword"},
    {"file_hash", "keyword"},
    {"chunk_id", "keyword"},
    {"chunk_hash", "keyword"},
    {"chunk_index", "integer"},
    {"total_chunks", "integer"},
    {"created_at", "keyword"},
    {"document_id", "keyword"},
    {"passage_id", "keyword"},
    {"page_number", "integer"},
    {"derivation", "keyword"},
    {"evidence_mode", "keyword"},
});

bool is_reserved(std::string_view key) {
    return std::ranges::contains(own_keys, key, &OwnKey::key);
}

/// RAGWire expects these, declared or not.
std::vector<FieldDeclaration> financial_fields() {
    return {{.name = "company_name"},
            {.name = "doc_type"},
            {.name = "fiscal_quarter"},
            {.name = "fiscal_year", .type = FieldType::integer, .is_multiple = true}};
}

Json one_or_all(const std::vector<Json>& values, bool is_list) {
    if (values.empty()) {
        return {};
    }
    return is_list || values.size() > 1 ? Json(values) : values.front();
}

/// Texts are in lower case, because Qdrant matches exactly and RAGWire lowers every filter.
Json typed_value(const FieldDeclaration& declared, const Field& field) {
    std::vector<Json> values;
    for (const std::string& value : field.values) {
        if (declared.type != FieldType::integer) {
            values.emplace_back(lower_as_python(trim(value)));
        } else if (const auto number = parse_integer(value)) {
            values.emplace_back(*number);
        }
    }
    return one_or_all(values, declared.is_multiple);
}

std::string path_of(std::string_view key) {
    const bool is_plain = std::ranges::all_of(
        key, [](char c) { return is_ascii_letter(c) || is_digit(c) || c == '_' || c == '-'; });
    return is_plain ? fmt::format("metadata.{}", key) : fmt::format("metadata.\"{}\"", key);
}

}  // namespace

PayloadLayout::PayloadLayout(std::vector<FieldDeclaration> declared) {
    declared.append_range(financial_fields());
    for (FieldDeclaration& field : declared) {
        field.name = fold_case(field.name);
        if (!is_reserved(field.name) &&
            !std::ranges::contains(fields_, field.name, &FieldDeclaration::name)) {
            fields_.push_back(std::move(field));
        }
    }
    std::ranges::sort(fields_, {}, &FieldDeclaration::name);
}

PayloadIndexes PayloadLayout::indexes(std::span<const std::string> other_keys) const {
    PayloadIndexes indexes;
    indexes.emplace(store_path, "keyword");
    indexes.emplace(edition_path, "keyword");
    indexes.emplace(index_path, "integer");
    const auto add = [&](std::string_view key, std::string_view type) {
        // Qdrant's paths have no way to write the others.
        if (!key.empty() && key.find_first_of("\"\\") == std::string_view::npos) {
            indexes.emplace(path_of(key), type);
        }
    };
    for (const auto& [key, type] : own_keys) {
        add(key, type);
    }
    for (const FieldDeclaration& field : fields_) {
        add(field.name, field.type == FieldType::integer ? "integer" : "keyword");
    }
    for (const std::string& key : other_keys) {
        add(key, "keyword");
    }
    return indexes;
}

Json PayloadLayout::describe(const Document& document, const Digest& file_hash) const {
    Metadata others;
    for (const auto& [name, field] : document.description.metadata) {
        others.emplace(fold_case(name), field);
    }
    if (!document.description.title.empty()) {
        others.try_emplace("title", Field{.values = {document.description.title}});
    }
    Json json = Json::object();
    for (const FieldDeclaration& declared : fields_) {
        json.set(declared.name, typed_value(declared, others[declared.name]));
        others.erase(declared.name);
    }
    for (const auto& [key, field] : others) {
        if (!is_reserved(key)) {
            json.set(key, one_or_all({field.values.begin(), field.values.end()}, field.is_list));
        }
    }
    return json.set("source", document.source)
        .set("file_name", file_name(document.source))
        .set("file_type", document.file_type)
        .set("file_hash", file_hash.hex())
        .set("document_id", document.id);
}

Json point_metadata(Json shared, const CurrentVersion& version, std::size_t index, std::size_t total,
                    std::string_view text, const Passage* passage) {
    const std::string chunk_id = fmt::format("{}_{}", version.hash.hex(), index);
    shared.set("chunk_id", chunk_id)
        .set("chunk_hash", sha256(chunk_id + std::string(text)).hex())
        .set("chunk_index", index)
        .set("total_chunks", total)
        .set("created_at", replace_all(to_rfc3339(version.recorded), "Z", "+00:00"));
    if (passage != nullptr) {
        shared.set("passage_id", passage->id).set("page_number", passage->location.page);
        if (const std::optional<Derivation>& made = passage->location.derivation) {
            shared.set("derivation", name_of(made->kind)).set("evidence_mode", name_of(made->mode));
        }
    }
    return shared;
}

}  // namespace recount
