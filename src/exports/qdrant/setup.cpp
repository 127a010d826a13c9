#include "exports/qdrant/setup.hpp"

#include <fmt/format.h>

namespace recount {
namespace {

void require_fit(const Collection& collection, const CollectionShape& shape, std::size_t dimensions) {
    const auto refuse = [&](std::string_view problem) {
        fail(ErrorCode::usage, fmt::format("Nothing was sent, because {} {}.", collection.label(), problem),
             "Name another collection, which is then created.");
    };
    if (shape.dimensions == 0) {
        refuse("has no unnamed vector");
    }
    if (shape.dimensions != dimensions) {
        refuse(fmt::format("has vectors of {} dimensions, and the embedder's have {}", shape.dimensions,
                           dimensions));
    }
    if (shape.distance != "Cosine") {
        refuse(fmt::format("compares vectors by {}, not by Cosine", shape.distance));
    }
}

}  // namespace

CollectionShape set_up(Collection& collection, std::optional<CollectionShape> found, std::size_t dimensions,
                       const PayloadIndexes& indexes, std::vector<std::string>& notes) {
    if (!found) {
        collection.create(dimensions);
        found = collection.describe();  // Another host may have been first.
    }
    CollectionShape shape = found.value_or(CollectionShape{});
    require_fit(collection, shape, dimensions);
    if (!shape.has_sparse) {
        notes.push_back(fmt::format("The collection has no sparse vector {}, so it serves no hybrid search.",
                                    sparse_vector_name));
    } else if (!shape.has_idf) {
        notes.push_back(
            fmt::format("The collection's {} lacks the idf modifier, so rare words count no more "
                        "than common ones.",
                        sparse_vector_name));
    }
    for (const auto& [path, type] : indexes) {
        const auto index = shape.indexes.find(path);
        // A keyword index holds no numbers. It is replaced, as when a field is declared after an export.
        if (index == shape.indexes.end() || (type == "integer" && index->second == "keyword")) {
            collection.add_index(path, type);
        } else if (type == "keyword" && index->second == "integer") {
            notes.push_back(fmt::format(
                "The index on {} is for integers, but its values are texts. Delete it, and export again.",
                path));
        }
    }
    return shape;
}

}  // namespace recount
