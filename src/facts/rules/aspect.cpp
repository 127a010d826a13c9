// Decides what a match says of its fact's time: that it holds, begins or ends, and when.

#include <algorithm>

#include "claims/dates.hpp"
#include "facts/rules/match.hpp"
#include "facts/rules/statement.hpp"

namespace recount::patterns {
namespace {

using Phase = Verb::Phase;

/// For a pattern that names its aspect, and so tells of something that has to have happened.
std::optional<Aspect> aspect_of_happening(Aspect named, const Verb& verb) {
    const bool has_happened =
        named == Aspect::past || verb.is_past || verb.is_perfect || (verb.is_be && verb.phase == Phase::none);
    if (!has_happened || verb.is_progressive || verb.is_negated || verb.phase > Phase::became) {
        return std::nullopt;
    }
    return named;
}

std::optional<Aspect> aspect_of_state(const Statement& statement) {
    const Verb& verb = statement.verb;
    const bool is_ongoing = (statement.date != nullptr && statement.date->window.to.empty()) ||
                            at(statement.rest, statement.own_size).lower == "since";
    if (verb.is_negated && verb.is_perfect && verb.phase == Phase::none && is_ongoing &&
        statement.date != nullptr && !statement.date->window.empty()) {
        return Aspect::ends;  // "Has not worked there since 2019"
    }
    if (verb.is_negated) {  // With any other date, it denies too little.
        const bool is_plain = verb.phase == Phase::none && statement.date == nullptr;
        return is_plain ? std::optional(Aspect::denies) : std::nullopt;
    }
    if (verb.phase == Phase::over) {
        return Aspect::ends;
    }
    if (verb.phase != Phase::none) {
        const Aspect change = verb.phase == Phase::stopped ? Aspect::ends : Aspect::begins;
        return verb.is_past || verb.is_perfect ? std::optional(change) : std::nullopt;
    }
    const bool is_experience =
        verb.is_perfect && !verb.is_progressive && !verb.is_be && !is_ongoing &&
        (statement.date == nullptr || statement.date->window.kind == TimeKind::event_time);
    return verb.is_past || is_experience ? Aspect::past : Aspect::holds;
}

/// "No longer works there as of 2023-06" dates the end. "Used to work there in 2019" does not.
Window window_of_end(const Window& window) {
    if (window.to.empty() && !window.from.empty()) {
        const std::size_t size =
            window.precision == Precision::year ? 4 : (window.precision == Precision::month ? 7 : 10);
        const std::vector<DateExpression> start =
            find_dates("in " + window.from.substr(0, size), std::nullopt);
        return start.empty() ? Window{} : start[0].window;
    }
    return window.kind == TimeKind::event_time ? Window{} : window;
}

/// "Is at Acme on Friday" and "is working there this week" tell of no lasting state.
bool is_passing(const Statement& statement) {
    const Verb& verb = statement.verb;
    return (verb.is_be || verb.is_progressive) && verb.phase == Phase::none && statement.date != nullptr &&
           statement.date->window.kind == TimeKind::event_time &&
           statement.date->window.precision <= Precision::week && !statement.date->window.empty();
}

}  // namespace

std::optional<Aspect> aspect_of(const Pattern& pattern, const Statement& statement) {
    if (pattern.aspect) {
        return aspect_of_happening(*pattern.aspect, statement.verb);
    }
    return pattern.phrase.empty() && is_passing(statement) ? std::nullopt : aspect_of_state(statement);
}

Window window_of(const Verb& verb, const Date* date) {
    if (date == nullptr) {
        return {};
    }
    return verb.phase == Phase::over || verb.is_negated ? window_of_end(date->window) : date->window;
}

bool is_former(const Grammar& grammar, const Pattern& pattern, Tokens matched) {
    const auto former = std::ranges::find_if(
        matched, [&](const Token* token) { return has_word(grammar, Known::former, token->word); });
    if (former == matched.end() || std::any_of(matched.begin(), former, [&](const Token* token) {
            return token->is(tag::preposition) ||
                   (!pattern.phrase.empty() && (token->lower == "," || token->lower == "and"));
        })) {
        return false;
    }
    const auto after =
        std::find_if(former + 1, matched.end(), [](const Token* token) { return !token->is_content(); });
    const bool follows_be = std::any_of(
        matched.begin(), former, [&](const Token* token) { return token->word == grammar.id_of("be"); });
    return pattern.is_free || follows_be || after == matched.end() || !(*after)->is_name();
}

}  // namespace recount::patterns
