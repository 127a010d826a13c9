#pragma once

#include <span>
#include <vector>

#include "convert/pdf/page.hpp"
#include "convert/pdf/table.hpp"

namespace recount::pdf {

[[nodiscard]] Box bounds_of(std::span<const Row> rows);

enum class Evidence : std::uint8_t { rules, alignment };

/// The tables of one page. Where a table's text was, a phrase with its index here is left.
struct Tables {
    const Ruling& ruling;
    const Vocabulary& vocabulary;
    std::vector<Table> found;

    /// Charts, diagrams, formulas and listings have lines and alignment too.
    [[nodiscard]] bool is_plausible(const Table& table, std::span<const Row> rows, Evidence evidence) const;
    /// Returns the phrase that holds its place.
    [[nodiscard]] Phrase add(Table table, std::span<const Row> rows);
};

/// Finds tables by their rules: boxed ones, and those with only level rules of one length. The labels that
/// lie in one are taken from `labels`.
void take_ruled_tables(std::vector<Phrase>& phrases, std::vector<Phrase>& labels, Tables& tables);

/// Finds tables by alignment alone, among the rows of one column of the page.
void take_aligned_tables(std::vector<Row>& rows, Tables& tables);

}  // namespace recount::pdf
