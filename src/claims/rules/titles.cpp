// Finds the name that a written sentence opens with, where its words alone would mislead.

#include <algorithm>

#include "claims/rules/clause.hpp"

namespace recount::rules {
namespace {

/// As in "Song of Freedom", "Mola di Bari" and "Raunaq: Conversation".
bool links_name(const Word& word) {
    constexpr std::size_t max_particle_bytes = 3;
    return word.is(tag::mark) ? std::string_view(":–-&.\"“”").contains(word.lower)
                              : word.is(tag::preposition | tag::number) ||
                                    (word.lower.size() <= max_particle_bytes && !word.is(tag::subject));
}

/// Whether "is a", "was born" or the like comes next, after any brackets and one aside between commas.
bool is_defined_at(Words words, std::size_t index) {
    const bool has_aside = at(words, index).lower == "," || at(words, index).lower == "(";
    while (has_aside && index < words.size() &&
           (words[index].is(tag::bracketed) || !words[index].is(tag::auxiliary | tag::subject))) {
        ++index;
    }
    const Word& verb = at(words, index);
    const Word& next = at(words, index + 1);
    return verb.is(tag::be) && verb.is(tag::auxiliary) &&
           (next.is(tag::determiner) || next.lower == "one" || next.lower == "born");
}

/// The words of the name that the sentence defines; 0 if it defines none.
std::size_t title_size(Words words) {
    std::size_t size = 0;
    while (at(words, size).is(tag::quoted) || at(words, size).is(tag::capital) ||
           (size < words.size() && !words[size].is(tag::auxiliary) && links_name(words[size]))) {
        ++size;
    }
    if (size == 0 || !words[size - 1].is(tag::capital | tag::quoted) || !is_defined_at(words, size)) {
        return 0;
    }
    const Word& first = words[0];
    if (!any_is(words.first(size).subspan(first.lower == "the" ? 1 : 0), tag::capital)) {
        return 0;
    }
    if (first.is(tag::quoted)) {
        return words[size - 1].is(tag::quoted) ? size : 0;
    }
    const bool has_bracket = at(words, size).lower == "(";
    // "In Oslo, rain is a", "Visiting Oslo, Ana was a" and "Note: Ana is a" start with no name.
    const bool leads_in =
        (first.is(tag::function_word | tag::hedge | tag::anaphor | tag::deictic) && first.lower != "the") ||
        (first.is(tag::past | tag::verb_ing | tag::verb) && at(words, size).lower == ",") ||
        at(words, 1).lower == ":" || phrase_size(words, 0, tag::lead_in) != 0;
    const bool is_adverb_by_ending =
        first.entry == nullptr && (has_bracket || size > 2) && at(words, 1).is(tag::name);
    return (leads_in && !is_adverb_by_ending) || (size == 1 && !has_bracket) ? 0 : size;
}

}  // namespace

void tag_title(std::vector<Word>& sentence) {
    const std::size_t size = title_size(sentence);
    for (std::size_t index = at(sentence, 0).lower == "the" ? 1 : 0; index < size; ++index) {
        Word& word = sentence[index];
        const bool is_loose_mark = word.is(tag::mark) && !word.is(tag::quoted) && word.lower != ".";
        word.lower = is_loose_mark ? "&" : word.lower;
        word.tags &= tag::capital | tag::number | tag::quoted | tag::abbreviation | tag::described |
                     (is_loose_mark ? 0 : tag::mark);
        word.tags |= tag::name;
        word.entry = nullptr;
    }
}

}  // namespace recount::rules
