// Finds a clause's subject and verb.

#include <algorithm>
#include <utility>

#include "claims/rules/clause.hpp"
#include "claims/rules/words.hpp"

namespace recount::rules {
namespace {

constexpr std::size_t max_subject_words = 16;

/// Where the subject starts, after a phrase such as "After the war," or "Born in Oslo,"; `index` if there is
/// none.
std::size_t skip_opening(Words words, std::size_t index) {
    const Word& first = at(words, index);
    const bool is_participle = first.is(tag::past | tag::verb_ing) && !first.is(tag::auxiliary);
    if (!is_participle && (!first.is(tag::preposition | tag::subordinator) || first.is(tag::pointer))) {
        return index;
    }
    const bool has_own_verb = first.is(tag::subordinator);
    for (std::size_t next = index + 1; next < words.size(); ++next) {
        const Word& word = words[next];
        if (word.is(tag::bracketed | tag::quoted)) {
            continue;
        }
        if (words[next - 1].lower == "," &&
            word.is(tag::subject | tag::determiner | tag::name | tag::pointer) &&
            !(word.is(tag::name) && at(words, next + 1).lower == ",")) {
            return next;
        }
        if (!has_own_verb && !is_participle && word.is(tag::subject)) {
            return next;
        }
        if (!has_own_verb && word.is(tag::auxiliary)) {
            break;
        }
    }
    return index;
}

std::size_t find_subject(Words words) {
    std::size_t index = 0;
    for (std::size_t last = words.size(); index != last;) {
        last = index;
        while (at(words, index).is(tag::time | tag::hedge) || at(words, index).lower == "," ||
               (at(words, index).is(tag::adverb) && at(words, index + 1).is(tag::time | tag::subject))) {
            ++index;
        }
        if (at(words, index - 1).lower == "'s") {
            return last;  // "Tomorrow's opening"
        }
        index = skip_opening(words, index);
    }
    return index;
}

/// The words that a turn leaves out before "Went hiking", "Been painting" or "Flying to Oslo tomorrow".
std::vector<std::string_view> omitted_words(const Clause& clause) {
    const Words words = clause.words;
    const std::size_t index = skip_adverbs(words, clause.subject);
    const Word& verb = at(words, index);
    const Word& next = at(words, index + 1);
    if ((verb.is(tag::feeling) && !next.is(tag::preposition)) ||
        phrase_size(words, index, tag::pleasantry) != 0) {
        return {};
    }
    if (verb.lower == "was" && clause.date && !next.is(tag::subject | tag::determiner) &&
        any_is(words, tag::singular)) {
        return {"I"};
    }
    if (verb.lower == "been") {
        return at(words, skip_adverbs(words, index + 1)).is(tag::verb_ing)
                   ? std::vector<std::string_view>{"I", "have"}
                   : std::vector<std::string_view>{};
    }
    const auto later = words.subspan(std::min(index + 1, words.size()));
    const auto first_clause = std::ranges::find_if(later, [](const Word& word) {
        return word.is(tag::subordinator | tag::conjunction | tag::subject | tag::mark);
    });
    const bool has_other_verb =
        any_is({later.begin(), first_clause}, tag::auxiliary | tag::verb_s) &&
        std::ranges::any_of(later.begin(), first_clause, [&](const Word& word) {
            return is_finite_verb(words, static_cast<std::size_t>(&word - words.data()));
        });
    if (has_other_verb || next.lower == "by" || next.lower == "me" || next.lower == "us" ||
        next.lower == "like") {
        return {};
    }
    if (verb.is(tag::past) && (!verb.is(tag::auxiliary) || verb.lower == "had") && !verb.is(tag::be) &&
        (!verb.is(tag::feeling) || verb.is(tag::relation)) &&
        !(verb.lower == "turned" && next.lower == "out")) {
        return {"I"};
    }
    if ((verb.is(tag::verb_ing) || verb.lower == "gonna") && clause.date && !any_is(later, tag::past)) {
        return {"I", "am"};
    }
    return {};
}

void put_in(Clause& clause, std::size_t count, const std::vector<std::string_view>& texts) {
    std::vector<Word> added;
    for (const std::string_view text : texts) {
        look_up(added.emplace_back(make_word(std::string(text))));
    }
    const std::size_t subject = clause.subject;
    if (Word& first = clause.words[subject]; count == 0) {
        first.text = first.lower == "gonna" ? first.text : first.lower;
        first.has_space_before = true;
    }
    clause.replace(subject, count, added);
    clause.subject = subject;
}

std::size_t find_verb(Words words, std::size_t subject) {
    if (at(words, subject).is(tag::subject)) {
        const std::size_t verb = skip_adverbs(words, subject + 1);
        if (!at(words, verb).is(tag::mark | tag::conjunction | tag::name | tag::determiner | tag::number)) {
            return verb;
        }
    }
    std::size_t counted = 0;
    bool is_in_relative = false;
    for (std::size_t index = subject + 1; index < words.size() && counted < max_subject_words; ++index) {
        const Word& word = words[index];
        counted += word.is(tag::bracketed | tag::name | tag::mark) ? 0 : 1;
        if (!word.is(tag::bracketed | tag::quoted) && is_finite_verb(words, index) &&
            !std::exchange(is_in_relative, false)) {
            return index;
        }
        is_in_relative =
            is_in_relative || (!word.is(tag::bracketed) && (word.lower == "who" || word.lower == "which"));
    }
    return words.size();
}

/// Not as in "a cat named Tom" or "the tool, used to".
bool is_finite_past(Words words, std::size_t index) {
    const Word& word = words[index];
    const Word& before = at(words, index - 1);
    const Word& after = at(words, index + 1);
    const bool is_naming =
        (word.lower == "named" || word.lower == "called") && after.is(tag::name | tag::quoted);
    const bool is_participle = before.lower == "," && after.is(tag::preposition) &&
                               (any_is(words.subspan(index), tag::auxiliary) ||
                                std::ranges::count(words.first(index), ",", &Word::lower) == 1);
    const bool has_agent = after.lower == "by" && !at(words, index + 2).is(tag::number);
    return !is_naming && !has_agent && word.lower != "known" && !is_participle;
}

Subject kind_of(Words subject) {
    const Word& first = subject[0];
    const bool is_with_speaker =
        subject.back().lower == "i" && at(subject, subject.size() - 2).lower == "and";
    if (first.is(tag::quoted | tag::code)) {
        return Subject::named;
    }
    if (first.lower == "i" || first.lower == "me" || is_with_speaker) {
        return Subject::speaker;
    }
    if (first.is(tag::first_person)) {
        return first.is(tag::possessive) ? Subject::owned : Subject::group;
    }
    if (first.is(tag::third_person | tag::pointer | tag::listener) || first.lower == "there" ||
        first.lower == "here") {
        return Subject::pronoun;
    }
    if (first.is(tag::name) || (first.lower == "the" && any_is(subject, tag::name | tag::code))) {
        return Subject::named;
    }
    return first.lower == "the" ? Subject::definite : Subject::other;
}

/// "This pie" and "that trip" point at what only the listener sees. With a date, "a pie" says enough.
void replace_pointers(Clause& clause) {
    if (any_is(clause.words, tag::negation) ||
        std::ranges::any_of(clause.words, [](const Word& word) { return word.lower.ends_with("n't"); })) {
        return;
    }
    for (std::size_t index = clause.subject; index + 1 < clause.words.size(); ++index) {
        Word& word = clause.words[index];
        const Word& next = clause.words[index + 1];
        const bool may_link =
            word.lower == "that" && index > clause.subject && !clause.words[index - 1].is(tag::preposition) &&
            (index != clause.verb + 1 || clause.words[clause.verb].is(tag::reports | tag::musing));
        if (!word.is(tag::pointer) || word.is(tag::time | tag::quoted) || may_link ||
            (next.is(tag::function_word | tag::mark | tag::time) && next.lower != "super") ||
            index + 1 == clause.verb) {
            continue;
        }
        const std::string article = std::string_view("aeiou").contains(next.lower[0]) ? "an" : "a";
        const std::string indefinite = word.lower.ends_with('e') || next.lower == "stuff" ? "some" : article;
        const bool is_definite = index == clause.subject || clause.words[index - 1].lower == "all";
        word = make_word(is_definite ? "the" : indefinite, tag::determiner);
        clause.kind =
            index == clause.subject && clause.kind == Subject::pronoun ? Subject::definite : clause.kind;
    }
}

void read_dated_turn(Clause& clause) {
    replace_pointers(clause);
    // "Today is my birthday", "It is my birthday tomorrow" and "Today was my last day".
    const std::size_t verb = clause.subject + (clause.words[clause.subject].lower == "it" ? 1 : 0);
    const bool is_day = at(clause.words, verb).lower == "was" && at(clause.words, verb + 3).lower == "day";
    if ((at(clause.words, verb).lower == "is" || is_day) && at(clause.words, verb + 1).lower == "my" &&
        verb > 0) {
        clause.subject = verb > clause.subject ? clause.subject : 0;
        clause.verb = verb;
        clause.kind = Subject::owned;
    }
}

}  // namespace

std::size_t skip_adverbs(Words words, std::size_t index) {
    while ((at(words, index).is(tag::adverb | tag::hedge) && !words[index].is(tag::dated)) ||
           (at(words, index).lower == "no" && at(words, index + 1).lower == "longer")) {
        ++index;
    }
    return index;
}

bool is_finite_verb(Words words, std::size_t index) {
    const Word& word = words[index];
    const Word& before = at(words, index - 1);
    if (word.is(tag::time) || before.lower == "to") {
        return false;
    }
    if (word.is(tag::auxiliary)) {
        return !before.is(tag::determiner) || before.is(tag::adverb);
    }
    if ((before.is(tag::determiner | tag::preposition) && !before.is(tag::adverb)) || before.lower == "'s") {
        return false;
    }
    const Word& after = at(words, index + 1);
    if (word.is(tag::past)) {
        return is_finite_past(words, index);
    }
    if (word.is(tag::noun_verb) &&
        (after.is(tag::auxiliary) || after.lower == "of" || before.is(tag::conjunction))) {
        return before.is(tag::subject);
    }
    if (word.is(tag::verb_s)) {
        return index > 0 &&
               (!word.is(tag::noun_verb) || (!after.is(tag::past | tag::mark) && !after.lower.empty()));
    }
    const bool follows_two_names =
        word.is(tag::relation) && before.is(tag::name) &&
        (at(words, index - 2).lower == "and" ||
         (at(words, index - 2).is(tag::name) && at(words, index - 3).lower == "and"));
    const bool follows_plural =
        follows_two_names || (before.lower.ends_with('s') && !before.is(tag::function_word));
    return word.is(tag::verb | tag::timeless) && (before.is(tag::subject | tag::adverb) || follows_plural ||
                                                  (word.is(tag::timeless) && before.is(tag::name)));
}

void read_shape(Clause& clause, const Scene& scene) {
    clause.subject = find_subject(clause.words);
    if (clause.subject >= clause.words.size()) {
        clause.subject = clause.verb = clause.words.size();
        return;
    }
    if (scene.utterance.is_turn && !clause.is_question) {
        const std::size_t size = phrase_size(clause.words, clause.subject, tag::presents);
        if (size != 0 &&
            !at(clause.words, clause.subject + size).is(tag::preposition | tag::subordinator | tag::future)) {
            put_in(clause, size, {"I", "shared"});
        } else if (const auto omitted = omitted_words(clause);
                   (clause.opens_sentence || clause.date) && !omitted.empty()) {
            put_in(clause, 0, omitted);
        }
    }
    clause.verb = find_verb(clause.words, clause.subject);
    if (clause.verb < clause.words.size()) {
        clause.kind = kind_of(clause.subject_words());
    }
    if (scene.utterance.is_turn && clause.date) {
        read_dated_turn(clause);
    }
}

}  // namespace recount::rules
