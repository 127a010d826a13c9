#pragma once

#include <cstdint>
#include <string>

#include "entities/name.hpp"

namespace recount {

/// How two names relate, the closest last. It says nothing of whether one entity has both.
enum class Likeness : std::uint8_t {
    different,
    similar,   ///< "Mara Voss" and "Maria Voss".
    part,      ///< "Voss" or "M. Voss", and "Mara Voss".
    start,     ///< "Mara" and "Mara Voss".
    abridged,  ///< "Acme" and "Acme Robotics", or an acronym.
    variant,   ///< A slip of the hand, a nickname, or another order of the words.
    same,      ///< One lemma.
};

[[nodiscard]] Likeness compare_names(const Name& a, const Name& b);

[[nodiscard]] constexpr bool is_short_form(Likeness likeness) {
    return likeness >= Likeness::part && likeness <= Likeness::abridged;
}

/// How well a name answers what a user typed, from 0 for not at all to 1. It forgives more than comparing
/// does: words that are cut short or left out, and a missing number.
[[nodiscard]] double match_typed(const Name& typed, const Name& name);

/// The first letters of a name of three words or more; else empty.
[[nodiscard]] std::string acronym_of(const Name& name);

}  // namespace recount
