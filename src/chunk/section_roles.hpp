#pragma once

#include <string_view>

#include "domain/chunk.hpp"

namespace recount {

/// What a heading such as "7. References" says of its section; `body` where it says nothing.
[[nodiscard]] SectionRole role_of_heading(std::string_view heading);

}  // namespace recount
