#pragma once

#include <string_view>
#include <vector>

#include "domain/representation.hpp"

namespace recount {

/// The sentences of one paragraph of `markdown`, in any script, without the white space between them.
/// A line break alone ends none, and neither does a common English abbreviation such as "Mr.".
[[nodiscard]] std::vector<Span> find_sentences(std::string_view markdown, Span paragraph);

}  // namespace recount
