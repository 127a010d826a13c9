#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "store/store.hpp"

namespace recount {

/// Makes `to`, which must hold nothing, the same as `from` was when this began. Its rows appear in one
/// transaction. `data_files` are the user's among the store's files. `advance` is told of rows and files
/// copied.
void copy_store(Store& from, Store& to, std::span<const std::string_view> data_files,
                const std::function<void(std::uint64_t)>& advance);

/// Whether it has no material, no document, and nothing that the user decided.
[[nodiscard]] bool holds_nothing(Store& store);

}  // namespace recount
