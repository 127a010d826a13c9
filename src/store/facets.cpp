#include "store/facets.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/error.hpp"
#include "domain/names.hpp"
#include "store/field_filter.hpp"

namespace recount {
namespace {

constexpr auto document_columns = std::to_array<std::string_view>({"family", "subproduct", "file_type"});

/// `fields f`, or a column of `documents` in that shape, up to and including its conditions.
Condition from_fields(Store& store, const std::optional<std::string>& key, const Filter& filter) {
    const std::string table =
        key && std::ranges::contains(document_columns, *key)
            ? fmt::format(
                  "(SELECT id AS document, '{0}' AS key, '{0}' AS name, {0} AS value, {0} AS folded,"
                  " 0 AS is_list, CAST(NULL AS REAL) AS number FROM documents WHERE {0} <> '')",
                  *key)
            : "fields";
    Condition from = document_condition(store, filter);
    from.text = fmt::format(
        "FROM {} f JOIN documents d ON d.id = f.document WHERE d.state = 'current' AND {}", table, from.text);
    if (key) {
        from.text += " AND f.key = ?";
        from.parameters.emplace_back(*key);
    }
    return from;
}

Facet read_facet(const sql::Row& row) {
    Facet facet{
        .key = row.text(0), .name = row.text(1), .documents = row.integer(2), .distinct = row.integer(3)};
    if (!row.is_null(4)) {
        facet.least = row.real(4);
        facet.greatest = row.real(5);
    }
    if (row.integer(6) == 0) {
        facet.type = FieldType::integer;
    } else if (row.integer(7) != 0) {
        facet.type = FieldType::list;
    }
    return facet;
}

std::vector<Facet> used_facets(Store& store, const std::optional<std::string>& key, const Filter& filter) {
    const Condition from = from_fields(store, key, filter);
    std::vector<Facet> facets;
    for (const sql::Row row : store.db().query(
             "SELECT f.key, max(f.name), count(DISTINCT f.document), count(DISTINCT f.folded), min(f.number),"
             " max(f.number), max(CASE WHEN f.number IS NULL OR f.value LIKE '%.%' THEN 1 ELSE 0 END),"
             " max(f.is_list) " +
                 from.text + " GROUP BY f.key ORDER BY 3 DESC, 1",
             from.values())) {
        facets.push_back(read_facet(row));
    }
    return facets;
}

/// A declared field is listed even where no document has it.
std::vector<Facet> declared_first(Store& store, std::vector<Facet> used) {
    std::vector<Facet> facets;
    for (const sql::Row row :
         store.db().query("SELECT key, name, type FROM declared_fields ORDER BY ordinal")) {
        Facet& facet = facets.emplace_back(Facet{.key = row.text(0)});
        if (const auto found = std::ranges::find(used, facet.key, &Facet::key); found != used.end()) {
            facet = std::move(*found);
            used.erase(found);
        }
        facet.name = row.text(1);
        facet.type = from_name<FieldType>(row.view(2)).value_or(FieldType::string);
        facet.is_declared = true;
    }
    facets.append_range(used);
    return facets;
}

}  // namespace

std::vector<Facet> list_facets(Store& store, const Filter& filter) {
    return declared_first(store, used_facets(store, std::nullopt, filter));
}

Facet find_facet(Store& store, const std::string& key, const Filter& filter) {
    if (!std::ranges::contains(built_in_fields, key)) {
        require_known_field(store, key);
    } else if (!std::ranges::contains(document_columns, key)) {
        fail(ErrorCode::usage, fmt::format("The values of \"{}\" are not counted here.", key),
             "See `recount list sources` and `recount list speakers`.");
    }
    const std::vector<Facet> facets = declared_first(store, used_facets(store, key, filter));
    const auto found = std::ranges::find(facets, key, &Facet::key);
    return found == facets.end() ? Facet{.key = key, .name = key} : *found;
}

std::vector<FacetValue> list_facet_values(Store& store, const std::string& key, const Filter& filter,
                                          std::size_t most) {
    Condition from = from_fields(store, key, filter);
    from.parameters.emplace_back(static_cast<std::int64_t>(most));
    std::vector<FacetValue> values;
    for (const sql::Row row : store.db().query(
             "SELECT min(f.value), count(DISTINCT f.document) " + from.text +
                 " GROUP BY f.folded ORDER BY 2 DESC, min(f.number) NULLS LAST, f.folded LIMIT ?",
             from.values())) {
        values.push_back({.value = row.text(0), .documents = row.integer(1)});
    }
    return values;
}

}  // namespace recount
