#include "inference/wordpiece.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

[[noreturn]] void unsupported_tokenizer(std::string_view what) {
    fail(ErrorCode::usage,
         fmt::format("The embedding model's tokenizer uses {}, and Recount has only BERT's WordPiece.", what),
         "Choose a BERT-family model, or serve this one and set embedding.provider to openai_compatible.");
}

void expect_type(const JsonValue& root, std::string_view part, std::string_view type) {
    if (const std::string_view stated = root[part]["type"].text(); stated != type) {
        unsupported_tokenizer(fmt::format("{} {}", stated.empty() ? "another" : stated, part));
    }
}

std::int64_t id_of(const JsonValue& value) {
    return value.integer().value_or(0);
}

BertNormalizer read_normalizer(const JsonValue& rules) {
    const bool lowercase = rules["lowercase"].is_true();
    return {.clean = rules["clean_text"].is_true(),
            .space_ideographs = rules["handle_chinese_chars"].is_true(),
            .strip_accents = rules["strip_accents"] ? rules["strip_accents"].is_true() : lowercase,
            .lowercase = lowercase};
}

/// Adds each of `added` (longest first) that stands in `text`, and hands on the text between them.
void split_at_added(std::string_view text, const auto& added, Tokens& tokens, const auto& add_between) {
    std::size_t begin = 0;
    for (std::size_t at = 0; at < text.size();) {
        const auto match = std::ranges::find_if(added, [&](const auto& token) {
            return text[at] == token.text.front() && text.substr(at).starts_with(token.text);
        });
        if (match == added.end()) {
            ++at;
            continue;
        }
        add_between(text.substr(begin, at - begin));
        tokens.push_back(match->id);
        at += match->text.size();
        begin = at;
    }
    add_between(text.substr(begin));
}

}  // namespace

WordPiece::WordPiece(const std::filesystem::path& file) {
    const JsonValue root = parser_.parse(read_file(file)).value_or(JsonValue());
    if (!root["model"]) {
        fail(ErrorCode::unavailable, fmt::format("The tokenizer {} is damaged.", file.native()),
             "Delete it to have it downloaded again, or replace it.");
    }
    // Early files name no model type.
    if (root["model"]["type"] || !root["model"]["max_input_chars_per_word"]) {
        expect_type(root, "model", "WordPiece");
    }
    expect_type(root, "normalizer", "BertNormalizer");
    expect_type(root, "pre_tokenizer", "BertPreTokenizer");
    normalizer_ = read_normalizer(root["normalizer"]);
    read_vocabulary(root["model"]);
    read_added(root["added_tokens"]);
    read_frame(root["post_processor"]);
}

void WordPiece::read_vocabulary(const JsonValue& model) {
    const auto pieces = model["vocab"].members();
    vocabulary_.reserve(pieces.size());
    for (const auto& [piece, id] : pieces) {
        vocabulary_.emplace(piece, id_of(id));
    }
    continuation_ = model["continuing_subword_prefix"].text();
    max_word_characters_ =
        static_cast<std::size_t>(model["max_input_chars_per_word"].integer().value_or(100));
    unknown_ = id_of(model["vocab"][model["unk_token"].text()]);
}

void WordPiece::read_added(const JsonValue& tokens) {
    for (const JsonValue& token : tokens.items()) {
        if (token["single_word"].is_true()) {
            unsupported_tokenizer("single_word tokens");
        }
        const bool normalized = token["normalized"].is_true();
        const std::string_view content = token["content"].text();
        std::string text = normalized ? normalizer_(content) : std::string(content);
        if (!text.empty()) {
            (normalized ? added_normalized_ : added_raw_).emplace_back(std::move(text), id_of(token["id"]));
        }
    }
    for (std::vector<Added>* added : {&added_raw_, &added_normalized_}) {
        std::ranges::sort(*added, std::greater{}, &Added::text);  // A token comes before its prefixes.
    }
}

void WordPiece::read_frame(const JsonValue& processor) {
    const std::string_view type = processor["type"].text();
    if (type == "BertProcessing" || type == "RobertaProcessing") {
        opening_ = {id_of(processor["cls"].items().at(1))};
        closing_ = {id_of(processor["sep"].items().at(1))};
        return;
    }
    if (type != "TemplateProcessing") {
        unsupported_tokenizer("another post_processor");
    }
    Tokens* side = &opening_;
    for (const JsonValue& step : processor["single"].items()) {
        if (step["Sequence"]) {
            side = &closing_;
        }
        for (const JsonValue& id :
             processor["special_tokens"][step["SpecialToken"]["id"].text()]["ids"].items()) {
            side->push_back(id_of(id));
        }
    }
}

/// The longest known piece, again and again. A word with any part left over is unknown as a whole.
void WordPiece::add_word(std::string_view word, Tokens& tokens) const {
    if (count_code_points(word) > max_word_characters_) {
        tokens.push_back(unknown_);
        return;
    }
    const std::size_t before = tokens.size();
    std::string piece;
    for (std::string_view prefix; !word.empty(); prefix = continuation_) {
        piece.assign(prefix).append(word);
        // A piece that ends inside a character is in no vocabulary, so bytes can be dropped one by one.
        while (piece.size() > prefix.size() && !vocabulary_.contains(piece)) {
            piece.pop_back();
        }
        if (piece.size() == prefix.size()) {
            tokens.resize(before);
            tokens.push_back(unknown_);
            return;
        }
        tokens.push_back(vocabulary_.at(piece));
        word.remove_prefix(piece.size() - prefix.size());
    }
}

Tokens WordPiece::encode(std::string_view text, std::size_t window) const {
    const std::size_t room = std::max(window, opening_.size() + closing_.size()) - closing_.size();
    Tokens tokens = opening_;
    const auto add_words = [&](std::string_view normalized) {
        for (const std::string_view word : bert_words(normalized)) {
            if (tokens.size() < room) {
                add_word(word, tokens);
            }
        }
    };
    split_at_added(text, added_raw_, tokens, [&](std::string_view raw) {
        split_at_added(normalizer_(raw), added_normalized_, tokens, add_words);
    });
    tokens.resize(std::min(tokens.size(), room));
    tokens.append_range(closing_);
    return tokens;
}

TokenPair WordPiece::encode_pair(std::string_view first, std::string_view second, std::size_t window) const {
    const std::size_t frame = opening_.size() + closing_.size();
    const std::size_t room = window - std::min(window, frame + closing_.size());
    const std::size_t second_size = encode(second, frame + room).size() - frame;
    TokenPair pair{.tokens = encode(first, frame + std::max(room / 2, room - second_size))};
    pair.second_start = pair.tokens.size();
    const Tokens rest = encode(second, frame + room - (pair.second_start - frame));
    pair.tokens.append_range(std::span(rest).subspan(opening_.size()));
    return pair;
}

}  // namespace recount
