#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "chunk/splitter.hpp"
#include "domain/field_declaration.hpp"
#include "exports/qdrant/collection.hpp"
#include "inference/embedder.hpp"
#include "store/store.hpp"

namespace recount {

struct SyncRequest {
    std::vector<FieldDeclaration> fields;
    std::optional<Splitter> splitter;  ///< Without one, the passages are sent with the store's vectors.
    Result<const Embedder*> embedder;
    std::size_t threads = 1;
    std::function<void(std::size_t)> on_start;  ///< Told how many documents are to be sent.
    std::function<void()> on_document;
    std::function<void(std::string_view)> on_window;
};

struct LeftOut {
    std::string source;
    std::string reason;
};

/// Counts are of documents, unless they say otherwise.
struct SyncReport {
    std::size_t sent = 0;
    std::size_t points_sent = 0;
    std::size_t unchanged = 0;
    std::size_t removed = 0;
    std::size_t waiting = 0;  ///< For vectors, or for a change that began meanwhile.
    std::vector<LeftOut> left_out;
    std::vector<std::string> notes;
};

/// Brings the collection in step with the store. Even where it throws, because the embedder is missing or
/// does not fit, the points of documents that are gone have been removed.
[[nodiscard]] SyncReport sync_collection(Store& store, Collection& collection, const SyncRequest& request);

}  // namespace recount
