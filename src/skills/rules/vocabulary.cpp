#include "skills/rules/vocabulary.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/word_lists.hpp"
#include "skills/rules/words.hpp"

namespace recount::skills {
namespace {

constexpr unsigned char english_file[] = {
#embed "data/skill_words.txt"
};

// In the order of Tag.
constexpr std::string_view group_names =
    "i we you they me my your their determiner person "
    "be auxiliary will would can negation asks supposes opens joins filler later "
    "to means about purpose apart "
    "lesson occasion claim role skills_title plans_title introduces abbreviation "
    "makes fixes designs reviews teaches presents uses practises researches studies consumes "
    "plans likes knows begins delegates reports inert";

constexpr auto punctuation = std::to_array<std::pair<Tag, std::string_view>>({
    {Tag::comma, ", : ( ) / &"},
    {Tag::stop, "; - — – | …"},
    {Tag::ends, ". ! ?"},
    {Tag::quote, "\" “ ”"},
});

bool is_vowel(char c) {
    return std::string_view("aeiou").contains(c);
}

bool ends_in_consonant_y(std::string_view word) {
    return word.size() > 2 && word.back() == 'y' && !is_vowel(word[word.size() - 2]);
}

std::string with_s(std::string word) {
    if (ends_in_consonant_y(word)) {
        return word.replace(word.size() - 1, 1, "ies");
    }
    const bool hisses =
        word.ends_with('s') || word.ends_with('x') || word.ends_with("ch") || word.ends_with("sh");
    return word + (hisses ? "es" : "s");
}

/// What "ed" and "ing" are put after. Spelling does not tell "debugged" from "edited", so both are given.
std::vector<std::string> stems_of(const std::string& verb) {
    const std::size_t size = verb.size();
    if (verb.ends_with('e') && !verb.ends_with("ee")) {
        return {verb.substr(0, size - 1)};
    }
    if (size < 3 || !std::string_view("bdglmnprt").contains(verb.back()) || !is_vowel(verb[size - 2]) ||
        is_vowel(verb[size - 3])) {
        return {verb};
    }
    const std::string doubled = verb + verb.back();
    return std::ranges::count_if(verb, is_vowel) == 1 ? std::vector{doubled} : std::vector{verb, doubled};
}

}  // namespace

std::string_view Vocabulary::english() {
    return as_text(english_file);
}

Vocabulary::Vocabulary() : phrases_(1) {
    constexpr std::size_t expected_phrases = 16'000;
    phrases_.reserve(expected_phrases);

    for (const auto& [tag, marks] : punctuation) {
        for (const std::string_view mark : split(marks, ' ')) {
            phrases_[add(mark)].tags.add(tag);
        }
    }
    for (const std::string_view line : split(english(), '\n')) {
        if (const std::size_t colon = line.find(':'); !line.empty() && !line.starts_with('#')) {
            for (const std::string_view phrase : split(line.substr(colon + 1), ',')) {
                add_group(line.substr(0, colon), trim(phrase));
            }
        }
    }
}

void Vocabulary::add_group(std::string_view group, std::string_view phrase) {
    static const std::vector<std::string_view> names = split(group_names, ' ');
    if (group == "irregular") {
        irregular_.emplace(phrase.substr(0, phrase.find(' ')), split(phrase, ' '));
        return;
    }
    const auto tag = static_cast<Tag>(std::ranges::find(names, group) - names.begin());
    if (tag > Tag::inert) {
        fail(ErrorCode::usage, "data/skill_words.txt has an unknown group: " + std::string(group));
    }
    if (tag >= Tag::makes) {
        add_verb(phrase, tag);
        return;
    }
    phrases_[add(phrase)].tags.add(tag);
    if (tag == Tag::person || tag == Tag::lesson || tag == Tag::occasion) {
        phrases_[add(with_s(std::string(phrase)))].tags.add(tag);
    }
}

PhraseId Vocabulary::add_key(std::uint64_t key) {
    PhraseId id = table_.find(key);
    if (id == 0) {
        id = static_cast<PhraseId>(phrases_.size());
        phrases_.push_back({.base = id});
        table_.insert(key, id);
    }
    return id;
}

PhraseId Vocabulary::add(std::string_view phrase) {
    PhraseId whole = 0;
    std::string key;
    std::size_t offset = 0;
    for (Span span = next_word(phrase, offset); span.size() != 0; span = next_word(phrase, offset)) {
        write_key(span.of(phrase), key);
        const PhraseId word = add_key(PhraseTable::key_of(key));
        if (whole == 0) {
            whole = word;
            continue;
        }
        phrases_[whole].continues = true;
        whole = add_key(PhraseTable::key_of(whole, word));
    }
    phrases_[whole].is_whole = true;
    return whole;
}

PhraseId Vocabulary::add_noun(std::string_view phrase) {
    const PhraseId singular = add(phrase);
    if (singular != 0) {
        phrases_[add(with_s(std::string(phrase)))].base = singular;
    }
    return singular;
}

PhraseId Vocabulary::add_verb(std::string_view phrase, Tag tag) {
    const PhraseId base = add(phrase);
    if (base == 0 || phrases_[base].tags.any(tag)) {
        return base;
    }
    const std::string verb(phrase.substr(0, phrase.find(' ')));
    const std::string rest(phrase.substr(verb.size()));
    const auto add_form = [&](const std::string& form, Tag kind) {
        Phrase& added = phrases_[add(form + rest)];
        added.base = base;
        added.tags.add(kind);
        added.tags.add(tag == Tag::base_form ? kind : tag);
    };
    add_form(verb, Tag::base_form);
    add_form(verb.ends_with('o') ? verb + "es" : with_s(verb), Tag::s_form);
    const auto irregular = irregular_.find(verb);
    for (const std::string& stem : stems_of(verb)) {
        add_form(stem + "ing", Tag::ing_form);
        if (irregular == irregular_.end()) {
            add_form(ends_in_consonant_y(verb) ? stem.substr(0, stem.size() - 1) + "ied" : stem + "ed",
                     Tag::past_form);
        }
    }
    if (irregular != irregular_.end()) {
        add_form(std::string(irregular->second[1]), Tag::past_form);
        add_form(std::string(irregular->second.back()), Tag::participle);
    }
    return base;
}

Token Vocabulary::read_word(Span span, std::string_view key) const {
    Token token{.span = span, .phrase = table_.find(PhraseTable::key_of(key))};
    if (token.phrase != 0) {
        token.base = phrases_[token.phrase].base;
        token.tags = phrases_[token.phrase].tags;
    }
    if (key.ends_with("'s") && token.tags.is_content()) {
        token.tags.add(Tag::possessive);
    } else if (token.phrase == 0 && key.size() > 5 && key.ends_with("ly")) {
        token.tags.add(Tag::filler);
    }
    if (key.size() > 4 && key.ends_with("ed") && !key.ends_with("eed") && token.tags.is_content()) {
        token.tags.add(Tag::past_form);
    }
    return token;
}

void Vocabulary::join_phrases(std::vector<Token>& tokens) const {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        Token token = tokens[i];
        PhraseId phrase = token.phrase;
        for (std::size_t next = i + 1; next < tokens.size() && phrases_[phrase].continues; ++next) {
            phrase = table_.find(PhraseTable::key_of(phrase, tokens[next].phrase));
            if (const Phrase& longer = phrases_[phrase]; longer.is_whole) {
                token = {{token.span.start, tokens[next].span.end}, phrase, longer.base, longer.tags};
                i = next;
            }
        }
        tokens[kept++] = token;
    }
    tokens.resize(kept);
}

std::vector<Token> Vocabulary::read(std::string_view text, Span stretch) const {
    text = text.substr(0, stretch.end);
    std::vector<Token> tokens;
    tokens.reserve(stretch.size() / 4);
    std::string key;
    std::size_t offset = stretch.start;
    for (Span span = next_word(text, offset); span.size() != 0; span = next_word(text, offset)) {
        write_key(span.of(text), key);
        tokens.push_back(read_word(span, key));
    }
    join_phrases(tokens);
    return tokens;
}

}  // namespace recount::skills
