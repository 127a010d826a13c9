#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "domain/filter.hpp"
#include "domain/passage.hpp"
#include "store/store.hpp"

namespace recount {

/// Nothing where the passage is not live.
[[nodiscard]] std::optional<Passage> load_passage(Store& store, PassageKey key);

/// The live passage with this public ID.
[[nodiscard]] std::optional<Passage> find_passage(Store& store, std::string_view public_id);

/// The passages of each document's current representation, by source and then by offset.
void each_passage(Store& store, const Filter& filter, const std::function<void(const Passage&)>& visit);
void each_passage_of(Store& store, DocumentId document, const std::function<void(const Passage&)>& visit);

}  // namespace recount
