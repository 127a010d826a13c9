#include "convert/rtf/tokens.hpp"

#include <algorithm>
#include <charconv>

#include "base/text.hpp"

namespace recount::rtf {

std::string_view Tokens::take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
}

Token Tokens::next() {
    const auto is_blank = [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\t'; };
    const auto ends_text = [&](char c) { return c == '\\' || c == '{' || c == '}' || is_blank(c); };
    take(std::ranges::find_if_not(rest_, is_blank) - rest_.begin());
    if (rest_.empty()) {
        return {};
    }
    if (!ends_text(rest_.front())) {
        return {.kind = Token::Kind::bytes,
                .text = take(std::ranges::find_if(rest_, ends_text) - rest_.begin())};
    }
    const char sign = take(1).front();
    return sign == '\\' ? control() : Token{.kind = sign == '{' ? Token::Kind::open : Token::Kind::close};
}

Token Tokens::control() {
    const std::string_view word = take(std::ranges::find_if_not(rest_, is_ascii_letter) - rest_.begin());
    if (word.empty()) {
        const std::string_view sign = take(1);
        unsigned char byte = 0;
        if (sign == "'") {
            const std::string_view hex = rest_.substr(0, 2);
            take(std::from_chars(hex.begin(), hex.end(), byte, 16).ptr - hex.begin());
            byte_ = byte < ' ' && byte != '\n' ? ' ' : static_cast<char>(byte);
            return {.kind = Token::Kind::bytes, .text = {&byte_, 1}};
        }
        const bool is_literal = sign == "\\" || sign == "{" || sign == "}";
        return {.kind = is_literal ? Token::Kind::bytes : Token::Kind::control,
                .text = sign == "\n" || sign == "\r" ? "par" : sign};
    }
    int number = 0;
    const bool has_number =
        !take(std::from_chars(rest_.begin(), rest_.end(), number).ptr - rest_.begin()).empty();
    take(rest_.starts_with(' ') ? 1 : 0);
    take(word == "bin" ? std::max(number, 0) : 0);
    return {.kind = Token::Kind::control,
            .text = word,
            .number = has_number ? std::optional(number) : std::nullopt};
}

void Tokens::skip_group() {
    for (std::size_t depth = 0;;) {
        const std::string_view before = rest_;
        const Token::Kind kind = next().kind;
        if (kind == Token::Kind::end || (kind == Token::Kind::close && depth == 0)) {
            rest_ = before;
            return;
        }
        depth += kind == Token::Kind::open ? 1 : 0;
        depth -= kind == Token::Kind::close ? 1 : 0;
    }
}

}  // namespace recount::rtf
