#pragma once

#include <span>
#include <vector>

#include "convert/pdf/phrase.hpp"
#include "convert/pdf/wire.hpp"

namespace recount::pdf {

/// A straight line: at height `at` from x `from` to `to`, or the other way round.
struct Rule {
    float at = 0;
    float from = 0;
    float to = 0;

    [[nodiscard]] bool covers(float place) const { return place >= from && place <= to; }
};

/// Each list is in order of `at`.
struct Rules {
    std::vector<Rule> across;
    std::vector<Rule> down;

    /// Those that reach into the box or lie on its edge.
    [[nodiscard]] Rules within(const Box& box) const;
};

/// What is drawn on a page besides text.
struct Ruling {
    Rules lines;
    Rules shading;  ///< The edges of filled areas, which stand in for lines in tables that have none.
    std::vector<Box> drawings;

    /// The rules of a table that fills the box.
    [[nodiscard]] Rules of_table(const Box& box) const;
};

/// Joins the dashes and cell-long strokes of each line, and takes a double line for one.
[[nodiscard]] Ruling ruling_of(std::span<const wire::Shape> shapes);

/// The bounds of each set of rules that touch one another and have an upright rule inside, smallest first.
[[nodiscard]] std::vector<Box> lattices_of(const Rules& rules);

}  // namespace recount::pdf
