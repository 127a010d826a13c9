#pragma once

#include <vector>

#include "claims/excerpt.hpp"

namespace recount::rules {

/// The claims of an utterance's table rows and "Key: value" lines, in the order of their origins. Each origin
/// is a whole line.
[[nodiscard]] std::vector<Proposal> read_records(const Excerpt& excerpt, const Utterance& utterance);

}  // namespace recount::rules
