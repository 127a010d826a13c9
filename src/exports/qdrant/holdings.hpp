#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include "base/hash.hpp"
#include "exports/qdrant/collection.hpp"

// The collection is its own record of what was sent: each point says whose it is, and how many belong with
// it. So nothing is assumed that a dropped collection, a restored store or another host could make untrue.

namespace recount {

constexpr std::string_view label_key = "recount";
constexpr std::string_view store_path = "recount.store";
constexpr std::string_view edition_path = "recount.edition";
constexpr std::string_view index_path = "recount.index";

/// An edition is all the points that one state of a document gives.
struct Edition {
    std::string document;  ///< The public ID.
    std::string name;
    std::size_t total = 0;
};

/// The name of an edition of this version. `contents` is a hash of all else that decides its points.
[[nodiscard]] std::string edition_name(const Digest& version, const Digest& contents);
/// Whether two editions differ only in how they were made, and not by an edit.
[[nodiscard]] bool is_same_version(std::string_view edition, std::string_view other);

/// What a point has under `label_key`.
[[nodiscard]] Json point_label(std::string_view mark, const Edition& edition, std::size_t index);

/// A UUID. It is the same in any store.
[[nodiscard]] std::string point_id(const Edition& edition, std::size_t index);

struct Holding {
    std::string document;
    bool is_whole = false;
    std::set<std::size_t> indexes;  ///< Of the points that are there, unless it is whole.
};

/// By the edition's name.
using Holdings = std::map<std::string, Holding, std::less<>>;

/// What the collection has from the store with this mark. It relies on point 0 of an edition being sent last.
[[nodiscard]] Holdings find_holdings(Collection& collection, std::string_view mark);

/// The points that stores with other marks have sent.
[[nodiscard]] std::size_t count_points_of_other_stores(Collection& collection, std::string_view mark);

void remove_editions(Collection& collection, std::string_view mark, std::span<const std::string> names);

}  // namespace recount
