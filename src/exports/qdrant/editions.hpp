#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "chunk/splitter.hpp"
#include "exports/qdrant/payload.hpp"
#include "exports/qdrant/sender.hpp"

namespace recount {

/// All that decides a document's points, apart from the document.
struct PointRecipe {
    PayloadLayout layout;
    std::optional<Splitter> splitter;
    std::string generation;
    bool has_sparse = false;
};

/// The name of each current document's edition, by its public ID.
using EditionNames = std::map<std::string, std::string, std::less<>>;

[[nodiscard]] EditionNames current_editions(Store& store, const PointRecipe& recipe);

/// Hands on the edition's points that are not among `present`, from the last to the first, and outside any
/// transaction. False where vectors are missing, or the document has changed.
[[nodiscard]] bool each_point(Store& store, const PointRecipe& recipe, Edition edition,
                              const std::set<std::size_t>& present,
                              const std::function<void(OutgoingPoint)>& take);

}  // namespace recount
