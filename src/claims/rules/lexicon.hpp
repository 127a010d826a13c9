#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "domain/representation.hpp"

namespace recount::rules {

using Tags = std::uint64_t;

/// What a word can be. Up to `not_verb`, these are the groups of data/claim_words.txt.
namespace tag {
constexpr Tags singular = 1ULL << 0;  ///< The first person, here and in the next.
constexpr Tags plural = 1ULL << 1;
constexpr Tags listener = 1ULL << 2;
constexpr Tags he_she = 1ULL << 3;
constexpr Tags it = 1ULL << 4;
constexpr Tags they = 1ULL << 5;
constexpr Tags subject = 1ULL << 6;  ///< A pronoun that can be one.
constexpr Tags possessive = 1ULL << 7;
constexpr Tags determiner = 1ULL << 8;
constexpr Tags pointer = 1ULL << 9;
constexpr Tags anaphor = 1ULL << 10;  ///< It leans on something said elsewhere.
constexpr Tags preposition = 1ULL << 11;
constexpr Tags conjunction = 1ULL << 12;
constexpr Tags subordinator = 1ULL << 13;
constexpr Tags asks = 1ULL << 14;
constexpr Tags auxiliary = 1ULL << 15;
constexpr Tags be = 1ULL << 16;
constexpr Tags modal = 1ULL << 17;
constexpr Tags future = 1ULL << 18;
constexpr Tags hypothetical = 1ULL << 19;
constexpr Tags obliges = 1ULL << 20;
constexpr Tags reports = 1ULL << 21;  ///< What follows is not asserted outright.
constexpr Tags hedge = 1ULL << 22;    ///< May stand before the subject, and stays in the claim.
constexpr Tags adverb = 1ULL << 23;
constexpr Tags negation = 1ULL << 24;
constexpr Tags lead_in = 1ULL << 25;  ///< Adds nothing at the head of a clause.
constexpr Tags aside = 1ULL << 26;    ///< Likewise, but only where a mark sets it off.
constexpr Tags greeting = 1ULL << 27;
constexpr Tags pleasantry = 1ULL << 28;
constexpr Tags presents = 1ULL << 29;
constexpr Tags abbreviation = 1ULL << 30;
constexpr Tags deictic = 1ULL << 31;  ///< Ties a date to the time of speaking.
constexpr Tags feeling = 1ULL << 32;
constexpr Tags vague = 1ULL << 33;
constexpr Tags light = 1ULL << 34;     ///< A verb that says little alone.
constexpr Tags relation = 1ULL << 35;  ///< A verb of work, home, family, ownership or use.
constexpr Tags person = 1ULL << 36;
constexpr Tags introduces = 1ULL << 37;  ///< A name after it is a person's.
constexpr Tags musing = 1ULL << 38;      ///< A verb of the mind, which tells of nothing done.
constexpr Tags described = 1ULL << 39;   ///< After "the", a noun that stands for a name given elsewhere.
constexpr Tags foreign = 1ULL << 40;
constexpr Tags past = 1ULL << 41;
constexpr Tags timeless = 1ULL << 42;  ///< Its past is spelled as its present.
constexpr Tags verb = 1ULL << 43;      ///< The plain form.
constexpr Tags noun_verb = 1ULL << 44;
constexpr Tags not_verb = 1ULL << 45;  ///< Its ending misleads.

constexpr Tags verb_s = 1ULL << 46;
constexpr Tags verb_ing = 1ULL << 47;
constexpr Tags mark = 1ULL << 48;
constexpr Tags number = 1ULL << 49;
constexpr Tags capital = 1ULL << 50;
constexpr Tags name = 1ULL << 51;
constexpr Tags quoted = 1ULL << 52;
constexpr Tags bracketed = 1ULL << 53;
constexpr Tags time = 1ULL << 54;   ///< Part of an expression of time.
constexpr Tags dated = 1ULL << 55;  ///< Part of one that is resolved.
constexpr Tags code = 1ULL << 56;

constexpr Tags first_person = singular | plural;
constexpr Tags third_person = he_she | it | they;
constexpr Tags function_word = first_person | listener | third_person | determiner | pointer | preposition |
                               conjunction | subordinator | auxiliary | adverb | negation;
}  // namespace tag

struct Entry;

/// A word or a mark. A contraction is two words, spelled out.
struct Word {
    std::string text;  ///< As the claim will have it.
    std::string lower;
    Span span;
    Tags tags = 0;
    bool has_space_before = true;
    const Entry* entry = nullptr;

    /// Whether it has any of the tags.
    [[nodiscard]] bool is(Tags any) const { return (tags & any) != 0; }
    /// No list has it, and its ending tells nothing.
    [[nodiscard]] bool is_unknown() const { return !lower.empty() && !is(~(tag::capital | tag::not_verb)); }
};

using Words = std::span<const Word>;

/// An empty word outside the words, so that rules can look to either side.
[[nodiscard]] const Word& at(Words words, std::size_t index);
[[nodiscard]] bool any_is(Words words, Tags any);

/// Sets the tags that follow from the word's spelling.
void look_up(Word& word);
/// How many words the longest phrase of a group has that starts here; 0 for none.
[[nodiscard]] std::size_t phrase_size(Words words, std::size_t index, Tags group);
/// The form of a plain verb that follows a name.
[[nodiscard]] std::string agreeing(const Word& verb);

}  // namespace recount::rules
