// Finds the words that keep a clause from standing alone.

#include <algorithm>

#include "claims/rules/clause.hpp"
#include "claims/rules/words.hpp"

namespace recount::rules {
namespace {

bool can_be_antecedent(const Word& pronoun, const Word& word, const Word& before) {
    if (pronoun.is(tag::he_she)) {
        return word.is(tag::person) ||
               (word.is(tag::name) && !word.lower.ends_with('s') && !before.is(tag::determiner | tag::name) &&
                (!before.is(tag::preposition) || before.lower == "by" || before.lower == "with"));
    }
    if (pronoun.is(tag::they)) {
        return (is_content(word) && word.lower.ends_with('s') && !word.is(tag::verb_s)) ||
               word.lower == "people" || (word.is(tag::name) && before.lower == "and");
    }
    return is_content(word) && !word.is(tag::person) &&
           (word.is(tag::name | tag::code) || (before.is(tag::determiner) && !word.lower.ends_with('s')));
}

/// Whether the clause itself has said, before a pronoun, something that it can stand for.
bool has_antecedent(const Clause& clause, std::size_t index) {
    const Words words = clause.words;
    const Word& pronoun = words[index];
    const bool is_about_other = clause.kind != Subject::speaker && clause.kind != Subject::group;
    // The main verb's own object is never its subject.
    const bool may_be_subject =
        pronoun.is(tag::possessive) || index < clause.subject ||
        any_is(words.first(index), tag::subordinator | tag::conjunction | tag::reports);
    const Words subject = clause.subject_words();
    const bool agrees = !pronoun.is(tag::they) || subject.back().lower.ends_with('s') ||
                        words[clause.verb].lower == "are" || words[clause.verb].lower == "were" ||
                        std::ranges::contains(subject, "and", &Word::lower);
    if (is_about_other && may_be_subject && agrees && pronoun.is(clause.subject_pronouns) &&
        (!pronoun.is(tag::he_she) || !words[clause.subject].is(tag::quoted | tag::determiner))) {
        return true;
    }
    const std::string& link = at(words, index - 1).lower;
    if (pronoun.lower == "it" &&
        (link == "about" || link == "for" || link == "like" || at(words, index + 1).lower == "happen")) {
        return false;
    }
    for (std::size_t before =
             clause.support.empty() && may_be_subject && !words[clause.subject].is(tag::quoted) ? 0
                                                                                                : clause.verb;
         before < index; ++before) {
        if (can_be_antecedent(pronoun, words[before], at(words, before - 1))) {
            return true;
        }
    }
    return false;
}

/// As in "said that Ana left" and "a cat that bites".
bool is_linking_that(const Word& before, const Word& after) {
    const bool opens_clause = after.is(tag::subject | tag::determiner | tag::name | tag::auxiliary |
                                       tag::past | tag::verb | tag::verb_s | tag::adverb | tag::code) ||
                              after.lower.ends_with('s');
    return !before.is(tag::preposition) && !after.is(tag::time) &&
           (opens_clause || (before.is(tag::reports) && is_content(after)));
}

/// "The album" or "the French group", with nothing to say which.
bool is_bare_description(const Clause& clause, std::size_t index) {
    const Words words = clause.words;
    const Word& before = at(words, index - 1);
    const Word& after = at(words, index + 1);
    const bool follows_nationality =
        index < clause.verb && !words[index].is(tag::name) && before.is(tag::name) &&
        at(words, index - 2).lower == "the" &&
        (before.lower.ends_with("an") || before.lower.ends_with('h') || before.lower.ends_with("ese"));
    const bool is_named = after.is(tag::name | tag::quoted | tag::code) || after.lower == "of" ||
                          (after.lower == "," && at(words, index + 2).is(tag::name));
    const bool follows_the =
        before.lower == "the" || (at(words, index - 2).lower == "the" && before.is(tag::verb | tag::vague));
    // "Is a dependency" does not say of what.
    const bool lacks_whole =
        index + 1 == words.size() && (words[index].lower == "dependency" || words[index].lower == "member");
    return (follows_the || follows_nationality || (lacks_whole && !before.is(tag::name))) && !is_named &&
           !std::ranges::contains(words.first(index), words[index].lower, &Word::lower);
}

bool is_at_the_time(Words words, std::size_t index) {
    const std::string& after = at(words, index + 1).lower;
    return words[index].lower == "time" && at(words, index - 1).lower == "the" &&
           at(words, index - 2).lower == "at" && (after == "," || after.empty());
}

bool is_open_anaphor(const Clause& clause, std::size_t index) {
    const Word& word = clause.words[index];
    const Word& before = at(clause.words, index - 1);
    const Word& after = at(clause.words, index + 1);
    if (index < clause.verb) {
        return (word.lower != "later" || word.is(tag::time)) && (index > 0 || clause.subject == 0);
    }
    return after.lower != "as" && after.lower != "to" && after.lower != "name" &&
           (before.lower == "the" || before.lower == "as" || word.is(tag::time) || word.lower == "such" ||
            word.lower == "similar" || word.lower == "anyway" || word.lower.starts_with("afterward") ||
            word.lower == "below" || word.lower == "above");
}

bool points_outside(const Clause& clause, std::size_t index, bool is_own_life) {
    const Words words = clause.words;
    const Word& word = words[index];
    const Word& before = at(words, index - 1);
    const Word& after = at(words, index + 1);
    if (word.is(tag::third_person)) {
        return !has_antecedent(clause, index);
    }
    if ((word.lower == "these" && after.lower == "days") ||
        (word.lower == "here" && after.is(tag::preposition) && at(words, index + 2).is(tag::name))) {
        return false;
    }
    if (word.lower == "that") {
        return !is_linking_that(before, after) || (after.is(tag::adverb) && index + 2 == words.size());
    }
    if (word.lower == "there" || word.lower == "here" || word.lower == "elsewhere" || word.lower == "one" ||
        word.lower == "ones") {
        const bool stands_for_noun =
            word.lower.starts_with("one") ? after.lower != "of" && !is_content(after) : !after.is(tag::be);
        const std::size_t start = std::min(clause.verb, index);
        return stands_for_noun && !any_is(words.subspan(start, index - start), tag::name);
    }
    if (word.is(tag::anaphor)) {
        return is_open_anaphor(clause, index);
    }
    if (word.is(tag::described)) {
        return !is_own_life && is_bare_description(clause, index);
    }
    const bool lacks_verb =
        word.is(tag::auxiliary) && index < clause.subject && after.lower == ",";  // "When I do,"
    return lacks_verb || is_at_the_time(words, index) || (word.is(tag::pointer) && !word.is(tag::time));
}

}  // namespace

bool is_content(const Word& word) {
    return !word.lower.empty() && word.lower != "'s" &&
           !word.is(tag::function_word | tag::mark | tag::vague | tag::feeling | tag::light | tag::be |
                    tag::time | tag::anaphor);
}

void blur_unknowns(Clause& clause) {
    const auto denies = [](const Word& word) {
        return word.is(tag::negation) || word.lower.ends_with("n't");
    };
    if (std::ranges::any_of(clause.words, denies)) {
        return;
    }
    for (std::size_t index = clause.verb + 1; index < clause.words.size(); ++index) {
        Word& word = clause.words[index];
        if (word.lower == "and") {
            return;  // "Wrote a play and printed it".
        }
        const bool is_thing = word.lower == "it" || word.is(tag::pointer);
        const bool is_place = word.lower == "here" || word.lower == "there";
        // "Made it to Rome" is about no thing, and "it was" starts a clause of its own.
        const Word& next = at(clause.words, index + 1);
        const bool is_object = !next.is(tag::auxiliary | tag::past | tag::verb_s) &&
                               (next.lower != "to" || clause.words[index - 1].lower != "made");
        if ((is_thing || is_place) && is_object && !word.is(tag::quoted | tag::time) &&
            points_outside(clause, index, true)) {
            word = make_word(is_thing ? "something" : "somewhere", tag::vague);
            return;
        }
    }
}

bool leans_on_context(const Clause& clause, const Scene& scene) {
    // What speakers did on a known day is worth keeping even where a word in it is unknown.
    const bool is_lenient = clause.date && scene.utterance.is_turn && clause.kind != Subject::named &&
                            std::ranges::any_of(clause.words, is_content);
    // People know "the school" and "the team" of their own lives.
    const bool is_own_life = any_is(clause.words, tag::first_person) &&
                             (clause.date || clause.words[clause.verb].is(tag::relation));
    for (std::size_t index = 0; index < clause.words.size(); ++index) {
        const Word& word = clause.words[index];
        const bool is_excused = is_lenient && (!word.is(tag::subject) || word.is(tag::it));
        if (!is_excused && !word.is(tag::quoted | tag::dated | tag::bracketed) &&
            points_outside(clause, index, is_own_life)) {
            return true;
        }
    }
    return false;
}

}  // namespace recount::rules
