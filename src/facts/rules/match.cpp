#include "facts/rules/match.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace recount::patterns {
namespace {

using Kind = Element::Kind;
using Elements = std::span<const Element>;

/// Bounds the time and the stack that a pattern with many open ends can take.
constexpr int max_steps = 4000;
constexpr std::size_t max_describing = 7;
constexpr std::size_t max_gap = 12;

bool can_start(const List& list, const Token& token) {
    return list.starts.empty() || list.starts.has(token.word);
}

/// What is left to match once the current elements are used up.
struct Rest {
    Elements elements;
    const Rest* outer = nullptr;
    /// Where the repeating list that heads `elements` last started.
    std::optional<std::size_t> repeated_from;
};

class Matcher {
public:
    Matcher(const Grammar& grammar, Tokens tokens, bool ends_phrase)
        : grammar_(grammar), tokens_(tokens), ends_phrase_(ends_phrase) {}

    Match found;

    bool run(Elements elements, const Rest* rest, std::size_t index) {
        for (; !elements.empty(); elements = elements.subspan(1)) {
            const Element& element = elements[0];
            if (++steps_ > max_steps) {
                return false;
            }
            if (element.kind == Kind::list) {
                if (can_start(grammar_.lists[element.index], at(tokens_, index)) &&
                    run_list(elements, rest, index)) {
                    return true;
                }
                if (element.is_optional) {
                    continue;
                }
                return false;
            }
            if (element.kind == Kind::describing || element.kind == Kind::gap) {
                return run_gap(elements, rest, index);
            }
            if (element.kind == Kind::open || element.kind == Kind::close || is_date(element)) {
                return run_noting(elements, rest, index);
            }
            if (!step(element, index)) {
                return false;
            }
        }
        return rest == nullptr ? finish(index) : resume(*rest, index);
    }

    bool run_alternatives(const List& list, const Rest* rest, std::size_t index) {
        const Token& token = at(tokens_, index);
        if (const auto tails =
                token.word == 0 || list.by_word.empty() ? list.by_word.end() : list.by_word.find(token.word);
            tails != list.by_word.end()) {
            for (const Sequence& tail : tails->second) {
                if (run(tail, rest, index + 1)) {
                    return true;
                }
            }
        }
        return (list.names.has(token.word) && run({}, rest, index + 1)) ||
               std::ranges::any_of(list.others,
                                   [&](const Sequence& other) { return run(other, rest, index); });
    }

private:
    static bool is_date(const Element& element) {
        return element.kind == Kind::of_class && static_cast<Class>(element.index) == Class::date;
    }

    bool resume(const Rest& rest, std::size_t index) {
        if (!rest.repeated_from) {
            return run(rest.elements, rest.outer, index);
        }
        return (index > *rest.repeated_from && run_list(rest.elements, rest.outer, index)) ||
               run(rest.elements.subspan(1), rest.outer, index);
    }

    bool run_list(Elements elements, const Rest* outer, std::size_t index) {
        const Rest rest = elements[0].repeats
                              ? Rest{.elements = elements, .outer = outer, .repeated_from = index}
                              : Rest{.elements = elements.subspan(1), .outer = outer};
        return run_alternatives(grammar_.lists[elements[0].index], &rest, index);
    }

    bool run_gap(Elements elements, const Rest* rest, std::size_t index) {
        const bool is_wide = elements[0].kind == Kind::gap;
        for (const std::size_t last = index + (is_wide ? max_gap : max_describing); index <= last; ++index) {
            if (run(elements.subspan(1), rest, index)) {
                return true;
            }
            const Token& token = at(tokens_, index);
            const bool is_passed =
                token.is_name() || is_word(token) || token.lower == "'s" || token.lower == "most" ||
                token.lower == "first" ||
                (is_wide &&
                 (token.is(tag::determiner) || token.lower == "," || token.lower == "and" ||
                  token.lower == "as" || (token.is(tag::preposition) && !token.is(tag::subordinator))));
            const bool is_passive = token.is(tag::past) && at(tokens_, index - 1).is_verb &&
                                    !has_word(grammar_, Known::former, token.word);
            if (!is_passed || is_passive) {
                break;
            }
        }
        return false;
    }

    /// Notes a slot's bound or a date, and takes that back if the rest does not fit.
    bool run_noting(Elements elements, const Rest* rest, std::size_t index) {
        const Element& element = elements[0];
        const std::size_t count = found.captures.size();
        const Date* date = found.date;
        if (element.kind == Kind::open) {
            found.captures.push_back({.slot = static_cast<Slot>(element.index), .first = index});
        } else if (element.kind != Kind::close) {
            found.date = at(tokens_, index - 1).date;
        } else if (count > 0) {
            found.captures.back().end = index;
        }
        if ((!is_date(element) || found.date != nullptr) && run(elements.subspan(1), rest, index)) {
            return true;
        }
        found.captures.resize(count);
        found.date = date;
        return false;
    }

    bool step(const Element& element, std::size_t& index) {
        switch (element.kind) {
            case Kind::word:
                return at(tokens_, index++).word == element.index;
            case Kind::name_in:
            case Kind::not_name_in:
                return is_of_kind(grammar_.lists[element.index], index) == (element.kind == Kind::name_in);
            case Kind::not_before: {
                Matcher ahead(grammar_, tokens_, false);
                ahead.steps_ = steps_;
                const bool fits = ahead.run_alternatives(grammar_.lists[element.index], nullptr, index);
                steps_ = ahead.steps_;
                return !fits;
            }
            default:
                const auto wanted = static_cast<Class>(element.index);
                if (wanted == Class::change) {
                    return at(tokens_, index - 1).tells_of_change;
                }
                return is_of_class(wanted, at(tokens_, wanted == Class::end ? index : index++));
        }
    }

    [[nodiscard]] bool is_word(const Token& token) const {
        return token.is_content() && !has_word(grammar_, Known::unreal, token.word);
    }

    [[nodiscard]] bool is_of_class(Class wanted, const Token& token) const {
        switch (wanted) {
            case Class::name:
                return token.is_name();
            case Class::speaker:
                return token.kind == Token::Kind::speaker;
            case Class::full_name:
                return token.word == 0 && token.parts.size() == 2 && token.parts[0] == 0 &&
                       token.parts[1] == 0 && !token.is(tag::quoted) &&
                       std::ranges::none_of(token.text, is_digit);
            case Class::self:
                return token.is_name() && token.text == tokens_[0]->text;
            case Class::word:
                return is_word(token);
            case Class::number:
                return token.kind == Token::Kind::word && !token.lower.empty() &&
                       token.lower.find_first_not_of("0123456789,.") == std::string::npos &&
                       token.is(tag::number);
            case Class::email:
                return token.kind == Token::Kind::email;
            case Class::phone:
                return token.kind == Token::Kind::phone;
            case Class::end:
                return token.lower.empty() || token.is(tag::mark | tag::conjunction) ||
                       (token.is(tag::subordinator) && token.lower != "as");
            default:
                return !token.lower.empty();
        }
    }

    /// A name is of a kind by being listed, by one of its words, or by the noun that introduces it.
    [[nodiscard]] bool is_of_kind(const List& kinds, std::size_t index) const {
        const Token& name = at(tokens_, index);
        std::size_t before = index - 1;
        while (std::ranges::contains(std::array{",", "called", "named"}, at(tokens_, before).lower)) {
            --before;
        }
        const WordId noun = at(tokens_, before).is_content() ? tokens_[before]->word : 0;
        return std::ranges::any_of(kinds.classes, [&](Class one) { return is_of_class(one, name); }) ||
               kinds.names.has(name.word) || kinds.members.has(noun) ||
               std::ranges::any_of(name.parts, [&](WordId part) { return kinds.members.has(part); });
    }

    bool finish(std::size_t index) {
        found.end = index;
        const Token& last = at(tokens_, index - 1);
        const Token& next = at(tokens_, index);
        if (!ends_phrase_ || !last.is_name()) {
            return true;
        }
        const bool is_next_subject = next.is_verb && (at(tokens_, index - 2).lower == "and");
        // As in "by Danish recording artist".
        const bool is_compound =
            next.is(tag::verb_ing) && next.is_content() && at(tokens_, index + 1).is_content();
        const bool goes_on =
            is_compound || next.lower == "'s" || next.is_name() ||
            (next.is_content() && !next.is(tag::past | tag::timeless | tag::verb_ing | tag::number));
        return !is_next_subject && (!goes_on || last.date != nullptr);
    }

    const Grammar& grammar_;
    Tokens tokens_;
    bool ends_phrase_;
    int steps_ = 0;
};

}  // namespace

std::optional<Match> match(const Grammar& grammar, const Sequence& elements, Tokens tokens,
                           std::size_t start) {
    Matcher matcher(grammar, tokens, true);
    return matcher.run(elements, nullptr, start) ? std::optional(std::move(matcher.found)) : std::nullopt;
}

std::size_t size_at(const Grammar& grammar, Known list, Tokens tokens, std::size_t index) {
    if (!can_start(grammar.list(list), at(tokens, index))) {
        return 0;
    }
    Matcher matcher(grammar, tokens, false);
    return matcher.run_alternatives(grammar.list(list), nullptr, index) ? matcher.found.end - index : 0;
}

bool has_word(const Grammar& grammar, Known list, WordId word) {
    return grammar.list(list).members.has(word);
}

}  // namespace recount::patterns
