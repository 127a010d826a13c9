#pragma once

#include <compare>
#include <string>

namespace recount {

/// What made a representation.
struct Provenance {
    std::string converter;
    /// The converters that were tried first and gave way, parted by spaces. `reconvert` spares them another
    /// try until their version changes.
    std::string passed_over;

    auto operator<=>(const Provenance&) const = default;
};

}  // namespace recount
