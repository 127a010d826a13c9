#pragma once

#include <optional>
#include <vector>

#include "facts/rules/sentence.hpp"

namespace recount::patterns {

/// A verb with its auxiliaries, as in "has not been working" or "started to work".
struct Verb {
    enum class Phase : std::uint8_t { none, became, started, stopped, over };

    std::size_t first = 0;
    std::size_t end = 0;
    WordId plain = 0;
    Phase phase = Phase::none;  ///< `over` is "no longer" and "used to", which do not say when it stopped.
    bool is_be = false;
    bool is_past = false;
    bool is_perfect = false;
    bool is_progressive = false;
    bool is_negated = false;
    bool is_unreal = false;
};

/// The verb that starts at `index`, which the caller has found likely.
[[nodiscard]] Verb read_verb(const Grammar& grammar, Tokens tokens, std::size_t index);

/// One thing that a sentence says of one subject.
struct Statement {
    std::vector<const Token*> subject;
    Verb verb;
    std::vector<const Token*> rest;  ///< From the verb to the end of the sentence.
    std::size_t own_size = 0;        ///< How much of that precedes the next statement or clause.
    const Date* date = nullptr;
    const Date* date_after_verb = nullptr;
    /// Where its wording starts. None where the verb is implied, or not in a finite form.
    std::optional<std::size_t> wording_start;
};

/// Those of main, joined and relative clauses, and those that appositions and participles imply.
[[nodiscard]] std::vector<Statement> find_statements(const Grammar& grammar, Sentence& sentence);

/// An observation of something dated that a named subject did, if the statement is one.
[[nodiscard]] std::optional<Assertion> read_event(const Grammar& grammar, const Sentence& sentence,
                                                  const Statement& statement);

}  // namespace recount::patterns
