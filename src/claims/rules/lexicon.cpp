#include "claims/rules/lexicon.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "base/text.hpp"
#include "base/word_lists.hpp"

namespace recount::rules {

struct Entry {
    struct Phrase {
        Tags group = 0;
        std::vector<std::string_view> words;
    };

    Tags tags = 0;
    std::string_view agreeing;
    std::string_view spelled;
    std::vector<Phrase> phrases;  ///< That start with this word.
};

namespace {

constexpr unsigned char claim_words[] = {
#embed "data/claim_words.txt"
};

// In the order of their bits.
constexpr auto group_names = std::to_array<std::string_view>(
    {"singular",   "plural",     "listener",     "he_she",   "it",          "they",         "subject",
     "possessive", "determiner", "pointer",      "anaphor",  "preposition", "conjunction",  "subordinator",
     "asks",       "auxiliary",  "be",           "modal",    "future",      "hypothetical", "obliges",
     "reports",    "hedge",      "adverb",       "negation", "lead_in",     "aside",        "greeting",
     "pleasantry", "presents",   "abbreviation", "deictic",  "feeling",     "vague",        "light",
     "relation",   "person",     "introduces",   "musing",   "described",   "foreign",      "past",
     "timeless",   "verb",       "noun_verb",    "not_verb"});
static_assert(Tags{1} << (group_names.size() - 1) == tag::not_verb);

constexpr Tags phrase_groups = tag::lead_in | tag::aside | tag::greeting | tag::pleasantry | tag::presents;

using Lexicon = std::unordered_map<std::string, Entry>;

bool ends_in_consonant_y(std::string_view verb) {
    return verb.size() > 1 && verb.back() == 'y' &&
           !std::string_view("aeiou").contains(verb[verb.size() - 2]);
}

std::string with_s(std::string verb) {
    if (ends_in_consonant_y(verb)) {
        return verb.replace(verb.size() - 1, 1, "ies");
    }
    const bool hisses = verb.ends_with('s') || verb.ends_with('x') || verb.ends_with('z') ||
                        verb.ends_with("ch") || verb.ends_with("sh") || verb.ends_with("go") ||
                        verb.ends_with("do");
    return verb + (hisses ? "es" : "s");
}

std::string with_ed(std::string verb) {
    if (ends_in_consonant_y(verb)) {
        return verb.replace(verb.size() - 1, 1, "ied");
    }
    return verb + (verb.ends_with('e') ? "d" : "ed");
}

void add_word(Lexicon& lexicon, const std::string& word, Tags group) {
    lexicon[word].tags |= group == tag::noun_verb ? group | tag::verb : group;
    if ((group & (tag::verb | tag::noun_verb)) != 0 && word != "be") {
        lexicon[with_s(word)].tags |= tag::verb_s | (group & tag::noun_verb);
    } else if (group == tag::relation) {
        lexicon[with_s(word)].tags |= group;
        lexicon[with_ed(word)].tags |= group;
    }
}

Lexicon read_lexicon() {
    Lexicon lexicon;
    for (const std::string_view line : split(as_text(claim_words), '\n')) {
        for (const auto& [phrase, group] : read_word_lists(line)) {
            const std::vector<std::string_view> words = split(phrase, ' ');
            const std::string first(words[0]);
            const Tags bit = Tags{1} << (std::ranges::find(group_names, group) - group_names.begin());
            if (const std::size_t space = group.find(' '); space != std::string_view::npos) {
                Entry& entry = lexicon[first];
                (group.starts_with("agrees") ? entry.agreeing : entry.spelled) = group.substr(space + 1);
            } else if ((bit & phrase_groups) != 0) {
                lexicon[first].phrases.push_back({.group = bit, .words = words});
            } else {
                add_word(lexicon, first, bit);
            }
        }
    }
    return lexicon;
}

Tags tags_by_ending(std::string_view word) {
    if (word.size() > 3 && word.ends_with("ed") && !word.contains('-')) {
        return tag::past;
    }
    if (word.size() > 4 && (word.ends_with("ing") || word.ends_with("in'"))) {
        return tag::verb_ing;
    }
    return word.size() > 4 && word.ends_with("ly") ? tag::adverb : 0;
}

}  // namespace

const Word& at(Words words, std::size_t index) {
    static const Word none;
    return index < words.size() ? words[index] : none;
}

bool any_is(Words words, Tags any) {
    return std::ranges::any_of(words, [&](const Word& word) { return word.is(any); });
}

void look_up(Word& word) {
    static const Lexicon lexicon = read_lexicon();
    if (const auto found = lexicon.find(word.lower); found != lexicon.end()) {
        word.entry = &found->second;
        word.tags |= word.entry->tags;
        word.text = word.entry->spelled.empty() ? word.text : std::string(word.entry->spelled);
    }
    if (!word.is(tag::verb | tag::not_verb)) {
        word.tags |= tags_by_ending(word.lower);
    }
}

std::size_t phrase_size(Words words, std::size_t index, Tags group) {
    std::size_t longest = 0;
    if (const Entry* entry = at(words, index).entry) {
        for (const Entry::Phrase& phrase : entry->phrases) {
            const std::size_t size = phrase.words.size();
            if ((phrase.group & group) != 0 && size > longest && size <= words.size() - index &&
                std::ranges::equal(phrase.words, words.subspan(index, size), {}, {}, &Word::lower)) {
                longest = size;
            }
        }
    }
    return longest;
}

std::string agreeing(const Word& verb) {
    if (verb.entry != nullptr && !verb.entry->agreeing.empty()) {
        return std::string(verb.entry->agreeing);
    }
    return verb.is(tag::auxiliary | tag::past | tag::verb_s | tag::verb_ing | tag::future) &&
                   !verb.is(tag::verb)
               ? verb.text
               : with_s(verb.lower);
}

}  // namespace recount::rules
