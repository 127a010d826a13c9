#include "query/query.hpp"

#include <algorithm>
#include <span>

#include "base/fold.hpp"
#include "base/text.hpp"
#include "store/analyser/analyser.hpp"
#include "store/analyser/english.hpp"

namespace recount {
namespace {

constexpr std::size_t max_query_bytes = 8192;
constexpr std::size_t max_keywords = 128;

/// For a reading that only adds to what other terms of the query already find.
constexpr float minor_weight = 0.3F;
constexpr float prefix_weight = 0.5F;
constexpr std::size_t shortest_stem = 3;

/// The stretches between pairs of straight, curly or low quotes.
std::vector<Span> quoted_spans(std::string_view text) {
    std::vector<Span> spans;
    std::size_t opened = std::string_view::npos;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t start = at;
        if (!std::u32string_view(U"\"“”„＂").contains(next_code_point(text, at))) {
            continue;
        }
        if (opened != std::string_view::npos) {
            spans.push_back({.start = opened, .end = start});
            opened = std::string_view::npos;
        } else if (start == 0 || !is_digit(text[start - 1])) {  // After a digit, it means inches.
            opened = at;
        }
    }
    return spans;
}

/// "US" and "IT" are names. "AND" is only an operator that other search engines have.
bool is_stop_term(const Term& term, std::string_view text) {
    const std::string written = replace_all(fold_text(term.span.of(text)), "'", "");
    const std::string lower = ascii_lower(written);
    const bool is_acronym = written == "US" || written == "IT" || written == "WHO";
    return term.kind == TermKind::word && !is_acronym && is_stop_word(lower);
}

bool has_capital(const Term& term, std::string_view text) {
    const std::string_view written = term.span.of(text);
    std::size_t end = 0;
    (void)next_code_point(written, end);
    return fold_case(written.substr(0, end)) != written.substr(0, end);
}

bool is_ideograph(std::string_view character) {
    std::size_t at = 0;
    const char32_t c = next_code_point(character, at);
    return (c >= 0x3400 && c <= 0x9FFF) || c >= 0xF900;
}

/// Pairs stand for a run of characters. In a longer run, an ideograph may also be a word by itself.
float weight_of_character(const Term& character, std::span<const Term> terms) {
    const auto pairs_within = [&](std::size_t margin) {
        return std::ranges::count_if(terms, [&](const Term& term) {
            return term.kind == TermKind::pair && term.span.start <= character.span.start + margin &&
                   term.span.end + margin >= character.span.end;
        });
    };
    if (pairs_within(0) == 0) {
        return 1;
    }
    return pairs_within(character.span.size()) > 1 && is_ideograph(character.text) ? minor_weight : 0;
}

float weight_of(const Term& term, std::span<const Term> terms) {
    if (term.kind == TermKind::character) {
        return weight_of_character(term, terms);
    }
    return term.kind == TermKind::part || term.kind == TermKind::compound ? minor_weight : 1;
}

void add_keyword(Query& query, Keyword keyword) {
    if (keyword.terms.empty() || keyword.weight == 0) {
        return;
    }
    const auto known = std::ranges::find(query.keywords, keyword.terms, &Keyword::terms);
    if (known != query.keywords.end()) {
        known->weight = std::max(known->weight, keyword.weight);
    } else if (query.keywords.size() < max_keywords) {
        query.keywords.push_back(std::move(keyword));
    } else {
        query.is_cut = true;
    }
}

std::vector<Term> sequence_of(std::vector<Term> terms) {
    std::erase_if(terms, [](const Term& term) { return !is_in_sequence(term.kind); });
    return terms;
}

std::vector<Span> merged(std::vector<Span> spans) {
    std::ranges::sort(spans, {}, &Span::start);
    std::vector<Span> result;
    for (const Span span : spans) {
        if (!result.empty() && span.start <= result.back().end) {
            result.back().end = std::max(result.back().end, span.end);
        } else {
            result.push_back(span);
        }
    }
    return result;
}

}  // namespace

Query parse_query(std::string_view text) {
    text = trim(text);
    Query query{.text = std::string(utf8_prefix(text, max_query_bytes)),
                .is_cut = text.size() > max_query_bytes};
    for (const Span quoted : quoted_spans(query.text)) {
        Keyword phrase{.is_required = true};
        for (Term& term : sequence_of(analyse(quoted.of(query.text)))) {
            phrase.terms.push_back(std::move(term.text));
        }
        add_keyword(query, std::move(phrase));
    }
    const std::vector<Term> terms = analyse(query.text);
    const auto is_stop = [&](const Term& term) { return is_stop_term(term, query.text); };
    const bool keeps_stop_words = query.keywords.empty() && std::ranges::all_of(terms, is_stop);
    for (const Term& term : terms) {
        if (keeps_stop_words || !is_stop(term)) {
            add_keyword(query, {.terms = {term.text}, .weight = weight_of(term, terms)});
            if (has_capital(term, query.text)) {
                query.names.push_back(term.text);
            }
        }
    }
    return query;
}

void complete_last_word(Query& query) {
    const std::vector<Term> terms = sequence_of(analyse(query.text));
    if (terms.empty() || terms.back().kind != TermKind::word || terms.back().span.end < query.text.size() ||
        (terms.size() > 1 && is_stop_term(terms.back(), query.text))) {
        return;
    }
    // The index holds stems: "glazi" does not begin that of "glazing", but "glaz" does.
    std::string begun = ascii_lower(fold_text(terms.back().span.of(query.text)));
    for (const std::string_view ending : {"ing", "in", "ie", "i", "e"}) {
        if (begun.size() >= ending.size() + shortest_stem && begun.ends_with(ending)) {
            begun.resize(begun.size() - ending.size());
            break;
        }
    }
    if (begun.size() > shortest_stem && is_ascii_letter(begun.back()) &&
        begun.back() == begun[begun.size() - 2]) {
        begun.pop_back();  // As in "running".
    }
    // One letter would read a large part of the index.
    if (count_code_points(begun) > 1 && !begun.contains('"')) {
        query.keywords.push_back({.terms = {begun}, .weight = prefix_weight, .typed = terms.back().text});
    }
}

bool names_any(const Query& query, std::string_view speakers) {
    return !query.names.empty() && std::ranges::any_of(analyse(speakers), [&](const Term& term) {
        return std::ranges::contains(query.names, term.text);
    });
}

std::vector<Span> find_matches(const Query& query, std::string_view text) {
    const std::vector<Term> terms = analyse(text);
    const std::vector<Term> sequence = sequence_of(terms);
    std::vector<Span> spans;
    for (const Keyword& keyword : query.keywords) {
        const std::size_t size = keyword.terms.size();
        const std::span<const Term> among = size == 1 ? terms : sequence;
        const auto agree = [&](std::string_view term, std::string_view wanted) {
            return keyword.is_prefix() ? term.starts_with(wanted) : term == wanted;
        };
        for (std::size_t at = 0; at + size <= among.size(); ++at) {
            if (std::ranges::equal(among.subspan(at, size), keyword.terms, agree, &Term::text)) {
                spans.push_back({.start = among[at].span.start, .end = among[at + size - 1].span.end});
            }
        }
    }
    return merged(std::move(spans));
}

}  // namespace recount
