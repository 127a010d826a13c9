#pragma once

#include <string>
#include <string_view>

namespace recount::postgres {

/// The store's SQL in PostgreSQL's spelling. `kinds` has a letter for each parameter. One that is `n` is
/// written out as NULL, which unlike a parameter needs no type.
[[nodiscard]] std::string translate(std::string_view text, std::string_view kinds = {});

}  // namespace recount::postgres
