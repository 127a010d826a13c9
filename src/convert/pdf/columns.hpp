#pragma once

#include <vector>

#include "convert/pdf/phrase.hpp"

namespace recount::pdf {

/// Cuts a page along the gutters between its columns of text, but not along those of a table. Returns the
/// stretches that are each read from the top down, in the order of reading.
[[nodiscard]] std::vector<std::vector<Phrase>> columns_of(std::vector<Phrase> phrases);

}  // namespace recount::pdf
