// Takes out of a sentence what may stand anywhere in it, so that patterns need not provide for it.

#include <algorithm>

#include "base/text.hpp"
#include "facts/rules/match.hpp"

namespace recount::patterns {
namespace {

using TokenList = std::vector<const Token*>;

/// Nothing is left of a claim in doubt, and of a report only what precedes its verb.
void cut_doubt(const Grammar& grammar, TokenList& tokens) {
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        if (tokens[index]->is_name()) {
            continue;
        }
        if (size_at(grammar, Known::doubt, tokens, index) != 0) {
            tokens.clear();
        } else if (const std::size_t size = size_at(grammar, Known::report, tokens, index); size != 0) {
            // "Ana lives in Oslo, Ben says."
            const bool is_trailing = index + size == tokens.size() || at(tokens, index + size).lower == ".";
            tokens.resize(is_trailing ? 0 : index);
        }
    }
}

bool is_acronym_of(const Token& token, const Token& name) {
    const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
    const std::string_view words = std::string_view(name.text).substr(name.lower.starts_with("the ") ? 4 : 0);
    return token.is_name() && token.text.size() > 1 && std::ranges::all_of(token.text, is_capital) &&
           words.contains(' ') && words[0] == token.text[0];
}

/// The size of "also known as Y" at `index`, if it is there.
std::size_t read_alias(const Grammar& grammar, Tokens tokens, std::size_t index, Token& name) {
    const std::size_t size = size_at(grammar, Known::alias, tokens, index);
    if (size == 0 || !at(tokens, index + size).is_name() || at(tokens, index + size + 1).is_content()) {
        return 0;
    }
    name.alias = tokens[index + size]->text;
    return size + 1;
}

/// Returns the index of the closing bracket.
std::size_t read_aside(const Grammar& grammar, Tokens tokens, std::size_t opening, Sentence& sentence) {
    std::size_t end = opening + 1;
    for (int depth = 1; end < tokens.size(); ++end) {
        depth += static_cast<int>(tokens[end]->lower == "(") - static_cast<int>(tokens[end]->lower == ")");
        if (depth == 0) {
            break;
        }
    }
    if (!at(tokens, opening - 1).is_name() || end == tokens.size()) {
        return end;
    }
    Token& name = sentence.edit(tokens[opening - 1]);
    Tokens inner = tokens.subspan(opening + 1, end - opening - 1);
    while (at(inner, 0).is(tag::mark)) {
        inner = inner.subspan(1);
    }
    if (inner.size() == 1 && is_acronym_of(*inner[0], name)) {
        name.alias = inner[0]->text;
    } else if (read_alias(grammar, inner, 0, name) == 0) {
        inner = at(inner, 0).is(tag::number) ? Tokens() : inner;  // A year or a size, and no age.
        sentence.asides.push_back(
            {.name = &name,
             .span = {.start = tokens[opening]->span.end, .end = tokens[end]->span.start},
             .tokens = {inner.begin(), inner.end()}});
    }
    return end;
}

/// Of the commas around something that was taken out, none is left.
void add_comma(const Token* comma, TokenList& kept) {
    if (!kept.empty() && kept.back()->lower == ",") {
        kept.pop_back();
    } else if (!kept.empty() && !kept.back()->is(tag::conjunction | tag::auxiliary)) {
        kept.push_back(comma);
    }
}

std::size_t filler_size(const Grammar& grammar, Tokens tokens, std::size_t index) {
    const Token& token = *tokens[index];
    if (token.is_name()) {
        return 0;
    }
    const bool is_manner = token.is(tag::adverb) && token.lower.ends_with("ly") &&
                           !has_word(grammar, Known::unreal, token.word) &&
                           !has_word(grammar, Known::former, token.word);
    return std::max<std::size_t>(size_at(grammar, Known::filler, tokens, index), is_manner ? 1 : 0);
}

void attach_dates(Tokens tokens, Span within, Sentence& sentence) {
    for (const Date& date : sentence.dates) {
        const auto next = std::ranges::find_if(
            tokens, [&](const Token* token) { return token->span.start >= date.span.end; });
        if (next != tokens.begin() && date.span.start >= within.start && date.span.end <= within.end) {
            Token& before = sentence.edit(*std::prev(next));
            before.date = before.date == nullptr || before.date->window.empty() ? &date : before.date;
        }
    }
}

}  // namespace

void simplify(const Grammar& grammar, Sentence& sentence) {
    TokenList all;
    all.reserve(sentence.store.size());
    for (const Token& token : sentence.store) {
        all.push_back(&token);
    }
    cut_doubt(grammar, all);
    TokenList& kept = sentence.tokens;
    kept.reserve(all.size());
    std::vector<Span> brackets;
    for (std::size_t index = 0; index < all.size(); ++index) {
        const Token* token = all[index];
        if (token->lower == "(") {
            index = read_aside(grammar, all, index, sentence);
            brackets.push_back({.start = token->span.start, .end = at(all, index).span.end});
        } else if (token->lower == ",") {
            const bool follows_name = !kept.empty() && kept.back()->is_name();
            const std::size_t size =
                follows_name ? read_alias(grammar, all, index + 1, sentence.edit(kept.back())) : 0;
            index += size + (size != 0 && at(all, index + size + 1).lower == "," ? 1 : 0);
            if (size == 0) {
                add_comma(token, kept);
            }
        } else if (const std::size_t size = filler_size(grammar, all, index); size != 0) {
            index += size - 1;
        } else {
            kept.push_back(token);
        }
    }
    while (!kept.empty() && kept.back()->is(tag::mark)) {
        kept.pop_back();
    }
    for (const Aside& aside : sentence.asides) {
        attach_dates(aside.tokens, aside.span, sentence);
    }
    std::size_t start = 0;
    for (const Span bracket : brackets) {
        attach_dates(kept, {.start = start, .end = bracket.start}, sentence);
        start = std::max(bracket.start, bracket.end);
    }
    attach_dates(kept, {.start = start, .end = sentence.text.size()}, sentence);
}

}  // namespace recount::patterns
