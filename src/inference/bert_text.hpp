#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace recount {

/// The `BertNormalizer` of the `tokenizers` package.
struct BertNormalizer {
    bool clean = true;  ///< Drops control characters.
    bool space_ideographs = true;
    bool strip_accents = true;
    bool lowercase = true;

    [[nodiscard]] std::string operator()(std::string_view text) const;
};

/// Its `BertPreTokenizer`: white space parts words, and each punctuation mark is a word.
[[nodiscard]] std::vector<std::string_view> bert_words(std::string_view text);

}  // namespace recount
