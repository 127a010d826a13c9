#include "store/analyser/analyser.hpp"

#include <algorithm>
#include <random>
#include <string>

#include <gmock/gmock.h>

#include "base/text.hpp"
#include "store/analyser/english.hpp"

namespace recount {
namespace {

constexpr unsigned seeds = 500;

std::string terms_of(std::string_view text) {
    std::vector<std::string> terms;
    for (const Term& term : analyse(text)) {
        terms.push_back(term.text);
    }
    return join(terms, " ");
}

/// Pieces that the analyser treats specially, and any code points, in any order.
std::string jumble(unsigned seed) {
    static const auto pieces = split(
        " | "
        "|.|-|_|\\_|'|'s|n't|::|@|,|000|7|+|++|#|C|parse|HTTP|Header|é|\u0301|ß|½|ﬁ|陶|芸|ｶﾞ|🔥|\u200B|\x1B[|"
        "1m|\"",
        '|');
    std::mt19937 random(seed);
    std::string text;
    for (std::size_t left = random() % 60; left > 0; --left) {
        if (random() % 4 == 0) {
            append_code_point(text, static_cast<char32_t>(1 + (random() % 0xD7FF)));
        } else {
            text += pieces[random() % pieces.size()];
        }
    }
    return text;
}

bool is_allowed_in_a_term(char c) {
    return static_cast<unsigned char>(c) >= 0x80 || (c >= 'a' && c <= 'z') || is_digit(c) ||
           std::string_view("+#.").contains(c);
}

TEST(Analyser, GivesTermsThatTheIndexKeepsWholeAndSpansOfWholeCharacters) {
    for (unsigned seed = 0; seed < seeds; ++seed) {
        const std::string text = jumble(seed);
        SCOPED_TRACE(text);
        for (const Term& term : analyse(text)) {
            EXPECT_TRUE(!term.text.empty() && std::ranges::all_of(term.text, is_allowed_in_a_term))
                << term.text;
            EXPECT_LT(term.span.start, term.span.end);
            EXPECT_EQ(utf8_prefix(text, term.span.start).size(), term.span.start);
            EXPECT_EQ(utf8_prefix(text, term.span.end).size(), term.span.end);
        }
    }
}

TEST(Analyser, GivesTheIndexTheSameTermsAsAQuery) {
    for (unsigned seed = 0; seed < seeds; ++seed) {
        const std::string text = jumble(seed);
        std::string sequence;
        std::string rest;
        for (const Term& term : analyse(text)) {
            (is_in_sequence(term.kind) ? sequence : rest) += term.text + " ";
        }
        EXPECT_EQ(analyse_for_index(text), rest.empty() ? sequence : sequence.append(". ").append(rest))
            << text;
    }
}

TEST(Analyser, ReadsEachSideOfASpaceOnItsOwn) {
    for (unsigned seed = 0; seed < seeds; ++seed) {
        const std::string left = "a" + jumble(seed);
        const std::string right = "z" + jumble(seed + seeds);
        EXPECT_EQ(terms_of(join({{left, right}}, " ")), join({{terms_of(left), terms_of(right)}}, " "));
    }
}

TEST(Analyser, GivesSpellingsOfOneWordTheSameTerms) {
    for (const std::string_view spellings :
         {"café|CAFE|cafe\u0301|ｃａｆｅ", "Straße|STRASSE", "Łódź|lodz", "œuvre|oeuvre", "ОБЖИГ|обжиг",
          "ΟΔΟΣ|οδός", "ﬁring|fired|fire", "buy|bought|buying", "Zoe’s|Zoe's|zoe", "kiln|ki\u00ADln|kiln™",
          "ｶﾞｽ|ガス", "snake_case|snake\\_case|snake-case", "failed|\x1B[1;31mfailed\x1B[0m"}) {
        const auto each = split(spellings, '|');
        for (const std::string_view spelling : each) {
            EXPECT_EQ(terms_of(spelling), terms_of(each.front())) << spelling;
        }
    }
}

TEST(Analyser, ReadsCompoundsBothWholeAndInParts) {
    EXPECT_EQ(terms_of("parseHTTPHeader"), "parsehttphead pars http header");
    EXPECT_EQ(terms_of("E-4711"), "e 4711 e4711");
    EXPECT_EQ(terms_of("3.14 1,280"), "3 14 3.14 1 280 1280");
    EXPECT_EQ(terms_of("C++, C# and C."), "c++ c# and c");
    EXPECT_EQ(terms_of("陶芸家"), "陶 芸 陶芸 家 芸家");
}

TEST(Analyser, StemsAsPorter2Does) {
    for (const std::string_view pair :
         split("caresses caress,ponies poni,ties tie,agreed agre,hopping hop,hoping hope,"
               "happy happi,relational relat,generously generous,consolatory consolatori,"
               "knightly knight,electrical electr,adjustment adjust,skies sky,news news",
               ',')) {
        const auto words = split(pair, ' ');
        EXPECT_EQ(english_stem(words[0]), words[1]);
    }
}

}  // namespace
}  // namespace recount
