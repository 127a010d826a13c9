#pragma once

#include "api/operation.hpp"
#include "domain/document.hpp"

namespace recount {

/// `max_chars`, `page`, `around` and `with_claims`.
[[nodiscard]] std::vector<Parameter> paging_parameters();
[[nodiscard]] bool asks_for_page(const Arguments& arguments);

/// Adds one page of the text, with what lies on it. Offsets still count from the start of the whole.
Span add_page(Json& json, const Representation& representation, const Arguments& arguments);

}  // namespace recount
