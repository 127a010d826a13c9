// Cuts sentences into clauses, and trims what only leads in or trails off.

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
    while (at(words, index).is(tag::hedge) || at(words, index).lower == "then") {
        ++index;
    }
    const Word& word = at(words, index);
    const Word& verb = at(words, skip_adverbs(words, index + 1));
    return (word.is(tag::subject) && verb.is(tag::auxiliary | tag::past | tag::verb | tag::verb_s)) ||
           ((word.is(tag::pointer) || word.lower == "here") && at(words, index + 1).is(tag::auxiliary)) ||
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
        return word.is(tag::mark) && starts_question(words, index + 1);
    }
    if (is_dash(words, index) || (word.lower == ":" && is_turn && left.has_verb)) {
        return is_turn ? !(left.has_verb && is_apposition(words, index + 1))
                       : left.has_verb && starts_clause(words, index + 1);
    }
    if (left.is_in_opening || (!left.has_verb && !left.is_small_talk)) {
        return false;
    }
    if (word.lower == ",") {
        return next.is(tag::conjunction)
                   ? next.lower != "or" && starts_clause(words, index + 2)
                   : is_turn && starts_clause(words, index + 1) && !left.has_subordinate;
    }
    return (word.lower == "and" || word.lower == "but") && left.has_verb && starts_clause(words, index + 1) &&
           !(left.has_subordinate && next.lower == "i") &&
           !(next.lower == "i" && words[index - 1].is(tag::person));
}

bool is_speakers_name(const Word& word, const Excerpt& excerpt) {
    return word.is(tag::capital) && word.text.size() > 1 &&
           std::ranges::any_of(excerpt.utterances, [&](const Utterance& utterance) {
               return utterance.speaker.starts_with(word.text);
           });
}

/// How many words at `index` only lead in.
std::size_t lead_in_size(Clause& clause, std::size_t index, const Scene& scene) {
    const Words words = clause.words;
    const auto is_set_off = [&](std::size_t end) {
        return end == words.size() || words[end].lower == "," || words[end].lower == ":" ||
               words[end].lower == "!";
    };
    if (words[index].is(tag::mark)) {
        return std::string_view(",:!.-").contains(words[index].lower) ? 1 : 0;
    }
    if (const std::size_t size = phrase_size(words, index, tag::greeting); size != 0) {
        clause.had_greeting = true;
        const Word& next = at(words, index + size);
        const bool names_listener = next.is(tag::name) || next.lower == "there" || next.lower == "all";
        return next.is(tag::preposition) ? 0 : size + (names_listener ? 1 : 0);
    }
    if (const std::size_t size = phrase_size(words, index, tag::lead_in);
        size != 0 && !words[index].is(tag::name)) {
        const bool is_degree =
            words[index].lower == "so" && at(words, index + 1).is(tag::feeling | tag::vague);
        const bool ends_in_that = size > 3 && at(words, index + size).lower == "that";
        return is_degree ? 0 : size + (ends_in_that ? 1 : 0);
    }
    if (const std::size_t size = phrase_size(words, index, tag::aside);
        size != 0 && is_set_off(index + size)) {
        return size;
    }
    const bool is_called = scene.utterance.is_turn && at(words, index + 1).lower == "," &&
                           is_speakers_name(words[index], scene.excerpt) &&
                           !at(words, index + 2).is(tag::name);
    return is_called ? 1 : 0;
}

void trim_end(Clause& clause, const Scene& scene) {
    std::vector<Word>& words = clause.words;
    while (!words.empty()) {
        const Word& last = words.back();
        const bool follows_comma = at(words, words.size() - 2).lower == ",";
        const bool is_loose_mark = last.is(tag::mark) && !last.is(tag::quoted | tag::bracketed) &&
                                   (std::string_view(",;!?.-—–…").contains(last.lower) ||
                                    last.lower.starts_with("..") || last.lower == "--");
        const bool is_chatter = phrase_size(words, words.size() - 1, tag::aside) == 1 &&
                                (follows_comma || phrase_size(words, words.size() - 1, tag::lead_in) == 1);
        if (!is_loose_mark && !is_chatter &&
            !(scene.utterance.is_turn && follows_comma && is_speakers_name(last, scene.excerpt) &&
              !at(words, words.size() - 3).is(tag::person))) {
            break;
        }
        words.pop_back();
    }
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

void trim_clause(Clause& clause, const Scene& scene) {
    std::size_t start = 0;
    while (start < clause.words.size()) {
        const std::size_t size = lead_in_size(clause, start, scene);
        if (size == 0) {
            break;
        }
        start += size;
    }
    clause.replace(0, std::min(start, clause.words.size()), {});
    trim_end(clause, scene);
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
