#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "domain/ids.hpp"
#include "store/store.hpp"

namespace recount {

/// Makes `to`, which must hold nothing, the same as `from` was when this began. Its rows appear in one
/// transaction. `data_files` are the user's among the store's files. `advance` is told of rows and files
/// copied.
void copy_store(Store& from, Store& to, std::span<const std::string_view> data_files,
                const std::function<void(std::uint64_t)>& advance);

/// For this layer alone: adds the vectors of `source` to the index of `target`. `advance` is told of each.
void copy_vectors(Store& from, GenerationId source, Store& to, GenerationId target,
                  const std::function<void()>& advance);

/// Whether it has no material, no document, and nothing that the user decided.
[[nodiscard]] bool holds_nothing(Store& store);

}  // namespace recount
