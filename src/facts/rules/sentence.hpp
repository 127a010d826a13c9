#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "claims/rules/lexicon.hpp"
#include "facts/rules/grammar.hpp"

namespace recount::patterns {

namespace tag = rules::tag;

struct Date {
    Span span;
    Window window;  ///< Empty for one such as "recently".
};

/// A word, a mark, or a whole name.
struct Token {
    enum class Kind : std::uint8_t { word, name, speaker, email, phone };

    Kind kind = Kind::word;
    std::string text;
    std::string lower;
    Span span;
    rules::Tags tags = 0;
    WordId word = 0;
    WordId plain = 0;           ///< Were it a verb: "leave" for "left".
    std::vector<WordId> parts;  ///< A name's words.
    std::string alias;
    const Date* date = nullptr;    ///< That follows it.
    bool is_verb = false;          ///< It starts what a statement says of its subject.
    bool tells_of_change = false;  ///< It is a verb with "now" or "no longer".

    [[nodiscard]] bool is(rules::Tags any) const { return (tags & any) != 0; }
    [[nodiscard]] bool is_name() const { return kind == Kind::name || kind == Kind::speaker; }
    /// A noun or an adjective, as far as one can tell.
    [[nodiscard]] bool is_content() const {
        return kind == Kind::word && !lower.empty() && !is_verb && lower != "'s" &&
               !is(tag::mark | tag::function_word);
    }
};

[[nodiscard]] inline bool is_any_of(const Token& token, std::initializer_list<std::string_view> words) {
    return token.kind == Token::Kind::word && std::ranges::contains(words, token.lower);
}

using Tokens = std::span<const Token* const>;

inline const Token no_token;

/// An empty token outside the tokens, so that rules can look to either side.
[[nodiscard]] inline const Token& at(Tokens tokens, std::size_t index) {
    return index < tokens.size() ? *tokens[index] : no_token;
}

/// What brackets say of the name before them.
struct Aside {
    const Token* name = nullptr;
    Span span;
    std::vector<const Token*> tokens;
};

/// A claim without its dates, asides and filling words, and with each name as one token.
struct Sentence {
    std::string_view text;
    std::vector<Date> dates;
    std::vector<Token> store;  ///< What the pointers point to.
    std::vector<const Token*> tokens;
    std::vector<Aside> asides;

    /// The token itself, to mark it.
    [[nodiscard]] Token& edit(const Token* token) { return store[token - store.data()]; }
};

/// It has no tokens if the claim is in doubt as a whole, and none after a verb such as "thinks".
[[nodiscard]] Sentence read_sentence(const Grammar& grammar, const Claim& claim, std::string_view speaker);

/// Chooses `tokens` and `asides` from the store, and gives them their dates and aliases.
void simplify(const Grammar& grammar, Sentence& sentence);

/// The index after the name that starts at `first`; `first` if none does.
[[nodiscard]] std::size_t end_of_name(const Grammar& grammar, rules::Words words, std::size_t first);

}  // namespace recount::patterns
