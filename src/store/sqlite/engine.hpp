#pragma once

#include "store/engine.hpp"

namespace recount::sqlite {

[[nodiscard]] const Engine& engine();

// Its parts.
[[nodiscard]] const KeywordIndex& keyword_index();
[[nodiscard]] const VectorIndex& vector_index();
[[nodiscard]] std::shared_ptr<const StoreFiles> store_files(const StoreAddress& address);

}  // namespace recount::sqlite
