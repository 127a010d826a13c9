#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "domain/representation.hpp"
#include "skills/rules/phrase_table.hpp"

namespace recount::skills {

/// What a word or phrase does in a sentence. data/skill_words.txt lists and explains the groups.
enum class Tag : std::uint8_t {
    // clang-format off
    i, we, you, they, me, my, your, their, determiner, person,
    be, auxiliary, will, would, can, negation, asks, supposes, opens, joins, filler, later,
    to, means, about, purpose, apart,
    lesson, occasion, claim, role, skills_title, plans_title, introduces, abbreviation,
    // Verbs, whose forms are derived.
    makes, fixes, designs, reviews, teaches, presents, uses, practises, researches, studies, consumes,
    plans, likes, knows, begins, delegates, reports, inert,
    // Not in the file.
    base_form, s_form, past_form, participle, ing_form, comma, stop, ends, quote, possessive,
    // clang-format on
};

class Tags {
public:
    template <typename... T>
    [[nodiscard]] bool any(T... tags) const {
        return (bits_ & (bit(tags) | ...)) != 0;
    }
    /// Any from `first` to `last`, in the order of Tag.
    [[nodiscard]] bool any_from(Tag first, Tag last) const {
        return (bits_ & (2 * bit(last) - bit(first))) != 0;
    }
    void add(Tag tag) { bits_ |= bit(tag); }

    [[nodiscard]] bool is_verb() const { return any_from(Tag::base_form, Tag::ing_form); }
    [[nodiscard]] bool is_punctuation() const { return any_from(Tag::comma, Tag::quote); }
    [[nodiscard]] bool is_preposition() const { return any_from(Tag::to, Tag::apart); }
    [[nodiscard]] bool is_pronoun() const { return any_from(Tag::i, Tag::they); }
    [[nodiscard]] bool precedes_noun() const {
        return any_from(Tag::my, Tag::determiner) || any(Tag::possessive);
    }
    /// Not one of the small words that hold a sentence together.
    [[nodiscard]] bool is_content() const {
        return !any_from(Tag::i, Tag::determiner) && !any_from(Tag::be, Tag::apart) && !is_punctuation();
    }

private:
    static constexpr std::uint64_t bit(Tag tag) { return std::uint64_t{1} << static_cast<unsigned>(tag); }
    std::uint64_t bits_ = 0;
};

/// The longest phrase at its place, or else one word or punctuation mark.
struct Token {
    Span span;
    PhraseId phrase = 0;
    PhraseId base = 0;  ///< "throw" for "threw", "bowl" for "bowls", and otherwise `phrase`.
    Tags tags;
};

/// A trie of words, which holds English grammar and the taxonomy's phrases so that one pass finds both.
class Vocabulary {
public:
    /// With data/skill_words.txt.
    Vocabulary();
    [[nodiscard]] static std::string_view english();

    /// 0 if the text has no word.
    PhraseId add(std::string_view phrase);
    /// With its plural.
    PhraseId add_noun(std::string_view phrase);
    /// With the forms of its first word.
    PhraseId add_verb(std::string_view phrase, Tag tag = Tag::base_form);

    [[nodiscard]] std::size_t size() const { return phrases_.size(); }
    [[nodiscard]] Tags tags_of(PhraseId phrase) const { return phrases_[phrase].tags; }
    [[nodiscard]] std::vector<Token> read(std::string_view text, Span stretch) const;

private:
    struct Phrase {
        PhraseId base = 0;
        Tags tags;
        bool continues = false;
        bool is_whole = false;  ///< Not just the start of a longer one.
    };

    void add_group(std::string_view group, std::string_view phrase);
    PhraseId add_key(std::uint64_t key);
    [[nodiscard]] Token read_word(Span span, std::string_view key) const;
    void join_phrases(std::vector<Token>& tokens) const;

    std::vector<Phrase> phrases_;
    PhraseTable table_;
    std::unordered_map<std::string_view, std::vector<std::string_view>> irregular_;
};

}  // namespace recount::skills
