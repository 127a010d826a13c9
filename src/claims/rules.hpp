#pragma once

#include "claims/excerpt.hpp"

namespace recount {

/// Raise it whenever the output changes: stored text is then extracted again.
constexpr int rules_version = 1;

/// The built-in back end. Each sentence is in a claim or in a drop. Usable from several threads.
[[nodiscard]] Extraction extract_by_rules(const Excerpt& excerpt);

}  // namespace recount
