#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "store/store.hpp"

namespace recount {

/// How much the store has of a document.
struct Footprint {
    std::int64_t versions = 0;
    std::int64_t passages = 0;
    std::int64_t claims = 0;
    std::int64_t facts = 0;  ///< That it bears on, or once did.
};

[[nodiscard]] Footprint footprint_of(Store& store, std::string_view document_id);

/// Another document, or a file that is kept for later, that has some of the same text.
struct Copy {
    std::string id;
    std::string source;
    bool has_same_bytes = false;
    std::int64_t shared_phrases = 0;
};

/// Those with the same bytes first, and then those that share the most. Long documents are sampled.
[[nodiscard]] std::vector<Copy> find_copies(Store& store, std::span<const std::string> document_ids);

}  // namespace recount
