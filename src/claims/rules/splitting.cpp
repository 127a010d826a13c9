// Cuts sentences into clauses.

#include <algorithm>

#include "claims/rules/clause.hpp"

namespace recount::rules {
namespace {

bool is_dash(Words words, std::size_t index) {
    const Word& word = words[index];
    const Word& after = at(words, index + 1);
    const bool is_range = at(words, index - 1).is(tag::number) && after.is(tag::number | tag::name);
    return !is_range &&
           (word.lower == "—" || word.lower == "--" || word.lower == "…" || word.lower.starts_with("..") ||
            ((word.lower == "-" || word.lower == "–") && after.has_space_before));
}

bool is_stop(Words words, std::size_t index) {
    const Word& before = at(words, index - 1);
    const bool is_abbreviated =
        before.is(tag::abbreviation) || before.lower.size() == 1 || before.lower.contains('.');
    const std::string_view mark = words[index].lower;
    return at(words, index + 1).has_space_before &&
           (mark == ";" || mark == "?" || (mark == "!" && !before.is(tag::name)) ||
            (mark == "." && !is_abbreviated));
}

bool starts_question(Words words, std::size_t index) {
    const Word& next = at(words, index + 1);
    return (at(words, index).is(tag::auxiliary) && next.is(tag::subject)) ||
           (at(words, index).is(tag::asks) && (next.is(tag::auxiliary) || next.lower == "about") &&
            words.back().lower == "?");
}

bool starts_clause(Words words, std::size_t index) {
    while (at(words, index).is(tag::hedge | tag::deictic) || at(words, index).lower == "then") {
        const bool takes_noun = words[index].lower == "last" || words[index].lower == "next";
        if (words[index].is(tag::pointer)) {
            break;
        }
        index += takes_noun ? 2 : 1;
    }
    const Word& word = at(words, index);
    const Word& verb = at(words, skip_adverbs(words, index + 1));
    return (word.is(tag::subject) && verb.is(tag::auxiliary | tag::past | tag::verb | tag::verb_s)) ||
           (word.lower == "my" && at(words, index + 2).is(tag::past | tag::auxiliary)) ||
           (word.lower == "the" && at(words, index + 2).is(tag::be) &&
            at(words, skip_adverbs(words, index + 3)).is(tag::feeling)) ||
           ((word.is(tag::pointer) || word.lower == "here") && at(words, index + 1).is(tag::auxiliary)) ||
           (word.is(tag::adverb) && verb.is(tag::feeling) && at(words, index + 2).is(tag::mark)) ||
           phrase_size(words, index, tag::pleasantry | tag::greeting) != 0 || word.lower == "let" ||
           starts_question(words, index);
}

/// What the words of a clause so far say about where it may be cut.
struct Progress {
    bool has_verb = false;
    bool is_in_opening = false;  ///< In a "When ...," that the main clause has yet to follow.
    bool has_subordinate = false;
    bool is_reported = false;
    bool is_small_talk = false;

    void read(Words words, std::size_t index, bool is_first) {
        const Word& word = words[index];
        is_in_opening = is_in_opening || (!has_verb && word.is(tag::subordinator) && !word.is(tag::pointer) &&
                                          (is_first || words[index - 1].is(tag::mark | tag::conjunction)));
        is_small_talk =
            is_small_talk || (!has_verb && phrase_size(words, index, tag::pleasantry | tag::greeting) != 0);
        has_subordinate = has_subordinate || (has_verb && word.is(tag::subordinator));
        is_reported = is_reported || word.is(tag::reports) || word.lower == "if" || word.lower == "unless";
        has_verb = has_verb || (!is_in_opening && is_finite_verb(words, index));
        is_in_opening = is_in_opening && word.lower != ",";
    }
};

/// Whether what follows a dash or colon only names what came before, as in "a new pet - a turtle".
bool is_apposition(Words words, std::size_t index) {
    for (std::size_t next = index; next < words.size() && !is_dash(words, next); ++next) {
        if (words[next].is(tag::listener | tag::subject | tag::feeling) || is_finite_verb(words, next)) {
            return false;
        }
    }
    return at(words, index).is(tag::determiner | tag::capital | tag::number | tag::quoted) &&
           words.back().lower != "?";
}

/// At a comma, "and" or "but".
bool cuts_at_link(Words words, std::size_t index, const Progress& left, bool is_turn) {
    const Word& word = words[index];
    const Word& next = at(words, index + 1);
    // In "Ana lives in Oslo, I think", the end puts the start in doubt.
    const std::size_t verb = index + 2;
    const bool is_hedge = word.lower == "," && at(words, verb).is(tag::reports) &&
                          (verb + 1 == words.size() || at(words, verb + 1).is(tag::mark));
    if (is_hedge || left.is_in_opening || (!left.has_verb && !left.is_small_talk)) {
        return false;
    }
    if (word.lower == ",") {
        return next.is(tag::conjunction)
                   ? next.lower != "or" && starts_clause(words, index + 2)
                   : is_turn && starts_clause(words, index + 1) && !left.has_subordinate;
    }
    return (word.lower == "and" || word.lower == "but") && left.has_verb && starts_clause(words, index + 1) &&
           !(left.has_subordinate && next.is(tag::singular)) &&
           !(next.is(tag::singular) && words[index - 1].is(tag::person));
}

bool cuts_at(Words words, std::size_t index, const Progress& left, bool is_turn) {
    const Word& word = words[index];
    const Word& next = at(words, index + 1);
    if (word.is(tag::quoted | tag::bracketed) || !word.is(tag::mark | tag::conjunction)) {
        return false;
    }
    if (is_stop(words, index)) {
        return word.lower != ";" ||
               (left.has_verb && !left.is_reported && (is_turn || starts_clause(words, index + 1)));
    }
    if (left.is_reported) {
        const bool speaks_anew = is_turn && is_dash(words, index) && next.is(tag::first_person) &&
                                 !any_is(words.first(index), tag::hypothetical);
        return speaks_anew || (word.is(tag::mark) && starts_question(words, index + 1));
    }
    if (is_dash(words, index) ||
        (word.lower == ":" && is_turn && left.has_verb && !words[index - 1].is(tag::name))) {
        return is_turn ? !(left.has_verb && is_apposition(words, index + 1))
                       : left.has_verb && starts_clause(words, index + 1);
    }
    return cuts_at_link(words, index, left, is_turn);
}

}  // namespace

std::vector<Clause> split_clauses(std::vector<Word> sentence, bool is_turn) {
    std::vector<std::size_t> ends;
    Progress left;
    for (std::size_t index = 0; index + 1 < sentence.size(); ++index) {
        if (cuts_at(sentence, index, left, is_turn)) {
            ends.push_back(sentence[index].is(tag::mark) ? index + 1 : index);
            left = {};
        } else {
            left.read(sentence, index, index == (ends.empty() ? 0 : ends.back()));
        }
    }
    ends.push_back(sentence.size());

    const bool is_closed =
        std::ranges::any_of(Words(sentence).last(std::min<std::size_t>(2, sentence.size())),
                            [](const Word& word) { return word.lower == "." || word.lower == "!"; });
    std::vector<Clause> clauses;
    std::size_t start = 0;
    for (const std::size_t end : ends) {
        if (start < end) {
            Clause clause{.span = {.start = sentence[start].span.start, .end = sentence[end - 1].span.end},
                          .is_closed = is_closed,
                          .opens_sentence = start == 0 || std::string_view(".!?").contains(
                                                              clauses.back().words.back().lower)};
            clause.words.assign(std::make_move_iterator(sentence.begin() + start),
                                std::make_move_iterator(sentence.begin() + end));
            clause.is_question = std::ranges::any_of(clause.words, [](const Word& word) {
                return word.lower == "?" && !word.is(tag::quoted | tag::bracketed);
            });
            clauses.push_back(std::move(clause));
        }
        start = end;
    }
    return clauses;
}

void Clause::replace(std::size_t first, std::size_t count, Words others) {
    words.insert(words.erase(words.begin() + first, words.begin() + first + count), others.begin(),
                 others.end());
    const auto move = [&](std::size_t& position) {
        position = position >= first + count && position > 0 ? position + others.size() - count : position;
    };
    move(subject);
    move(verb);
    if (date && date->first >= first + count) {
        date->first += others.size() - count;
        date->end += others.size() - count;
    }
}

}  // namespace recount::rules
