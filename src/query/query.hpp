#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "domain/representation.hpp"

namespace recount {

/// One term, or several that must stand in a row.
struct Keyword {
    std::vector<std::string> terms;
    float weight = 1;
    bool is_required = false;  ///< It was in quotes.
    /// If its one term stands for all that start with it: the term of the word as far as it was typed.
    std::string typed;

    [[nodiscard]] bool is_prefix() const { return !typed.empty(); }
};

struct Query {
    std::string text;  ///< As far as it is read.
    std::vector<Keyword> keywords;
    std::vector<std::string> names;  ///< The terms of its words with a capital: "Bill", but not "bill".
    bool is_cut = false;             ///< Whether it was too long to use whole.
};

/// Any text is a query.
[[nodiscard]] Query parse_query(std::string_view text);

/// Lets the last word also find the words that it begins, as for a query that is still being typed.
void complete_last_word(Query& query);

/// Whether one of the query's names is a word of `speakers`.
[[nodiscard]] bool names_any(const Query& query, std::string_view speakers);

/// Where the query's keywords are in `text`: in order, without overlap.
[[nodiscard]] std::vector<Span> find_matches(const Query& query, std::string_view text);

}  // namespace recount
