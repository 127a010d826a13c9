#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "domain/field_declaration.hpp"
#include "domain/filter.hpp"
#include "store/store.hpp"

namespace recount {

// These count the current documents that a filter lets through. Values that differ only in case are one.

/// A field of metadata, with how it is used.
struct Facet {
    std::string key;
    std::string name;
    FieldType type = FieldType::string;  ///< As declared, or else as its values suggest.
    bool is_declared = false;
    std::int64_t documents = 0;
    std::int64_t distinct = 0;
    std::optional<double> least;  ///< Of the values that are numbers.
    std::optional<double> greatest;
};

struct FacetValue {
    std::string value;
    std::int64_t documents = 0;
};

/// The declared fields in their order, and then the others, those of most documents first.
[[nodiscard]] std::vector<Facet> list_facets(Store& store, const Filter& filter);
/// Also for `family`, `subproduct` and `file_type`. Fails with `ErrorCode::usage` for an unknown key.
[[nodiscard]] Facet find_facet(Store& store, const std::string& key, const Filter& filter);

/// Those of most documents first.
[[nodiscard]] std::vector<FacetValue> list_facet_values(Store& store, const std::string& key,
                                                        const Filter& filter, std::size_t most);

}  // namespace recount
