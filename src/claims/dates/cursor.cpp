#include "claims/dates/cursor.hpp"

#include <algorithm>
#include <unordered_map>

#include <unicode/uchar.h>

#include "base/text.hpp"
#include "base/word_lists.hpp"

namespace recount::dates {

struct Phrase {
    Term term;
    Numbers numbers;
    std::vector<Token> tokens;
};

namespace {

constexpr unsigned char date_words[] = {
#embed "data/date_words.txt"
};

constexpr auto term_names = std::to_array<std::string_view>(
    {"month",      "weekday",    "cardinal", "ordinal",     "decade",     "ordinal_suffix",
     "homograph",  "given_name", "unit",     "own_year",    "named_day",  "day_part",
     "now",        "to_date",    "shift",    "stretch",     "skip",       "offset",
     "narrative",  "vague",      "some",     "about",       "beyond",     "ago",
     "afterwards", "starting",   "week_of",  "part",        "remainder",  "season",
     "holiday",    "lead",       "onwards",  "range_start", "range_link", "validity",
     "measure",    "perfect",    "lasting",  "determiner",  "label",      "follower",
     "counted"});
static_assert(term_names.size() == static_cast<std::size_t>(Term::counted) + 1);

constexpr int max_digits = 9;

bool take_letter(std::string_view text, std::size_t& at) {
    std::size_t next = at;
    const bool is_letter = static_cast<unsigned char>(text[at]) < 0x80
                               ? is_ascii_letter(text[next++])
                               : u_isalpha(static_cast<UChar32>(next_code_point(text, next))) != 0;
    at = is_letter ? next : at;
    return is_letter;
}

Token read_token(std::string_view lower, std::size_t start) {
    Token token;
    std::size_t at = start;
    for (; at < lower.size() && is_digit(lower[at]); ++at) {
        token.value = ++token.digits <= max_digits ? token.value * 10 + (lower[at] - '0') : token.value;
    }
    while (token.digits == 0 && at < lower.size() && take_letter(lower, at)) {
        token.is_word = true;
    }
    const char32_t mark = at == start ? next_code_point(lower, at) : 0;
    token.span = {.start = start, .end = at};
    token.text = token.span.of(lower);
    if (mark == U'’') {
        token.text = "'";
    } else if (mark >= U'‐' && mark <= U'—') {
        token.text = "-";
    }
    return token;
}

std::vector<Token> split_tokens(std::string_view lower) {
    std::vector<Token> tokens;
    tokens.reserve(lower.size() / 4);
    for (std::size_t at = 0; at < lower.size();) {
        if (is_space(lower[at])) {
            ++at;
            continue;
        }
        Token token = read_token(lower, at);
        token.is_joined = !tokens.empty() && tokens.back().span.end == at;
        at = token.span.end;
        if (token.text != "\u00a0") {
            tokens.push_back(token);
        }
    }
    return tokens;
}

struct Entry {
    std::uint64_t terms = 0;
    std::vector<Phrase> phrases;
};

std::unordered_map<std::string_view, Entry> read_lexicon() {
    std::unordered_map<std::string_view, Entry> lexicon;
    for (const std::string_view line : split(as_text(date_words), '\n')) {
        for (const auto& [words, group] : read_word_lists(line)) {
            const std::vector<std::string_view> fields = split(group, ' ');
            const auto term = std::ranges::find(term_names, fields[0]) - term_names.begin();
            Phrase phrase{.term = static_cast<Term>(term), .numbers = {}, .tokens = split_tokens(words)};
            for (std::size_t field = 1; field < fields.size(); ++field) {
                phrase.numbers.at(field - 1) = static_cast<int>(parse_integer(fields[field]).value());
            }
            Entry& entry = lexicon[phrase.tokens.at(0).text];
            entry.terms |= std::uint64_t{1} << term;
            entry.phrases.push_back(std::move(phrase));
        }
    }
    return lexicon;
}

}  // namespace

std::vector<Token> tokenize(std::string_view text, std::string_view lower) {
    static const auto lexicon = read_lexicon();
    std::vector<Token> tokens = split_tokens(lower);
    for (Token& token : tokens) {
        token.is_capital = text[token.span.start] != lower[token.span.start];
        if (const auto found = lexicon.find(token.text); found != lexicon.end()) {
            token.terms = found->second.terms;
            token.phrases = &found->second.phrases;
        }
    }
    return tokens;
}

const Token& Cursor::peek(int ahead) const {
    static constexpr Token none;
    const std::size_t at = at_ + ahead;  // Before the start, it wraps to past the end.
    return at < tokens_.size() ? tokens_[at] : none;
}

std::string_view Cursor::since(const Cursor& start) const {
    return Span{.start = start.peek().span.start, .end = peek(-1).span.end}.of(source_);
}

std::optional<Numbers> Cursor::take(Term term) {
    if (!peek().may_start(term)) {
        return std::nullopt;
    }
    std::optional<Numbers> numbers;
    std::size_t longest = 0;
    for (const Phrase& phrase : *peek().phrases) {
        const std::size_t size = phrase.tokens.size();
        if (phrase.term == term && size > longest && size <= tokens_.size() - at_ &&
            std::ranges::equal(phrase.tokens, tokens_.subspan(at_, size), {}, &Token::text, &Token::text)) {
            numbers = phrase.numbers;
            longest = size;
        }
    }
    at_ += longest;
    return numbers;
}

bool Cursor::take(std::string_view text) {
    const bool found = peek().text == text;
    at_ += found ? 1 : 0;
    return found;
}

std::optional<int> Cursor::take_cardinal() {
    if (peek().digits > 0 && peek().digits <= 3) {
        return tokens_[at_++].value;
    }
    const auto tens = take(Term::cardinal);
    if (!tens) {
        return std::nullopt;
    }
    Cursor rest = *this;
    rest.take("-");
    if (const auto ones = rest.take(Term::cardinal); ones && (*tens)[0] >= 20 && (*ones)[0] < 10) {
        *this = rest;
        return (*tens)[0] + (*ones)[0];
    }
    return (*tens)[0];
}

std::optional<int> Cursor::take_ordinal() {
    if (peek().digits > 0 && peek().digits <= 2 && sees(Term::ordinal_suffix, 1)) {
        at_ += 2;
        return peek(-2).value;
    }
    Cursor rest = *this;
    const int tens = rest.take(Term::cardinal).value_or(Numbers{})[0];
    if (tens != 0) {
        rest.take("-");
    }
    const auto ones = rest.take(Term::ordinal);
    if (!ones || (tens != 0 && tens < 20)) {
        return std::nullopt;
    }
    *this = rest;
    return tens + (*ones)[0];
}

}  // namespace recount::dates
