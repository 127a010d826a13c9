#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "claims/rules/lexicon.hpp"

namespace recount::rules {

/// The tagged words of a sentence, without its Markdown, emoji and footnote marks. `is_in_quote` says whether
/// a quotation is open, before the sentence and then after it.
[[nodiscard]] std::vector<Word> read_words(std::string_view text, Span sentence, bool& is_in_quote);

/// A word that the source lacks.
[[nodiscard]] Word make_word(std::string text, Tags tags = 0);

/// The words as text. `places` gets where each one is in it.
[[nodiscard]] std::string write_words(Words words, std::vector<Span>* places = nullptr);

}  // namespace recount::rules
