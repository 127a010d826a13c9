#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "domain/filter.hpp"
#include "domain/provenance.hpp"
#include "store/documents.hpp"

namespace recount {

/// How a document's current representation was made.
struct ConversionRow {
    std::string_view document_id;
    std::string_view source;
    std::string_view file_type;
    Provenance provenance;
};

/// Of current documents: all that pass the filter, or with a `document_id` that one if it does.
void each_conversion(Store& store, const Filter& filter, std::string_view document_id,
                     const std::function<void(const ConversionRow&)>& visit);

struct StoredVersion {
    Original original;
    std::optional<std::int64_t> modified_ms;
};

/// The version that its current representation was made from.
[[nodiscard]] StoredVersion load_current_version(Store& store, const StoredDocument& stored);

}  // namespace recount
