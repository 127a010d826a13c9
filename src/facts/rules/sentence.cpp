// Reduces a claim to the tokens that patterns are matched against.

#include "facts/rules/sentence.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "base/text.hpp"
#include "claims/dates.hpp"
#include "claims/rules/words.hpp"
#include "facts/rules/match.hpp"

namespace recount::patterns {
namespace {

using rules::Word;

/// Text that is one token whatever its words are.
struct Fixed {
    Span span;
    Token::Kind kind = Token::Kind::speaker;
};

bool overlap(Span one, Span other) {
    return one.start < other.end && other.start < one.end;
}

void find_speaker(std::string_view text, std::string_view speaker, std::vector<Fixed>& found) {
    const auto is_inside_word = [&](std::size_t index) {
        return index < text.size() && (is_ascii_letter(text[index]) || is_digit(text[index]) ||
                                       text[index] == '@' || text[index] == '_' || text[index] < 0);
    };
    // A claim starts with a capital, even where the name has none.
    const bool opens = ascii_lower(text.substr(0, speaker.size())) == ascii_lower(speaker);
    for (std::size_t start = opens ? 0 : text.find(speaker); start != std::string_view::npos;
         start = text.find(speaker, start + speaker.size())) {
        const std::size_t end = start + speaker.size();
        const bool goes_on =
            end + 1 < text.size() && text[end] == ' ' && text[end + 1] >= 'A' && text[end + 1] <= 'Z';
        if (!is_inside_word(start - 1) && !goes_on &&
            (!is_inside_word(end) || text.substr(end).starts_with("’"))) {
            found.push_back({.span = {.start = start, .end = end}});
        }
    }
}

std::vector<Fixed> find_fixed(std::string_view text, std::string_view speaker) {
    static const RE2 email(R"(([\w.+-]+@[\w-]+(?:\.[\w-]+)+))");
    static const RE2 phone(R"((?i:phone|number|mobile|cell|reached)\D{0,30}?([+(]*\d[\d ()./-]{5,20}\d))");
    std::vector<Fixed> found;
    if (!speaker.empty()) {
        find_speaker(text, speaker, found);
    }
    const auto find_all = [&](const RE2& shape, Token::Kind kind) {
        std::string_view rest = text;
        for (std::string_view match; RE2::FindAndConsume(&rest, shape, &match);) {
            const std::size_t end = text.size() - rest.size();
            found.push_back({.span = {.start = end - match.size(), .end = end}, .kind = kind});
        }
    };
    if (text.contains('@')) {
        find_all(email, Token::Kind::email);
    }
    if (std::ranges::count_if(text, is_digit) >= 7) {
        find_all(phone, Token::Kind::phone);
    }
    return found;
}

/// A year without a preposition is part of a name or a description: "Expo 2020", "a 1999 film", "the Act of
/// 1916".
bool describes(std::string_view text, Span date) {
    const std::string_view before = text.substr(0, date.start);
    if (date.of(text).starts_with("of ")) {
        return true;
    }
    return parse_integer(date.of(text)) && !before.ends_with('(') && !before.ends_with("born ") &&
           !before.ends_with(", ");
}

std::vector<Date> read_dates(const Claim& claim, const std::vector<Fixed>& fixed) {
    std::vector<Date> dates;
    for (DateExpression& found : find_dates(claim.text, std::nullopt)) {
        if (!describes(claim.text, found.span) &&
            std::ranges::none_of(fixed, [&](const Fixed& one) { return overlap(one.span, found.span); })) {
            dates.push_back({.span = found.span, .window = std::move(found.window)});
        }
    }
    if (claim.window.empty()) {
        return dates;
    }
    // The claim knows more of its own date than the wording tells, such as that it is a week.
    auto own = std::ranges::find_if(dates, [&](const Date& date) {
        return date.window.from == claim.window.from && date.window.to == claim.window.to;
    });
    if (own == dates.end()) {
        own = std::ranges::find_if(dates, [&](const Date& date) {
            return date.span.start == 0 || claim.text[date.span.start - 1] != '(';
        });
    }
    (own == dates.end() ? *dates.emplace(dates.begin()) : *own).window = claim.window;
    return dates;
}

WordId plain_form(const Grammar& grammar, const std::string& word) {
    if (const auto irregular = grammar.plain_forms.find(word); irregular != grammar.plain_forms.end()) {
        return irregular->second;
    }
    constexpr std::pair<std::string_view, std::string_view> endings[] = {
        {"ies", "y"}, {"ied", "y"}, {"s", ""},    {"es", ""},
        {"ed", "e"},  {"ed", ""},   {"ing", "e"}, {"ing", ""}};
    for (const auto& [ending, replacement] : endings) {
        if (word.size() > ending.size() + 1 && word.ends_with(ending)) {
            std::string stem = word.substr(0, word.size() - ending.size());
            WordId plain = grammar.id_of(stem + std::string(replacement));
            if (plain == 0 && stem.back() == stem[stem.size() - 2]) {
                stem.pop_back();
                plain = grammar.id_of(stem);
            }
            if (plain != 0) {
                return plain;
            }
        }
    }
    return grammar.id_of(word);
}

class TokenReader {
public:
    TokenReader(const Grammar& grammar, Sentence& sentence) : grammar_(grammar), sentence_(sentence) {
        bool is_in_quote = false;
        words_ = rules::read_words(sentence.text, {.start = 0, .end = sentence.text.size()}, is_in_quote);
        for (Word& word : words_) {
            const auto covers = [&](const Date& date) { return overlap(date.span, word.span); };
            word.tags |= std::ranges::any_of(sentence.dates, covers) ? tag::time : 0;
        }
        sentence.store.reserve(words_.size());
    }

    void read(const std::vector<Fixed>& fixed, std::string_view speaker) {
        for (std::size_t index = 0; index < words_.size();) {
            const auto whole = std::ranges::find_if(
                fixed, [&](const Fixed& one) { return overlap(one.span, words_[index].span); });
            if (whole == fixed.end()) {
                index = read_at(index);
                continue;
            }
            add(whole->kind, whole->kind == Token::Kind::speaker ? speaker : whole->span.of(sentence_.text),
                whole->span);
            while (index < words_.size() && overlap(whole->span, words_[index].span)) {
                ++index;
            }
        }
    }

private:
    Token& add(Token::Kind kind, std::string_view text, Span span) {
        Token& token = sentence_.store.emplace_back(kind, std::string(text), ascii_lower(text), span);
        token.word = kind == Token::Kind::speaker ? 0 : grammar_.id_of(token.lower);
        return token;
    }

    std::size_t read_at(std::size_t index) {
        const Word& word = words_[index];
        if (const std::size_t end = end_of_quotation(index); end != index) {
            const std::size_t last =
                end - (words_[end - 2].lower == "." || words_[end - 2].lower == "," ? 3 : 2);
            add_name(index + 1, last + 1).span = {.start = word.span.start, .end = words_[end - 1].span.end};
            sentence_.store.back().tags = tag::quoted;
            return end;
        }
        if (const std::size_t end = end_of_name(grammar_, words_, index); end != index) {
            add_name(index, end);
            return end;
        }
        if (!word.is(tag::time)) {
            add_word(word);
        }
        return index + 1;
    }

    /// A title in quotation marks is a name.
    [[nodiscard]] std::size_t end_of_quotation(std::size_t index) const {
        const Word& first = rules::at(words_, index + 1);
        if (!words_[index].is(tag::quoted) || !words_[index].is(tag::mark) || first.has_space_before ||
            !first.is(tag::capital | tag::number)) {
            return index;
        }
        for (std::size_t end = index + 2; end < words_.size(); ++end) {
            const std::string_view mark = words_[end].lower;
            if (mark == "\"" || mark == "”" || mark == "’" || mark == "»" ||
                (mark == "'" && words_[index].lower == "'")) {
                return end + 1;
            }
        }
        return index;
    }

    Token& add_name(std::size_t first, std::size_t end) {
        const Span span{.start = words_[first].span.start, .end = words_[end - 1].span.end};
        Token& name = add(Token::Kind::name, span.of(sentence_.text), span);
        for (std::size_t index = first; index < end; ++index) {
            name.parts.push_back(grammar_.id_of(words_[index].lower));
        }
        return name;
    }

    void add_word(const Word& word) {
        std::string_view text = word.lower;
        Span span = word.span;
        const bool follows_plural = !sentence_.store.empty() && sentence_.store.back().is_name() &&
                                    sentence_.store.back().lower.ends_with('s');
        if ((text == "'" || text == "’") && follows_plural) {
            text = "'s";
        } else if (text.starts_with("ex-")) {
            add(Token::Kind::word, "ex", {.start = span.start, .end = span.start + 2});
            text.remove_prefix(3);
            span.start += 3;
        }
        Token& token = add(Token::Kind::word, text, span);
        token.tags = text == "'s" ? 0 : word.tags;
        token.plain = plain_form(grammar_, token.lower);
    }

    const Grammar& grammar_;
    Sentence& sentence_;
    std::vector<Word> words_;
};

}  // namespace

Sentence read_sentence(const Grammar& grammar, const Claim& claim, std::string_view speaker) {
    const std::vector<Fixed> fixed = find_fixed(claim.text, speaker);
    Sentence sentence{.text = claim.text, .dates = read_dates(claim, fixed)};
    TokenReader(grammar, sentence).read(fixed, speaker);
    simplify(grammar, sentence);
    return sentence;
}

}  // namespace recount::patterns
