#pragma once

#include <optional>
#include <string>
#include <vector>

#include "exports/qdrant/collection.hpp"

namespace recount {

/// Creates the collection where `found` is nothing, and the indexes that it lacks. One that is there already
/// is refused if the vectors cannot go into it, and otherwise `notes` says how it differs.
[[nodiscard]] CollectionShape set_up(Collection& collection, std::optional<CollectionShape> found,
                                     std::size_t dimensions, const PayloadIndexes& indexes,
                                     std::vector<std::string>& notes);

}  // namespace recount
