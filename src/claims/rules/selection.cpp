// Decides whether a clause asserts something specific that can stand alone.

#include <algorithm>

#include "claims/rules/clause.hpp"
#include "claims/rules/reasons.hpp"

namespace recount::rules {
namespace {

constexpr Tags particular = tag::name | tag::number | tag::dated | tag::code;

std::size_t count(Words words, Tags any) {
    return std::ranges::count_if(words, [&](const Word& word) { return word.is(any); });
}

/// Outside titles and other quoted words.
bool says(Words words, Tags any) {
    return std::ranges::any_of(
        words, [&](const Word& word) { return word.is(any) && !word.is(tag::quoted | tag::dated); });
}

bool is_content(const Word& word) {
    return !word.is(tag::function_word | tag::mark | tag::vague | tag::feeling | tag::light | tag::be |
                    tag::time | tag::anaphor) &&
           word.lower != "'s";
}

bool is_english(Words words) {
    const std::size_t english =
        count(words, tag::function_word | tag::past | tag::verb | tag::verb_s | tag::feeling);
    const std::size_t plain =
        words.size() - count(words, tag::capital | tag::mark | tag::number | tag::code | tag::bracketed);
    const auto foreign = std::ranges::count_if(words, [](const Word& word) {
        return word.is(tag::foreign) && !word.is(tag::bracketed | tag::quoted);
    });
    return static_cast<std::size_t>(foreign) * 2 <= english && (plain < 4 || english * 5 >= plain);
}

/// Whether a quotation or bracket is left open, or was opened in another sentence.
bool is_cut_off(Words words) {
    const auto marks = [&](std::string_view mark) { return std::ranges::count(words, mark, &Word::lower); };
    const Word& last = words.back();
    return marks("(") != marks(")") || marks("“") != marks("”") ||
           (any_is(words, tag::quoted) && marks("\"") % 2 != 0) || last.lower == ":" ||
           last.is(tag::conjunction) || last.lower == "the" || last.lower == "a" || last.lower == "of";
}

bool quotes_speech(Words words) {
    return count(words, tag::quoted) == words.size() || std::ranges::any_of(words, [](const Word& word) {
               return word.is(tag::quoted) && word.is(tag::first_person | tag::listener);
           });
}

bool is_command(const Clause& clause) {
    const Words words = clause.words;
    const std::size_t index = skip_adverbs(words, clause.subject);
    const Word& first = at(words, index);
    const bool is_noun = first.is(tag::noun_verb) && clause.verb == index + 1 &&
                         at(words, clause.verb).is(tag::auxiliary | tag::past);
    return first.lower == "please" || first.lower == "don't" || (first.is(tag::verb) && !is_noun);
}

/// What is wrong with the clause whatever its subject is.
std::string_view reason_in_form(const Clause& clause) {
    const Words words = clause.words;
    if (clause.is_question) {
        return reason::question;
    }
    if (words.empty() || phrase_size(words, 0, tag::greeting) != 0 ||
        (phrase_size(words, 0, tag::pleasantry) != 0 && !words[0].is(tag::name) &&
         !(clause.date && clause.kind == Subject::speaker))) {
        return reason::pleasantry;
    }
    if (!is_english(words)) {
        return reason::not_english;
    }
    if (quotes_speech(words)) {
        return reason::quotation;
    }
    const Word& first = at(words, clause.subject);
    if ((first.is(tag::auxiliary) && at(words, clause.subject + 1).is(tag::subject)) ||
        (first.is(tag::asks) && at(words, clause.subject + 1).is(tag::auxiliary))) {
        return reason::question;
    }
    if (is_command(clause) ||
        (says(words, tag::obliges) && !(clause.date && clause.kind == Subject::speaker))) {
        return reason::advice;
    }
    if (says(words, tag::hypothetical)) {
        return reason::hypothetical;
    }
    if (count(words, tag::mark) * 2 > words.size() + 2 || std::ranges::contains(words, "=", &Word::lower) ||
        std::ranges::contains(words, "{", &Word::lower) || std::ranges::contains(words, "|", &Word::lower)) {
        return reason::code;
    }
    if (clause.kind == Subject::none || is_cut_off(words) ||
        std::ranges::contains(clause.subject_words(), ":", &Word::lower)) {
        return clause.had_greeting ? reason::pleasantry : reason::fragment;
    }
    return says(words, tag::listener) ? reason::listener : std::string_view();
}

/// Whether the clause itself has said, before a pronoun, something that it can stand for.
bool has_antecedent(const Clause& clause, std::size_t index) {
    const Word& pronoun = clause.words[index];
    const bool is_about_other = clause.kind != Subject::speaker && clause.kind != Subject::group;
    if (is_about_other && (pronoun.is(tag::possessive) || index < clause.subject) &&
        (!pronoun.is(tag::he_she) || !clause.support.empty())) {
        return true;
    }
    // The object of the main verb is never its subject.
    const std::size_t start = pronoun.is(tag::possessive) || any_is(Words(clause.words).first(index),
                                                                    tag::subordinator | tag::conjunction)
                                  ? 0
                                  : std::min(clause.verb, index);
    const Words before = Words(clause.words).subspan(start, index - start);
    if (pronoun.is(tag::he_she)) {
        return any_is(before, tag::person) || std::ranges::any_of(before, [&](const Word& word) {
                   return (word.is(tag::name) &&
                           !at(clause.words, &word - clause.words.data() - 1).is(tag::preposition)) ||
                          (clause.kind == Subject::other && &word == &clause.words[clause.subject]);
               });
    }
    return std::ranges::any_of(before, [&](const Word& word) {
        const Word& previous = at(clause.words, &word - clause.words.data() - 1);
        return is_content(word) &&
               (pronoun.is(tag::they) ? word.lower.ends_with('s') || word.is(tag::name)
                                      : previous.is(tag::determiner) || word.is(tag::name | tag::code));
    });
}

bool points_outside(const Clause& clause, std::size_t index) {
    const Words words = clause.words;
    const Word& word = words[index];
    const Word& before = at(words, index - 1);
    const Word& after = at(words, index + 1);
    if (word.is(tag::third_person)) {
        return !has_antecedent(clause, index);
    }
    if (word.lower == "that") {  // It may only link two clauses.
        return after.lower.empty() || after.is(tag::mark | tag::time | tag::preposition) ||
               (before.is(tag::preposition | tag::conjunction) && before.lower != "so") ||
               (before.is(tag::verb | tag::past | tag::verb_ing) &&
                !before.is(tag::reports | tag::noun_verb) &&
                !after.is(tag::subject | tag::determiner | tag::name));
    }
    if (word.lower == "there" || word.lower == "here" || word.lower == "one" || word.lower == "ones") {
        const bool stands_for_noun =
            word.lower.starts_with("one") ? after.lower != "of" && !is_content(after) : !after.is(tag::be);
        return stands_for_noun &&
               !any_is(words.subspan(std::min(clause.verb, index), index - std::min(clause.verb, index)),
                       tag::name);
    }
    if (word.is(tag::anaphor)) {
        return index < clause.verb ? word.lower != "later" && word.lower != "following"
                                   : (before.lower == "the" || word.is(tag::time) || word.lower == "such" ||
                                      word.lower == "below" || word.lower == "above") &&
                                         after.lower != "as";
    }
    return word.is(tag::pointer) && !word.is(tag::time);
}

bool leans_on_context(const Clause& clause, const Scene& scene) {
    // What speakers did on a known day is worth keeping even where "it" or "this" is unknown.
    if (clause.date && scene.utterance.is_turn && clause.kind != Subject::named) {
        return false;
    }
    for (std::size_t index = 0; index < clause.words.size(); ++index) {
        if (!clause.words[index].is(tag::quoted | tag::dated | tag::bracketed) &&
            points_outside(clause, index)) {
            return true;
        }
    }
    return false;
}

/// Whether the predicate names anything beyond "the" things that only the listener knows.
bool has_object(const Clause& clause) {
    const Words predicate = clause.predicate();
    bool is_definite = false;
    bool has_main_verb = false;
    for (const Word& word : predicate) {
        const bool is_verb = word.is(tag::past | tag::verb | tag::verb_s | tag::verb_ing);
        is_definite = word.is(tag::function_word) ? word.lower == "the" : is_definite;
        if (is_content(word) && (!is_definite || any_is(predicate.first(1), tag::relation)) &&
            (has_main_verb || (!is_verb && &word != predicate.data()))) {
            return true;
        }
        has_main_verb = has_main_verb || (!word.is(tag::auxiliary | tag::function_word | tag::be));
    }
    return false;
}

bool is_feeling(const Clause& clause) {
    const Words predicate = clause.predicate();
    std::size_t index = 0;
    bool is_linked = false;
    for (; at(predicate, index).is(tag::auxiliary | tag::be | tag::adverb | tag::determiner); ++index) {
        is_linked = is_linked || predicate[index].is(tag::be);
    }
    const Word& word = at(predicate, index);
    return (is_linked && word.is(tag::feeling) && !is_content(at(predicate, index + 1))) ||
           predicate[0].lower.starts_with("feel") ||
           (word.lower == "looking" && at(predicate, index + 1).lower == "forward");
}

std::string_view reason_in_personal(const Clause& clause) {
    const Words words = clause.words;
    const Words predicate = clause.predicate();
    if (clause.date) {
        return {};
    }
    const bool is_particular = any_is(words, particular);
    if (is_feeling(clause) && !any_is(clause.subject_words(), particular)) {
        return reason::feeling;
    }
    if (is_particular) {
        return {};
    }
    const Word& verb = predicate[0];
    if (verb.lower == "will" || verb.lower == "won't" ||
        at(predicate, skip_adverbs(predicate, 1)).lower == "gonna") {
        return reason::undated_plan;
    }
    const bool is_maxim = clause.kind == Subject::group && clause.tense == Tense::unknown &&
                          !verb.is(tag::relation) &&
                          !(verb.lower == "have" && at(predicate, 1).lower != "to");
    const bool is_opinion = verb.is(tag::reports) && !verb.is(tag::past);
    const bool is_passive_event =
        clause.kind == Subject::owned && std::ranges::any_of(predicate, is_content) &&
        std::ranges::any_of(clause.subject_words(), is_content) && clause.tense == Tense::past;
    return is_maxim || is_opinion || (!has_object(clause) && !is_passive_event) ? reason::vague
                                                                                : std::string_view();
}

std::string_view reason_in_impersonal(const Clause& clause, const Scene& scene) {
    const Words subject = clause.subject_words();
    const Words predicate = clause.predicate();
    const bool is_turn = scene.utterance.is_turn;
    if (subject[0].is(tag::past | tag::verb_s | tag::preposition | tag::subordinator | tag::auxiliary |
                      tag::mark) &&
        !subject[0].is(tag::quoted) &&
        !(subject[0].is(tag::noun_verb) && predicate[0].is(tag::auxiliary | tag::past))) {
        return reason::unknown_subject;
    }
    if (!is_turn && !clause.is_closed && !predicate[0].is(tag::relation | tag::be)) {
        return reason::fragment;
    }
    if (is_turn && clause.date) {
        return {};
    }
    if (is_feeling(clause) && (is_turn || !any_is(predicate, particular))) {
        return reason::feeling;
    }
    // One unknown word with a capital is a name or a noun, and stands alone either way.
    const bool is_lone = subject[0].is(tag::capital) && subject[0].entry == nullptr &&
                         !subject[0].is(tag::verb_ing) &&
                         (skip_adverbs(subject, 1) == subject.size() || subject[1].is(tag::mark) ||
                          subject[1].lower == "'s" || at(subject, 2).is(tag::name));
    if (clause.kind == Subject::named ||
        (is_lone && (any_is(predicate, particular | tag::relation) || !is_turn))) {
        return any_is(predicate, particular) || std::ranges::any_of(predicate.subspan(1), is_content) ||
                       predicate[0].is(tag::relation)
                   ? std::string_view()
                   : reason::vague;
    }
    if (!any_is(clause.words, particular)) {
        return clause.kind == Subject::definite ? reason::unknown_subject : reason::vague;
    }
    // Writers of notes know which kiln "the kiln" is. In an article, it was told somewhere else.
    const bool is_own = !scene.utterance.speaker.empty() &&
                        (any_is(clause.words, tag::dated) || any_is(predicate, tag::number | tag::name)) &&
                        (clause.kind == Subject::definite || clause.date);
    return is_own || any_is(subject, tag::name | tag::code) ? std::string_view() : reason::unknown_subject;
}

}  // namespace

std::string_view reason_to_drop(const Clause& clause, const Scene& scene) {
    if (const std::string_view reason = reason_in_form(clause); !reason.empty()) {
        return reason;
    }
    const Words subject = clause.subject_words();
    // "That trip last weekend" is told apart by its date.
    const bool is_dated_thing =
        scene.utterance.is_turn && subject[0].is(tag::pointer) && any_is(subject, tag::dated);
    if ((clause.kind == Subject::pronoun && !is_dated_thing) ||
        (scene.utterance.speaker.empty() && any_is(clause.words, tag::first_person))) {
        return reason::unknown_subject;
    }
    const bool is_personal =
        clause.kind == Subject::speaker || clause.kind == Subject::group || clause.kind == Subject::owned;
    const std::string_view reason =
        is_personal ? reason_in_personal(clause) : reason_in_impersonal(clause, scene);
    return reason.empty() && leans_on_context(clause, scene) ? reason::unknown_reference : reason;
}

}  // namespace recount::rules
