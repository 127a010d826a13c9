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

bool is_english(Words words) {
    const std::size_t english =
        count(words, tag::function_word | tag::past | tag::verb | tag::verb_s | tag::feeling);
    const std::size_t plain =
        words.size() - count(words, tag::capital | tag::mark | tag::number | tag::code | tag::bracketed);
    const auto foreign = std::ranges::count_if(words, [&](const Word& word) {
        // Not the "van der" of a name.
        const std::size_t index = &word - words.data();
        const auto is_name_near = [&](std::size_t one, std::size_t two) {
            return at(words, one).is(tag::capital) ||
                   (at(words, one).is(tag::foreign) && at(words, two).is(tag::capital));
        };
        const auto is_in_name = [&] {
            return english > 1 && is_name_near(index - 1, index - 2) && is_name_near(index + 1, index + 2);
        };
        return word.is(tag::foreign) && !word.is(tag::bracketed | tag::quoted) && !is_in_name();
    });
    return static_cast<std::size_t>(foreign) * 2 <= english && (plain < 4 || english * 5 >= plain);
}

/// Whether a quotation or bracket is left open, or was opened in another sentence.
bool is_cut_off(Words words) {
    const auto marks = [&](std::string_view mark) { return std::ranges::count(words, mark, &Word::lower); };
    const Word& last = words.back();
    return marks("(") != marks(")") || marks("“") != marks("”") ||
           (any_is(words, tag::quoted) && marks("\"") % 2 != 0) ||
           (words[0].is(tag::preposition) && at(words, 1).lower == ",") || last.lower == ":" ||
           last.is(tag::conjunction) || last.lower == "the" || last.lower == "a" || last.lower == "of";
}

/// Written text that has lost its end, to a picture, a formula or the end of the passage: "served under
/// George W."
bool breaks_off(const Clause& clause, const Scene& scene) {
    const Words words = clause.words;
    const Word& last = words.back();
    const bool ends_in_initial = last.is(tag::name) && last.text.size() == 1 && last.lower != "i" &&
                                 at(words, words.size() - 2).is(tag::name) &&
                                 clause.span.end == scene.excerpt.text.size();
    const bool lacks_object =
        (last.lower == "as" || last.lower == "in" || last.lower == "by" || last.lower == "including" ||
         last.lower == "about") &&
        !at(words, words.size() - 2).is(tag::past | tag::verb | tag::verb_s | tag::verb_ing);
    return !scene.utterance.is_turn && (ends_in_initial || lacks_object);
}

/// Documents say "we" for their writers, their readers or anybody. Only what was done or is dated tells of
/// people.
bool has_editorial_we(const Clause& clause, const Scene& scene) {
    const Word& verb = clause.words[clause.verb];
    const bool tells_of_life = verb.is(tag::past) || (verb.is(tag::relation) && verb.lower != "use") ||
                               any_is(clause.subject_words(), tag::person);
    return !scene.utterance.is_turn && says(clause.words, tag::plural) && !clause.date && !tells_of_life;
}

bool quotes_speech(Words words) {
    return count(words, tag::quoted) == words.size() || std::ranges::any_of(words, [](const Word& word) {
               return word.is(tag::quoted) && word.is(tag::first_person | tag::listener);
           });
}

bool looks_like_code(Words words) {
    return count(words, tag::mark) * 2 > words.size() + 2 || count(words, tag::code) > 2 ||
           std::ranges::any_of(words, [&](const Word& word) {
               return word.is(tag::mark) && (std::string_view("={|").contains(word.lower) ||
                                             (word.lower == "/" && word.has_space_before &&
                                              !at(words, &word - words.data() + 1).has_space_before));
           });
}

/// A "would" after "because" or "which" leaves the main statement standing.
bool is_hypothetical(Words words) {
    bool is_in_reason = false;
    for (const Word& word : words) {
        if (word.is(tag::hypothetical) && !word.is(tag::quoted) && !(is_in_reason && word.is(tag::modal))) {
            return true;
        }
        is_in_reason = is_in_reason || word.lower == "because" || word.lower == "which";
    }
    return false;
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
    const bool is_own_and_dated = clause.date && clause.kind == Subject::speaker;
    if (clause.is_question) {
        return reason::question;
    }
    if (words.empty() || phrase_size(words, 0, tag::greeting) != 0 ||
        (phrase_size(words, 0, tag::pleasantry) != 0 && !words[0].is(tag::name) && !is_own_and_dated &&
         !(at(words, 1).lower == "know" && at(words, 2).is(tag::name)))) {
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
    if (is_command(clause) || (says(words, tag::obliges) && !is_own_and_dated)) {
        return reason::advice;
    }
    if (is_hypothetical(words)) {
        return reason::hypothetical;
    }
    if (looks_like_code(words)) {
        return reason::code;
    }
    const bool is_all_capitals = words.size() > 8 && std::ranges::none_of(words, [](const Word& word) {
                                     return word.text == word.lower && !word.is(tag::mark | tag::number);
                                 });
    const auto ends_phrase = [](const Word& word) {
        return (word.lower == ":" || word.lower == ";" || (word.text == "This" && word.is(tag::name))) &&
               !word.is(tag::bracketed | tag::quoted);
    };
    if (clause.kind == Subject::none || is_all_capitals || is_cut_off(words) ||
        std::ranges::any_of(clause.subject_words(), ends_phrase)) {
        return clause.had_greeting ? reason::pleasantry : reason::fragment;
    }
    return says(words, tag::listener) ? reason::listener : std::string_view();
}

/// Whether the verb has an object that says something, and is not "the" thing that only the listener knows.
bool has_object(Words predicate) {
    bool is_definite = false;
    bool has_main_verb = false;
    bool follows_to = false;
    for (std::size_t index = 0; index < predicate.size(); ++index) {
        const Word& word = predicate[index];
        if (word.is(tag::subordinator | tag::conjunction | tag::subject) &&
            !word.is(tag::preposition | tag::adverb)) {
            break;
        }
        const bool is_infinitive = follows_to && (word.is(tag::verb) || predicate[0].lower == "want");
        follows_to = word.lower == "to" || (follows_to && word.is(tag::adverb));
        const bool is_verb = index == 0 || is_infinitive || word.is(tag::past) ||
                             (!has_main_verb && word.is(tag::verb | tag::verb_ing) &&
                              !at(predicate, index - 1).is(tag::determiner));
        is_definite = word.is(tag::function_word) ? word.lower == "the" : is_definite;
        if (is_content(word) && !is_verb && (!is_definite || predicate[0].is(tag::relation))) {
            return true;
        }
        has_main_verb = has_main_verb || !word.is(tag::function_word | tag::be);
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
           predicate[0].lower.starts_with("feel") || predicate[0].lower == "felt" ||
           at(predicate, 2).lower == "feeling" ||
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
    const bool owns =
        verb.lower == "have" && at(predicate, 1).lower != "to" && clause.verb == clause.subject + 1;
    const bool is_maxim =
        clause.kind == Subject::group && clause.tense == Tense::unknown && !verb.is(tag::relation) && !owns;
    const Word& main_verb = verb.is(tag::be) ? at(predicate, skip_adverbs(predicate, 1)) : verb;
    const bool is_musing = main_verb.is(tag::musing) || (verb.is(tag::reports) && !verb.is(tag::past)) ||
                           (verb.lower == "had" && at(predicate, 1).lower == "to");
    // "My grandma died" needs no object.
    const bool is_event = clause.kind == Subject::owned && verb.is(tag::past) && is_content(verb) &&
                          std::ranges::any_of(clause.subject_words(), is_content);
    constexpr std::size_t max_plain_words = 20;  // With no name, number or date, a longer one rambles.
    return is_maxim || is_musing || words.size() > max_plain_words || (!has_object(predicate) && !is_event)
               ? reason::vague
               : std::string_view();
}

/// Whether the words before the verb can be a noun phrase at all.
bool is_noun_phrase(Words subject, const Word& verb) {
    const Word& first = subject[0];
    const bool is_plural_noun =
        first.is(tag::noun_verb) && subject.size() == 1 && verb.is(tag::auxiliary | tag::past);
    if (first.is(tag::past | tag::verb_s | tag::preposition | tag::subordinator | tag::auxiliary |
                 tag::mark) &&
        !first.is(tag::quoted) && !is_plural_noun) {
        return false;
    }
    // In "a tool that aims to" and "Ana for writing the tool used to", no verb is the sentence's own.
    const auto thanks = std::ranges::adjacent_find(subject, [](const Word& left, const Word& right) {
        return left.lower == "for" && right.is(tag::verb_ing);
    });
    return subject.back().lower != "that" && thanks == subject.end() && at(subject, 1).lower != "to" &&
           std::ranges::none_of(subject, [](const Word& word) {
               const bool is_dash =
                   word.is(tag::mark) && (word.lower == "-" || word.lower == "–" || word.lower == "—");
               return !word.is(tag::bracketed | tag::quoted) &&
                      ((is_dash && word.has_space_before) || word.lower == "when" || word.lower == "where");
           });
}

bool says_something(Words predicate) {
    const bool is_bare_passive = predicate[0].is(tag::modal) && predicate.size() == 3;  // "can be browsed"
    return any_is(predicate, particular | tag::relation) ||
           (!is_bare_passive && std::ranges::any_of(predicate.subspan(1), is_content));
}

std::string_view reason_in_impersonal(const Clause& clause, const Scene& scene) {
    const Words predicate = clause.predicate();
    const bool is_turn = scene.utterance.is_turn;
    if (!is_noun_phrase(clause.subject_words(), predicate[0])) {
        return reason::unknown_subject;
    }
    if (!is_turn && !clause.is_closed && !predicate[0].is(tag::relation | tag::be)) {
        return reason::fragment;
    }
    // Those who write notes and chats know which kiln "the kiln" is, and a date or figure tells the rest.
    const bool is_own = !scene.utterance.speaker.empty();
    const bool is_hope = predicate[0].lower == "will" && is_feeling(clause);
    if (is_own && clause.date && !is_hope && (is_turn || clause.kind == Subject::definite)) {
        return {};
    }
    if (is_feeling(clause) && (is_turn || !any_is(predicate, particular))) {
        return reason::feeling;
    }
    if (predicate[0].lower == "will" && !any_is(predicate, particular)) {
        return reason::undated_plan;
    }
    if (predicate[0].lower == "shall" ||
        (predicate[0].lower == "may" && !is_turn && at(predicate, 1).lower != "have")) {
        return reason::advice;
    }
    if (is_identified(clause, scene)) {
        return says_something(predicate) ? std::string_view() : reason::vague;
    }
    const bool has_figure = is_turn && any_is(predicate, tag::number);
    if (is_own && clause.kind == Subject::definite && has_figure && !any_is(clause.words, tag::code)) {
        return {};
    }
    return clause.kind == Subject::other && !any_is(clause.words, particular) ? reason::vague
                                                                              : reason::unknown_subject;
}

}  // namespace

std::string_view reason_to_drop(const Clause& clause, const Scene& scene) {
    if (const std::string_view reason = reason_in_form(clause); !reason.empty()) {
        return reason;
    }
    if (breaks_off(clause, scene)) {
        return reason::fragment;
    }
    if (clause.kind == Subject::pronoun || has_editorial_we(clause, scene) ||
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
