// Makes observations of the dated happenings that no pattern knows.

#include <algorithm>

#include "base/text.hpp"
#include "claims/dates.hpp"
#include "facts/rules/match.hpp"
#include "facts/rules/statement.hpp"

namespace recount::patterns {
namespace {

constexpr std::size_t max_tokens = 16;

/// "Ana", "the Red Cross" or "Ana and others".
const Token* sole_name(Tokens subject) {
    subject = subject.subspan(at(subject, 0).lower == "the" ? 1 : 0);
    const bool is_sole = subject.size() == 1 || (subject.size() == 3 && subject[2]->lower == "others");
    return is_sole && subject[0]->is_name() ? subject[0] : nullptr;
}

bool is_happening(const Grammar& grammar, const Statement& statement, Tokens words) {
    const Verb& verb = statement.verb;
    if (!verb.is_past || verb.is_negated || verb.is_unreal || verb.is_progressive || verb.is_perfect ||
        verb.phase == Verb::Phase::over || has_word(grammar, Known::idle, verb.plain)) {
        return false;
    }
    if (verb.is_be && verb.phase == Verb::Phase::none &&
        (!at(words, 0).is(tag::past) || words[0]->is(tag::feeling) ||
         has_word(grammar, Known::idle, words[0]->plain))) {
        return false;
    }
    const bool is_unclear = std::ranges::any_of(words, [&](const Token* token) {
        return !token->is_name() && has_word(grammar, Known::unclear, token->word);
    });
    // As in "took part in" before "which", and "became a rich" before ", famous man".
    const Token& last = at(words, words.size() - 1);
    const Token& next = at(statement.rest, words.size());
    const bool is_cut =
        last.is(tag::determiner | tag::conjunction | tag::mark) ||
        (last.is(tag::preposition) && next.is(tag::subordinator)) ||
        (next.lower == "," && last.date == nullptr && at(words, words.size() - 2).is(tag::determiner) &&
         at(statement.rest, words.size() + 1).is_content());
    const bool says_what =
        words.empty() || std::ranges::any_of(words, [](const Token* token) {
            return token->is_name() || (token->is_content() && !token->is(tag::vague | tag::feeling));
        });
    return words.size() <= max_tokens && !is_unclear && !is_cut && says_what;
}

std::string without_dates(const Sentence& sentence, Span span) {
    std::string text;
    for (const Date& date : sentence.dates) {
        if (date.span.start >= span.start && date.span.end <= span.end) {
            text += trim(sentence.text.substr(span.start, date.span.start - span.start));
            span.start = date.span.end;
        }
    }
    return one_line(text + std::string(span.of(sentence.text)));
}

void add_life_date(const Token& name, bool is_birth, std::string_view text, std::vector<Assertion>& found) {
    const std::vector<DateExpression> dates =
        find_dates((parse_integer(text) ? "in " : "") + std::string(trim(text)), std::nullopt);
    if (dates.size() == 1 && dates[0].window.kind == TimeKind::event_time) {
        found.push_back({.subject = {.name = name.text, .alias = name.alias},
                         .predicate = is_birth ? "born" : "died",
                         .value = is_birth ? "born" : "died",
                         .phrase = is_birth ? "was born" : "died",
                         .window = dates[0].window});
    }
}

}  // namespace

std::vector<Assertion> read_life_dates(const Sentence& sentence, const Aside& aside, bool was_person) {
    constexpr std::string_view born = "born ";
    const std::string text = replace_all(aside.span.of(sentence.text), "–", "-");
    const std::vector<std::string_view> sides = split(text, '-');
    std::vector<Assertion> found;
    if (text.starts_with(born) && parse_integer(text.substr(born.size()))) {
        add_life_date(*aside.name, true, text.substr(born.size()), found);
    } else if (was_person && sides.size() == 2 && !text.contains("fl.") && !text.contains("c.")) {
        add_life_date(*aside.name, true, sides[0], found);
        add_life_date(*aside.name, false, sides[1], found);
    }
    return found;
}

std::optional<Assertion> read_event(const Grammar& grammar, const Sentence& sentence,
                                    const Statement& statement) {
    const Token* subject = sole_name(statement.subject);
    const Tokens words = Tokens(statement.rest).first(statement.own_size);
    if (subject == nullptr || !statement.wording_start || statement.date == nullptr ||
        statement.date->window.kind != TimeKind::event_time || statement.date->window.from.empty() ||
        statement.date->window.to.empty() || !is_happening(grammar, statement, words)) {
        return std::nullopt;
    }
    const std::string_view date = statement.date->span.of(sentence.text);
    if (date.starts_with("from ") || date.starts_with("for ")) {  // "Found a book from 1900"
        return std::nullopt;
    }
    const Token& head = *sentence.tokens[statement.verb.end - 1];
    // Further on, "Norway established in 1814" is rather the end of a noun phrase.
    if (words.empty() && (head.is(tag::light) || statement.subject[0] != sentence.tokens[0])) {
        return std::nullopt;
    }
    // Articles and "Ana's" are left out of the key, so that "ran a marathon" and "ran the marathon" are one.
    std::vector<std::string> key;
    for (const Token* token :
         Tokens(sentence.tokens).subspan(statement.verb.first, statement.verb.end - statement.verb.first)) {
        key.push_back(token->lower);
    }
    for (const Token* token : words) {
        if (!token->is(tag::determiner | tag::mark) && token->lower != "'s" && token->text != subject->text) {
            key.push_back(fold_case(token->text));
        }
    }
    const Span span{.start = *statement.wording_start,
                    .end = (words.empty() ? head : *words.back()).span.end};
    return Assertion{.subject = {.name = subject->text, .alias = subject->alias},
                     .predicate = "event",
                     .value = join(key, " "),
                     .phrase = without_dates(sentence, span),
                     .window = statement.date->window};
}

}  // namespace recount::patterns
