#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/json.hpp"
#include "inference/bert_text.hpp"

namespace recount {

using Tokens = std::vector<std::int64_t>;

struct TokenPair {
    Tokens tokens;
    std::size_t second_start = 0;
};

/// BERT's tokenizer, giving the IDs that the `tokenizers` package gives. Usable from several threads.
class WordPiece {
public:
    /// Reads a tokenizer.json. Throws a Failure, with `ErrorCode::usage` for another kind of tokenizer.
    explicit WordPiece(const std::filesystem::path& file);

    /// With the opening and closing tokens, and without the end of a text that would exceed `window`.
    [[nodiscard]] Tokens encode(std::string_view text, std::size_t window) const;
    /// Both texts, each closed. Where they exceed `window`, the longer one loses its end first.
    [[nodiscard]] TokenPair encode_pair(std::string_view first, std::string_view second,
                                        std::size_t window) const;

private:
    /// A token such as "[MASK]", which is matched whole wherever it stands.
    struct Added {
        std::string text;
        std::int64_t id = 0;
    };

    void read_vocabulary(const JsonValue& model);
    void read_added(const JsonValue& tokens);
    void read_frame(const JsonValue& processor);
    void add_word(std::string_view word, Tokens& tokens) const;

    JsonParser parser_;  ///< Owns the text that the views below point into.
    std::unordered_map<std::string_view, std::int64_t> vocabulary_;
    std::string_view continuation_;  ///< Stands before every piece of a word but the first.
    std::size_t max_word_characters_ = 0;
    std::int64_t unknown_ = 0;
    BertNormalizer normalizer_;
    std::vector<Added> added_raw_;
    std::vector<Added> added_normalized_;
    Tokens opening_;
    Tokens closing_;
};

}  // namespace recount
