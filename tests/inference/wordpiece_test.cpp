#include "inference/wordpiece.hpp"

#include <algorithm>
#include <string>

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "base/text.hpp"
#include "support/scratch.hpp"

namespace recount {
namespace {

using testing::HasSubstr;

constexpr std::string_view vocabulary =
    "[UNK] [CLS] [SEP] [MASK] un ##aff ##able ##a a cafe café Café , + 東 京 [ ] mask the";

std::string tokenizer_json() {
    std::vector<std::string> entries;
    for (const std::string_view piece : split(vocabulary, ' ')) {
        entries.push_back(json_string(piece) + ":" + std::to_string(entries.size()));
    }
    return R"({"added_tokens": [{"id": 3, "content": "[MASK]", "normalized": false}],
        "normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true,
                       "strip_accents": null, "lowercase": true},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
                  "max_input_chars_per_word": 10, "vocab": {)" +
           join(entries, ",") + "}}}";
}

WordPiece load(const std::string& json) {
    const Scratch scratch;
    scratch.write("tokenizer.json", json);
    return WordPiece(scratch.path() / "tokenizer.json");
}

std::string pieces(std::string_view text, std::size_t window = 100,
                   const std::string& json = tokenizer_json()) {
    std::vector<std::string> names;
    for (const std::int64_t id : load(json).encode(text, window)) {
        names.emplace_back(split(vocabulary, ' ').at(static_cast<std::size_t>(id)));
    }
    return join(names, " ");
}

TEST(WordPiece, TakesTheLongestPieceEachTime) {
    EXPECT_EQ(pieces("unaffable"), "[CLS] un ##aff ##able [SEP]");
}

TEST(WordPiece, AWordWithAnUnknownPartIsUnknownAsAWhole) {
    EXPECT_EQ(pieces("the unaffx a"), "[CLS] the [UNK] a [SEP]");
}

TEST(WordPiece, AWordPastTheLengthLimitIsUnknown) {
    EXPECT_EQ(pieces("unaffablea"), "[CLS] un ##aff ##able ##a [SEP]");
    EXPECT_EQ(pieces("unaffableaa"), "[CLS] [UNK] [SEP]");
}

TEST(WordPiece, FoldsCaseAndAccentsOnlyForAnUncasedModel) {
    EXPECT_EQ(pieces("CAFÉ cafe\u0301"), "[CLS] cafe cafe [SEP]");
    const std::string cased = replace_all(tokenizer_json(), R"("lowercase": true)", R"("lowercase": false)");
    EXPECT_EQ(pieces("Café café", 100, cased), "[CLS] Café café [SEP]");
}

TEST(WordPiece, PunctuationAndIdeographsStandAlone) {
    EXPECT_EQ(pieces("a++,a東京a"), "[CLS] a + + , a 東 京 a [SEP]");
}

TEST(WordPiece, DropsControlCharactersAndInvalidBytes) {
    EXPECT_EQ(pieces("t\x01h\u200b\xff"
                     "e\u00a0a\ta"),
              "[CLS] the a a [SEP]");
}

TEST(WordPiece, MatchesAddedTokensAsTheyAreWritten) {
    EXPECT_EQ(pieces("a[MASK]a [mask]"), "[CLS] a [MASK] a [ mask ] [SEP]");
}

TEST(WordPiece, AShorterWindowKeepsTheStartAndTheClosingToken) {
    const WordPiece tokenizer = load(tokenizer_json());
    EXPECT_TRUE(rc::check([&] {
        const auto parts = *rc::gen::container<std::vector<std::string>>(
            rc::gen::element<std::string>("un", "aff", "a", " ", "東", "[MASK]", "\xc3", ","));
        const std::size_t window = *rc::gen::inRange<std::size_t>(2, 20);
        Tokens expected = tokenizer.encode(join(parts, ""), 1000);
        expected.resize(std::min(expected.size(), window));
        expected.back() = 2;
        RC_ASSERT(tokenizer.encode(join(parts, ""), window) == expected);
    }));
}

TEST(WordPiece, NamesAKindOfTokenizerThatItLacks) {
    const auto loaded = attempt([] { return load(replace_all(tokenizer_json(), "WordPiece", "Unigram")); });
    ASSERT_FALSE(loaded);
    EXPECT_EQ(loaded.error().code, ErrorCode::usage);
    EXPECT_THAT(loaded.error().problem, HasSubstr("Unigram"));
}

TEST(WordPiece, SaysThatACutFileIsDamaged) {
    const auto loaded = attempt([] { return load(tokenizer_json().substr(0, 200)); });
    ASSERT_FALSE(loaded);
    EXPECT_THAT(loaded.error().problem, HasSubstr("damaged"));
}

}  // namespace
}  // namespace recount
