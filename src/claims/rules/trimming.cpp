// Takes off a clause what only leads in or trails off.

#include <algorithm>

#include "claims/rules/clause.hpp"

namespace recount::rules {
namespace {

bool is_speakers_name(const Word& word, const Excerpt& excerpt) {
    return word.is(tag::capital) && word.text.size() > 1 &&
           std::ranges::any_of(excerpt.utterances, [&](const Utterance& utterance) {
               return utterance.speaker.starts_with(word.text);
           });
}

bool calls_listener(Words words, std::size_t index, const Scene& scene) {
    return scene.utterance.is_turn && at(words, index + 1).lower == "," &&
           (is_speakers_name(words[index], scene.excerpt) ||
            (words[index].is(tag::name) && at(words, index + 2).is(tag::first_person))) &&
           !at(words, index + 2).is(tag::name);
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
    return calls_listener(words, index, scene) ? 1 : 0;
}

void trim_end(Clause& clause, const Scene& scene) {
    std::vector<Word>& words = clause.words;
    while (!words.empty()) {
        const Word& last = words.back();
        const Word& before = at(words, words.size() - 2);
        const bool follows_comma = before.lower == ",";
        const bool is_loose_mark = last.is(tag::mark) && !last.is(tag::quoted | tag::bracketed) &&
                                   (std::string_view(",;!?.-—–…").contains(last.lower) ||
                                    last.lower.starts_with("..") || last.lower == "--");
        const bool is_chatter = phrase_size(words, words.size() - 1, tag::aside) == 1 &&
                                (follows_comma || before.lower == "but" ||
                                 phrase_size(words, words.size() - 1, tag::lead_in) == 1);
        const bool is_called =
            scene.utterance.is_turn && is_speakers_name(last, scene.excerpt) &&
            (follows_comma ? !at(words, words.size() - 3).is(tag::person)
                           : before.is(tag::vague | tag::feeling) && !before.is(tag::verb));
        if (!is_loose_mark && !is_chatter && !is_called && last.lower != "but") {
            break;
        }
        words.pop_back();
    }
    for (std::size_t size = 3; size <= 5 && size < words.size(); ++size) {  // "since we last spoke"
        if (words[words.size() - size].is(tag::subordinator) &&
            phrase_size(words, words.size() - size, tag::lead_in) == size) {
            words.resize(words.size() - size);
            return;
        }
    }
}

}  // namespace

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

}  // namespace recount::rules
