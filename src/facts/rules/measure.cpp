// Finds where a statement ends, and which of the sentence's dates is its own.

#include "facts/rules/statement.hpp"

namespace recount::patterns {
namespace {

bool ends_statement(Tokens rest, std::size_t index) {
    const Token& word = *rest[index];
    const Token& next = at(rest, index + 1);
    if (is_any_of(word, {",", "and", "but"})) {
        const bool starts_clause = next.is_name() && at(rest, index + 2).is_verb;
        return word.lower == "but" || next.is_verb || starts_clause ||
               next.is(tag::verb_ing | tag::past | tag::conjunction | tag::subject) ||
               (word.lower == "," && !next.is_name() && !next.is(tag::preposition));
    }
    return word.is_verb || word.is(tag::auxiliary) || opens_clause(word) ||
           (word.is(tag::subordinator) && !word.is(tag::preposition) && word.lower != "cause") ||
           (word.is(tag::past) && next.is(tag::preposition));
}

/// The first date stands, unless it is vague.
void note(const Date* date, const Date*& chosen) {
    if (date != nullptr && (chosen == nullptr || (chosen->window.empty() && !date->window.empty()))) {
        chosen = date;
    }
}

}  // namespace

bool opens_clause(const Token& token) {
    return is_any_of(token, {";", ":", "-", "–", "—", "when", "while", "because", "although", "though",
                             "since", "after", "before", "until", "where", "whereas", "so"});
}

void measure(Statement& statement, Tokens sentence) {
    const Verb& verb = statement.verb;
    const Date* own = nullptr;
    if (verb.end > verb.first) {
        const Token& before = at(sentence, verb.first - 1);
        const bool follows_subject = !statement.subject.empty() && statement.subject.back() == &before;
        if (follows_subject || is_any_of(before, {"and", "but", "who", "which", "that"})) {
            note(before.date, own);
        }
        for (std::size_t index = verb.first; index < verb.end; ++index) {
            note(at(sentence, index).date, own);
        }
        statement.date_after_verb = at(sentence, verb.end - 1).date;
    }
    std::size_t& size = statement.own_size;
    for (; size < statement.rest.size() && (size == 0 || !ends_statement(statement.rest, size)); ++size) {
        note(statement.rest[size]->date, own);
    }
    note(statement.date, own);
    statement.date = own;
}

}  // namespace recount::patterns
