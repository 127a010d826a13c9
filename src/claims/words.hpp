#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "domain/representation.hpp"

namespace recount::gates {

/// A run of letters, a number with its separators, or one character of a script that has no spaces.
struct Word {
    Span span;
    std::string key;  ///< Case-folded. A number has no separators of thousands, and no idle zeros.
    bool is_number = false;
    bool has_capital = false;
    bool is_ideograph = false;
};

[[nodiscard]] std::vector<Word> words_of(std::string_view text);

[[nodiscard]] bool is_year(const Word& word);

/// The group that a word has in data/gate_words.txt: `plain`, `negation`, a kind of pronoun, or the number
/// that it spells.
[[nodiscard]] std::string_view group_of(std::string_view key);

}  // namespace recount::gates
