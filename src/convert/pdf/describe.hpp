#pragma once

#include <span>
#include <string>

#include "convert/pdf/blocks.hpp"
#include "domain/representation.hpp"

namespace recount::pdf {

/// Takes the title, author and date from the file's metadata where they are sane. The largest text of the
/// first page stands in for a title.
void describe(const Facts& facts, std::span<const Block> first_page, const BodyStyle& body, const Zone& zone,
              Description& description);

/// "page 3" or "pages 3-5, 9", of numbers in rising order.
[[nodiscard]] std::string name_pages(std::span<const int> numbers);

}  // namespace recount::pdf
