#include "store/facets.hpp"

#include <algorithm>

#include "api/operation.hpp"
#include "api/rows.hpp"
#include "base/text.hpp"
#include "pipeline/metadata.hpp"

namespace recount {
namespace {

constexpr std::size_t most_fields = 200;
constexpr std::size_t values_of_each = 10;
constexpr std::size_t values_of_one = 1000;

Json facet_to_json(Store& store, const Facet& facet, const Filter& filter, std::size_t most) {
    const bool is_text = facet.is_declared && facet.type != FieldType::integer;
    const std::vector<FacetValue> values = list_facet_values(store, facet.key, filter, most);
    const auto counted_value = [&](const FacetValue& one) {
        return Json::object({{"value", value_to_json(one.value, is_text)}, {"documents", one.documents}});
    };
    return Json::object({{"field", facet.name},
                         {"type", name_of(facet.type)},
                         {"declared", facet.is_declared},
                         {"documents", facet.documents},
                         {"distinct", facet.distinct},
                         {"min", is_text ? std::nullopt : facet.least},
                         {"max", is_text ? std::nullopt : facet.greatest},
                         {"values", Json::array_of(values, counted_value)},
                         {"truncated", std::ssize(values) < facet.distinct}});
}

Answer facets(const Call& call) {
    Store& store = call.workspace.store();
    const auto snapshot = store.snapshot();
    const Filter filter = call.arguments.filter();
    const std::string key = fold_case(trim(call.arguments.text("field")));
    std::vector<Facet> found =
        key.empty() ? list_facets(store, filter) : std::vector{find_facet(store, key, filter)};
    const bool truncated = found.size() > most_fields;
    found.resize(std::min(found.size(), most_fields));

    const std::size_t most = call.arguments.count("k").value_or(key.empty() ? values_of_each : values_of_one);
    const std::int64_t pending = pending_fields(store, call.workspace.config());
    const bool is_empty = std::ranges::all_of(found, [](const Facet& facet) { return facet.documents == 0; });
    const std::string_view cause = pending > 0 || !has_documents(store) ? "not_processed" : "no_match";
    const auto to_row = [&](const Facet& facet) { return facet_to_json(store, facet, filter, most); };
    return {.json = Json::object({{"facets", Json::array_of(found, to_row)},
                                  {"truncated", truncated},
                                  {"pending", Json::object({{"metadata", pending}})},
                                  {"empty", is_empty ? Json(cause) : Json()}})};
}

}  // namespace

Operation facets_operation() {
    using enum Parameter::Type;
    using enum Parameter::Place;
    std::vector<Parameter> parameters = {
        {"field", text, "KEY", "One field; without it, all.", positional},
        {"k", count, "N", "How many values of each field; 10, or 1,000 of a field that is named."},
    };
    parameters.append_range(filter_parameters());
    return {"facets",   "List the fields of metadata and their values, with counts of documents.",
            parameters, false,
            facets,     Reach::served};
}

}  // namespace recount
