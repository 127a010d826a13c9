#pragma once

#include "base/stream.hpp"
#include "base/time.hpp"
#include "convert/draft.hpp"

namespace recount {

/// Reads the YAML front matter at the start of `text` into the draft's description, and consumes it.
/// It stays in `text` where it is broken, or all that the file holds, so that its words can be found.
void read_front_matter(Stream& text, const Zone& zone, Draft& draft);

}  // namespace recount
