#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "domain/assertion.hpp"

namespace recount::patterns {

/// The number of a word that some pattern has; 0 for any other.
using WordId = std::uint32_t;

class WordSet {
public:
    void add(WordId word) {
        blocks_.resize(std::max<std::size_t>(blocks_.size(), (word / 64) + 1));
        blocks_[word / 64] |= 1ULL << (word % 64);
    }
    void add(const WordSet& other) {
        blocks_.resize(std::max(blocks_.size(), other.blocks_.size()));
        std::ranges::transform(other.blocks_, blocks_, blocks_.begin(), std::bit_or());
    }
    [[nodiscard]] bool has(WordId word) const {
        return word / 64 < blocks_.size() && ((blocks_[word / 64] >> (word % 64)) & 1U) != 0;
    }
    [[nodiscard]] bool empty() const { return blocks_.empty(); }

private:
    std::vector<std::uint64_t> blocks_;
};

enum class Slot : std::uint8_t { subject, object, value };

constexpr auto names_of(Slot /*unused*/) {
    return std::to_array<std::string_view>({"subject", "object", "value"});
}

/// What a pattern can ask for that no list could spell out. docs/predicates.md explains each.
enum class Class : std::uint8_t {
    name,
    speaker,
    full_name,
    self,
    word,
    number,
    email,
    phone,
    date,
    change,
    end,
    any
};

constexpr auto names_of(Class /*unused*/) {
    return std::to_array<std::string_view>({"name", "speaker", "full_name", "self", "word", "number", "email",
                                            "phone", "date", "change", "end", "any"});
}

/// The lists that the code reads, which data/pattern_words.txt explains.
enum class Known : std::uint8_t {
    filler,
    doubt,
    report,
    unreal,
    former,
    alias,
    particle,
    rank,
    role,
    body,
    given,
    no_name,
    idle,
    unclear,
};

constexpr auto names_of(Known /*unused*/) {
    return std::to_array<std::string_view>({"filler", "doubt", "report", "unreal", "former", "alias",
                                            "particle", "rank", "role", "body", "given", "no_name", "idle",
                                            "unclear"});
}

struct Element {
    enum class Kind : std::uint8_t {
        word,
        list,
        of_class,
        name_in,      ///< The next token is a name of the list's kind. It is not consumed.
        not_name_in,  ///< The opposite.
        not_before,   ///< The list does not match here.
        describing,   ///< `*`
        gap,          ///< `...`
        open,         ///< Starts a slot.
        close,
    };

    Kind kind = Kind::word;
    std::uint32_t index = 0;  ///< Of the word, list, class or slot.
    bool is_optional = false;
    bool repeats = false;
};

using Sequence = std::vector<Element>;

/// Alternatives: a named list, or what a pair of brackets holds.
struct List {
    /// What follows the first word of those that start with one, the longest first.
    std::unordered_map<WordId, std::vector<Sequence>> by_word;
    WordSet names;  ///< Those written with a capital. Each counts as one word.
    std::vector<Sequence> others;

    WordSet members;          ///< Those of one word, with those of the lists in it.
    std::set<Class> classes;  ///< Likewise.
    WordSet starts;           ///< All that a match can start with; empty where that is not just words.
};

struct Pattern {
    std::string predicate;
    std::optional<Aspect> aspect;  ///< Without one, the verb's form decides.
    std::string phrase;            ///< Of an observation, with "{value}" in it.
    Sequence elements;
    std::vector<WordSet> needs;  ///< A match has a word of each.
    bool is_free = false;        ///< It needs no verb, and can start anywhere.
};

struct Grammar {
    std::unordered_map<std::string, WordId> words;
    std::unordered_map<std::string, WordId> plain_forms;  ///< Of irregular verbs.
    std::vector<List> lists;
    std::map<std::string, std::uint32_t, std::less<>> list_names;
    std::array<std::uint32_t, names_of(Known{}).size()> known{};
    std::vector<Pattern> patterns;
    /// For each word, the patterns that are worth trying where it occurs. Those under 0 always are.
    std::vector<std::vector<std::uint32_t>> patterns_by_word;

    [[nodiscard]] WordId id_of(const std::string& word) const {
        const auto found = words.find(word);
        return found == words.end() ? 0 : found->second;
    }
    [[nodiscard]] const List& list(Known name) const { return lists[known.at(std::to_underlying(name))]; }
};

/// Adds a line of patterns.txt. A faulty one throws a Failure.
void add_definition(Grammar& grammar, std::string_view line);
/// Call it after the last definition.
void index_patterns(Grammar& grammar);

}  // namespace recount::patterns
