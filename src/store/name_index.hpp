#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "domain/ids.hpp"
#include "store/store.hpp"

namespace recount {

// The names of files, by their terms. They are in no chunk's header, so that copies share their chunks.
// Writing runs in the caller's transaction.

/// Does nothing for a record of a larger file, such as one mail of a mailbox: the name is not its own.
void add_name(Store& store, DocumentId document, std::string_view public_id, std::string_view source);
void remove_name(Store& store, DocumentId document);

/// Indexes the names of all current documents again.
void rebuild_names(Store& store);

struct NamePostings {
    std::vector<DocumentId> documents;  ///< By key.
    std::int64_t indexed = 0;           ///< About how many documents there are in all.
};

/// The documents whose names have these terms in a row.
[[nodiscard]] NamePostings find_names(Store& store, std::span<const std::string> phrase);

}  // namespace recount
