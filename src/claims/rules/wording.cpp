// Writes a clause as a claim: the speaker's name for the first person, and the date in ISO form.

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "claims/rules/clause.hpp"
#include "claims/rules/words.hpp"

namespace recount::rules {
namespace {

bool is_infinitive(Words words, std::size_t index) {
    const Word& before = words[index - 1];
    return (before.lower == "to" && !words[index].is(tag::name | tag::determiner | tag::number)) ||
           (words[index].is(tag::verb) && (before.is(tag::first_person) || before.lower == "help"));
}

bool has_object(Words words, std::size_t verb) {
    const Word& next = at(words, verb + 1);
    return next.lower != "of" &&
           (next.is(tag::determiner | tag::preposition | tag::name | tag::number | tag::verb_ing |
                    tag::third_person) ||
            (words[verb].is(tag::relation) && !next.lower.empty() && !next.is(tag::mark)));
}

/// Makes "work" agree too in "I live in Porto and work at Acme".
void agree_further_verbs(std::vector<Word>& words, std::size_t verb) {
    bool takes_plain_verb =
        words[verb].is(tag::modal) || (words[verb].is(tag::auxiliary) && words[verb].lower[0] == 'd');
    const bool is_present = !words[verb].is(tag::past);
    for (std::size_t index = verb + 1; index < words.size() && !words[index].is(tag::subject); ++index) {
        const Word& word = words[index];
        takes_plain_verb =
            takes_plain_verb || word.is(tag::modal) || word.lower == "gonna" || is_infinitive(words, index);
        const std::size_t next = skip_adverbs(words, index + 1);
        if ((!word.is(tag::conjunction) && word.lower != ",") || next >= words.size()) {
            continue;
        }
        const Word& other = words[next];
        const bool is_verb =
            other.is(tag::verb) && other.lower != "be" && (other.lower != "like" || word.lower != ",") &&
            (!other.is(tag::noun_verb) || has_object(words, next)) &&
            (is_present ? !other.is(tag::timeless) : other.is(tag::auxiliary) || next > index + 1);
        if (other.lower == "am" || other.lower == "don't" || other.lower == "haven't" ||
            (is_verb && !takes_plain_verb)) {
            words[next].text = agreeing(other);
        }
    }
}

void agree(Clause& clause, std::size_t pronoun) {
    std::vector<Word>& words = clause.words;
    const std::size_t verb = skip_adverbs(words, pronoun + 1);
    const bool is_one_of_two = pronoun >= 2 && words[pronoun - 1].lower == "and" &&
                               (pronoun < clause.verb || words[pronoun - 2].is(tag::person));
    if (is_one_of_two || verb >= words.size() ||
        (words[verb].is(tag::mark | tag::function_word | tag::name | tag::number) &&
         !words[verb].is(tag::auxiliary | tag::verb))) {
        return;
    }
    if (!words[verb].is(tag::timeless) || (clause.tense != Tense::past && !clause.date)) {
        words[verb].text = agreeing(words[verb]);
    }
    agree_further_verbs(words, verb);
}

/// `has_group` says that the claim has named who "we" are.
std::string third_person(const Word& word, const std::string& speaker, bool has_group) {
    if (word.lower == "myself" || word.lower == "ourselves") {
        return word.is(tag::plural) ? "themselves" : "themself";
    }
    if (word.is(tag::possessive) || word.lower == "mine" || word.lower == "ours") {
        return has_group && word.lower == "our" ? "their" : speaker + "'s";
    }
    if (word.is(tag::singular)) {
        return speaker;
    }
    if (has_group) {
        return word.lower == "we" ? "they" : "them";
    }
    return speaker + " and others";
}

void name_speaker(Clause& clause, const std::string& speaker) {
    bool has_group =
        clause.kind == Subject::speaker && std::ranges::contains(clause.subject_words(), "and", &Word::lower);
    for (std::size_t index = 0; index < clause.words.size(); ++index) {
        Word& word = clause.words[index];
        if (word.lower == "i" && word.is(tag::singular)) {
            agree(clause, index);
        }
        if (word.is(tag::first_person)) {
            word.text = third_person(word, speaker, has_group);
            has_group = has_group || word.lower == "we" || word.lower == "us";
        }
    }
}

/// "Q3 2019", "the 1990s" and "from 1992 to 2002" say it best themselves.
bool is_plain_enough(const ClauseDate& date, const Word& before) {
    const Window& window = date.expression.window;
    return !date.expression.is_relative &&
           (window.precision > Precision::month || date.expression.wording.starts_with("between") ||
            before.is(tag::determiner) || before.lower == "'s");
}

/// What "is a racer who competed in 1992" asserts is not bound to that year.
bool dates_only_an_aside(const Clause& clause) {
    const Words words = clause.words;
    const std::size_t date = clause.date->first;
    if (clause.date->expression.is_relative) {
        return false;
    }
    // "Founded in 1999, Acme is large", and "the suites, BWV 1007-1012, are".
    if (date < clause.subject
            ? words[0].is(tag::past)
            : date < clause.verb && at(words, date - 1).is(tag::name) && words[date].is(tag::number)) {
        return true;
    }
    for (std::size_t index = clause.subject; index < date; ++index) {
        const Word& word = words[index];
        const bool opens_aside =
            word.lower == "who" || word.lower == "which" || word.lower == "after" ||
            (word.lower.starts_with('a') && word.is(tag::determiner) && at(words, index - 1).lower == "," &&
             words[date - 1].lower != ",") ||
            (word.is(tag::past) && (date < clause.verb || at(words, index - 1).lower == ","));
        if (opens_aside && !word.is(tag::bracketed) && (index > clause.verb || date < clause.verb)) {
            return true;
        }
    }
    const Words predicate = clause.predicate();
    return (predicate[0].lower == "is" || predicate[0].lower == "are") &&
           at(predicate, 1).is(tag::determiner) && any_is(words.first(date), tag::past);
}

/// "From May 1946 until the league's end" is no claim about that month alone.
bool dates_only_a_start(const Clause& clause) {
    const Words words = clause.words;
    const std::string& next = at(words, clause.date->end).lower;
    return !clause.date->expression.is_relative &&
           ((words[clause.date->first].lower == "from" &&
             (next == "until" || next == "to" || next == "up")) ||
            (next == "," && at(words, clause.date->end + 1).lower == "and" &&
             at(words, clause.date->end + 2).lower == "later"));
}

/// "In 1976 it was listed, and in 1981 again" has no one window.
bool has_second_event(const Clause& clause) {
    const Words words = clause.words;
    bool follows_and = false;
    for (const Word& word : words.subspan(clause.date->end)) {
        if (word.is(tag::dated) && !word.is(tag::bracketed) && follows_and) {
            return !clause.date->expression.is_relative;
        }
        follows_and = word.lower == "and" || (follows_and && !word.is(tag::subordinator));
    }
    return false;
}

void write_date(Clause& clause) {
    const ClauseDate date = *std::exchange(clause.date, std::nullopt);
    std::vector<Word>& words = clause.words;
    const std::size_t count = date.end - date.first;
    Word written = make_word(date.expression.wording, tag::dated);
    const Word& before = at(words, date.first - 1);
    if (is_plain_enough(date, before)) {
        written.text = write_words(Words(words).subspan(date.first, count));
    } else if (date.first == clause.subject || before.lower == "the") {
        written.text.erase(0, written.text.starts_with("on ") || written.text.starts_with("in ") ? 3 : 0);
    }
    written.has_space_before = words[date.first].has_space_before;
    const bool leads =
        date.first == 0 && date.end + (at(words, date.end).lower == "," ? 1 : 0) == clause.subject;
    // At the end, it could be read with a later part of the sentence.
    if (leads &&
        !any_is(clause.predicate(),
                tag::mark | tag::subordinator | tag::conjunction | tag::reports | tag::time) &&
        !std::ranges::contains(clause.predicate(), "for", &Word::lower)) {
        written.text[0] = words[0].is(tag::function_word) && written.text[0] == words[0].text[0]
                              ? words[0].lower[0]
                              : written.text[0];
        clause.replace(0, clause.subject, {});
        written.has_space_before = true;
        words.push_back(std::move(written));
        return;
    }
    written.text += leads && date.end == clause.subject ? "," : "";
    clause.replace(date.first, count, {&written, 1});
}

}  // namespace

Claim write_claim(Clause clause, std::string_view speaker) {
    Claim claim;
    name_speaker(clause, std::string(speaker));
    if (clause.date && !dates_only_an_aside(clause) && !dates_only_a_start(clause) &&
        !has_second_event(clause)) {
        claim.window = clause.date->expression.window;
        write_date(clause);
    }
    claim.text = write_words(clause.words);
    const Word& first = clause.words[0];
    const bool keeps_case = first.is(tag::code) || (first.is(tag::first_person) && speaker != unnamed_owner);
    if (!keeps_case && claim.text[0] >= 'a' && claim.text[0] <= 'z') {
        claim.text[0] = static_cast<char>(claim.text[0] - 'a' + 'A');
    }
    const bool ends_in_quote =
        clause.words.back().is(tag::quoted) && at(clause.words, clause.words.size() - 2).lower == ".";
    claim.text += ends_in_quote ? "" : ".";
    return claim;
}

}  // namespace recount::rules
