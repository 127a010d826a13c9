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

/// Sets where the statement's own words end, and the date among them.
void measure(Statement& statement, Tokens sentence);

/// Whether the word starts a subordinate or a further clause.
[[nodiscard]] bool opens_clause(const Token& token);

/// None where the verb's form rules the pattern out, as "is joining" does for one that begins a job.
[[nodiscard]] std::optional<Aspect> aspect_of(const Pattern& pattern, const Statement& statement);
[[nodiscard]] Window window_of(const Verb& verb, const Date* date);
/// True for "is a former nurse at", but not for "works with a former nurse" or "knows the former nurse Ana".
[[nodiscard]] bool is_former(const Grammar& grammar, const Pattern& pattern, Tokens matched);

/// Of "Ana Ruiz (born 1920)", or of "Ana Ruiz (1920 – 1992)" if she is known to be a person, and not a war.
[[nodiscard]] std::vector<Assertion> read_life_dates(const Sentence& sentence, const Aside& aside,
                                                     bool was_person);

/// An observation of something dated that a named subject did, if the statement is one.
[[nodiscard]] std::optional<Assertion> read_event(const Grammar& grammar, const Sentence& sentence,
                                                  const Statement& statement);

}  // namespace recount::patterns
