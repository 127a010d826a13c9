#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "claims/dates.hpp"
#include "claims/excerpt.hpp"
#include "claims/rules/lexicon.hpp"

namespace recount::rules {

enum class Subject : std::uint8_t {
    none,
    speaker,   ///< "I", said or left out.
    group,     ///< "We".
    owned,     ///< "My sister".
    named,     ///< It has a name in it.
    definite,  ///< "The kiln".
    pronoun,
    other,
};

/// The date that gives a claim its window.
struct ClauseDate {
    std::size_t first = 0;  ///< Its words.
    std::size_t end = 0;
    DateExpression expression;
};

/// As much of a sentence as may make one claim.
struct Clause {
    Span span;
    std::vector<Word> words;
    bool is_question = false;
    bool is_closed = true;  ///< Its sentence ends in a full stop or the like.
    bool opens_sentence = false;
    bool had_greeting = false;

    Subject kind = Subject::none;
    std::size_t subject = 0;  ///< Where the subject starts, after any "In May," or "When I was young,".
    std::size_t verb = 0;     ///< The first finite verb after it.
    Tense tense = Tense::unknown;
    std::optional<ClauseDate> date;
    std::vector<Span> support;
    Tags subject_pronouns = tag::third_person;  ///< Those that may stand for the subject.

    [[nodiscard]] Words subject_words() const { return Words(words).subspan(subject, verb - subject); }
    [[nodiscard]] Words predicate() const { return Words(words).subspan(verb); }

    /// Puts other words in the place of some, and keeps the positions above true.
    void replace(std::size_t first, std::size_t count, Words others);
};

/// What a clause is read against.
struct Scene {
    const Excerpt& excerpt;
    const Utterance& utterance;
    /// The text has spoken of another year, so "in May" may well be that year's.
    bool tells_of_other_year = false;
};

// titles.cpp
/// Takes "Song of Freedom" for one name in "Song of Freedom is a film".
void tag_title(std::vector<Word>& sentence);

// splitting.cpp
/// Cuts a sentence wherever each side is asserted, or asked, on its own.
[[nodiscard]] std::vector<Clause> split_clauses(std::vector<Word> sentence, bool is_turn);

// trimming.cpp
/// Takes off "Wow, Ana," and the like at either end.
void trim_clause(Clause& clause, const Scene& scene);

// timing.cpp
/// Whether the text has a year before that of its own time.
[[nodiscard]] bool has_earlier_year(std::string_view text, std::optional<Time> time);
/// Finds the tense and the dates.
void read_time(Clause& clause, Scene& scene);

// shape.cpp
[[nodiscard]] bool is_finite_verb(Words words, std::size_t index);
/// The first word from `index` on that is no adverb.
[[nodiscard]] std::size_t skip_adverbs(Words words, std::size_t index);
/// Finds the subject and its verb, and puts in an "I" that a turn leaves out.
void read_shape(Clause& clause, const Scene& scene);

// reference.cpp
/// Whether a word names something: it is no function word, and neither vague nor a feeling.
[[nodiscard]] bool is_content(const Word& word);
/// Whether a word such as "it", "that" or "the album" stands for something outside the clause.
[[nodiscard]] bool leans_on_context(const Clause& clause, const Scene& scene);
/// In a dated turn, puts "something" for an "it" that is unknown, and "somewhere" for "here".
void blur_unknowns(Clause& clause);

// identity.cpp
/// Whether a name in the subject says which thing is meant: "Ana", "the Thames", "a street in Oslo".
[[nodiscard]] bool is_identified(const Clause& clause, const Scene& scene);

// selection.cpp
/// Why the clause makes no claim; empty where it makes one.
[[nodiscard]] std::string_view reason_to_drop(const Clause& clause, const Scene& scene);

// wording.cpp
[[nodiscard]] Claim write_claim(Clause clause, std::string_view speaker);

}  // namespace recount::rules
