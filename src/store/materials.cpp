#include "store/materials.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::string_view select_materials =
    "SELECT source, path, member, stamp, recipe, family, subproduct, detection, status, reason, documents,"
    " is_document, modified, hash, size FROM materials";

/// '0' is the character after '/'.
constexpr std::string_view at_or_under =
    "source >= ?1 AND source < ?1 || '0' AND (source = ?1 OR source > ?1 || '/')";

Material read_material(const sql::Row& row) {
    return {
        .source = row.text(0),
        .path = row.text(row.view(1).empty() ? 0 : 1),
        .member = row.text(2),
        .stamp = row.text(3),
        .recipe = row.text(4),
        .family = row.text(5),
        .subproduct = row.text(6),
        .detection = row.text(7),
        .status = from_name<MaterialStatus>(row.view(8)).value_or(MaterialStatus::failed),
        .reason = row.text(9),
        .documents = row.integer(10),
        .is_document = row.integer(11) != 0,
        .modified_ms = row.is_null(12) ? std::nullopt : std::optional(row.integer(12)),
        .hash = row.is_null(13) ? std::nullopt : std::optional(row.digest(13)),
        .size = row.size(14),
    };
}

bool matches(const Material& material, std::string_view key, std::string_view wanted) {
    if (key == "source") {
        return fold_case(material.source).starts_with(wanted);
    }
    if (key == "file_type") {
        return file_extension(material.source) == wanted.substr(wanted.starts_with('.') ? 1 : 0);
    }
    if (key == "status") {
        return name_of(material.status) == wanted;
    }
    return (key == "family" ? material.family : material.subproduct) == wanted;
}

}  // namespace

RootOptions find_root_options(Store& store, std::string_view source) {
    auto rows = store.db().query(
        "SELECT role, versioning, timezone FROM roots"
        " WHERE substr(? || '/', 1, length(source) + 1) = source || '/' ORDER BY length(source) DESC LIMIT 1",
        {source});
    const auto row = rows.next();
    return row ? RootOptions{.role = row->text(0), .versioning = row->text(1), .timezone = row->text(2)}
               : RootOptions{};
}

void put_root_options(Store& store, std::string_view source, const RootOptions& options) {
    store.db().run(
        "INSERT INTO roots VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT (source) DO UPDATE SET role = ?2, versioning = ?3, timezone = ?4",
        {source, options.role, options.versioning, options.timezone});
}

std::optional<Material> find_material(Store& store, std::string_view source) {
    static const std::string select = fmt::format("{} WHERE source = ?", select_materials);
    auto rows = store.db().query(select, {source});
    return rows.next().transform(read_material);
}

void each_material_under(Store& store, std::string_view source, const std::function<void(Material)>& visit) {
    for (const sql::Row row : store.db().query(
             fmt::format("{} WHERE {} ORDER BY source", select_materials, at_or_under), {source})) {
        visit(read_material(row));
    }
}

std::vector<std::string> sources_under(Store& store, std::string_view source,
                                       const std::function<bool(std::string_view)>& wanted) {
    std::vector<std::string> sources;
    for (const sql::Row row : store.db().query(
             fmt::format("SELECT source FROM materials WHERE {} ORDER BY source", at_or_under), {source})) {
        if (wanted(row.view(0))) {
            sources.push_back(row.text(0));
        }
    }
    return sources;
}

bool has_materials_in(Store& store, std::string_view source) {
    return store.db().integer(
               "SELECT 1 FROM materials WHERE source > ?1 || '/' AND source < ?1 || '0' LIMIT 1", {source}) !=
           0;
}

void each_material(Store& store, const Filter& filter, const std::function<bool(const Material&)>& visit) {
    require_keys(filter, "Materials", {"status", "family", "subproduct", "source", "file_type"});
    const auto snapshot = store.snapshot();
    for (const sql::Row row :
         store.db().scan(fmt::format("{} WHERE status != 'opened' ORDER BY source", select_materials))) {
        const Material material = read_material(row);
        const auto has = [&](std::string_view key, std::string_view value) {
            return matches(material, key, value);
        };
        if (passes(filter, has) && !visit(material)) {
            return;
        }
    }
}

std::vector<Material> materials_where(Store& store, std::string_view condition, sql::Values values) {
    std::vector<Material> materials;
    for (const sql::Row row :
         store.db().query(fmt::format("{} WHERE {}", select_materials, condition), values)) {
        materials.push_back(read_material(row));
    }
    std::ranges::sort(materials, {}, &Material::source);  // In SQL, the order would choose the index.
    return materials;
}

std::vector<Material> waiting_materials(Store& store) {
    return materials_where(store, "status IN ('delayed', 'failed')");
}

std::int64_t requeue_materials(Store& store) {
    auto transaction = store.transaction();
    // An archive is opened again only if its own row says so.
    store.db().run(
        "UPDATE materials SET recipe = '' WHERE source IN"
        " (SELECT substr(source, 1, length(source) - length(member) - 1) FROM materials"
        "  WHERE status IN ('delayed', 'failed') AND member != '')");
    const std::int64_t count =
        store.db().change("UPDATE materials SET recipe = '' WHERE status IN ('delayed', 'failed')");
    transaction.commit();
    return count;
}

void put_material(Store& store, const Material& material, const std::optional<Original>& kept) {
    const std::string pieces = kept ? put_original(store, *kept) : "";
    store.db().run(
        "INSERT INTO materials VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16)"
        " ON CONFLICT (source) DO UPDATE SET path = ?2, member = ?3, stamp = ?4, recipe = ?5, family = ?6,"
        "  subproduct = ?7, detection = ?8, status = ?9, reason = ?10, documents = ?11, is_document = ?12,"
        "  modified = ?13, hash = ?14, size = ?15, pieces = ?16",
        {material.source, material.path == material.source ? std::string_view() : material.path,
         material.member, material.stamp, material.recipe, material.family, material.subproduct,
         material.detection, name_of(material.status), material.reason, material.documents,
         material.is_document, material.modified_ms,
         material.hash ? sql::Value(*material.hash) : sql::Value(std::nullopt), material.size,
         kept ? sql::Value(sql::Blob{pieces}) : sql::Value(std::nullopt)});
}

std::optional<Original> load_kept_original(Store& store, std::string_view source) {
    auto rows = store.db().query("SELECT hash, pieces FROM materials WHERE source = ? AND pieces IS NOT NULL",
                                 {source});
    return rows.next().transform(
        [&](const sql::Row& row) { return load_original(store, row.digest(0), row.view(1)); });
}

void remove_material(Store& store, std::string_view source) {
    store.db().run("DELETE FROM materials WHERE source = ?", {source});
}

}  // namespace recount
