// Reads tense, negation and phase off a verb's auxiliaries, so that a pattern needs only its plain form.

#include <algorithm>

#include "facts/rules/match.hpp"
#include "facts/rules/statement.hpp"

namespace recount::patterns {
namespace {

using Phase = Verb::Phase;

class VerbReader {
public:
    VerbReader(const Grammar& grammar, Tokens tokens, std::size_t index)
        : grammar_(grammar), tokens_(tokens), verb_{.first = index, .end = index} {}

    Verb read() {
        skip_adverbs();
        const Token& first = at(tokens_, verb_.end);
        verb_.is_past = first.is(tag::past) || (first.is(tag::timeless) && !first.is(tag::verb_s));
        const Token* head = nullptr;
        do {
            head = &at(tokens_, verb_.end++);
            verb_.is_negated = verb_.is_negated || (head->is(tag::auxiliary) && head->lower.ends_with("t"));
            verb_.is_unreal = verb_.is_unreal || head->is(tag::modal);
            skip_adverbs();
        } while (verb_.end < tokens_.size() && (is_auxiliary(*head) || is_phase(*head)));
        verb_.end = std::min(verb_.end, tokens_.size());
        const bool becomes =
            is(*head, {"become"}) || (is(*head, {"get"}) && at(tokens_, verb_.end).is(tag::past));
        if (becomes && verb_.phase == Phase::none) {
            verb_.phase = Phase::became;
        }
        verb_.is_be = becomes || is(*head, {"be", "remain"});
        verb_.plain = verb_.is_be ? grammar_.id_of("be") : head->plain;
        if (verb_.is_negated && !verb_.is_past && has_any_more()) {
            verb_.is_negated = false;
            verb_.phase = Phase::over;
        }
        return verb_;
    }

private:
    [[nodiscard]] bool is(const Token& token, std::initializer_list<const char*> plain_forms) const {
        return token.plain != 0 && std::ranges::any_of(plain_forms, [&](const char* form) {
                   return token.plain == grammar_.id_of(form);
               });
    }

    void skip_adverbs() {
        for (;; ++verb_.end) {
            const Token& token = at(tokens_, verb_.end);
            if (token.lower == "no" && at(tokens_, verb_.end + 1).lower == "longer") {
                verb_.phase = Phase::over;
                ++verb_.end;
            } else if (token.lower == "not" || token.lower == "never") {
                verb_.is_negated = true;
            } else if (token.is(tag::adverb) && has_word(grammar_, Known::former, token.word)) {
                verb_.phase = Phase::over;
            } else if (token.is(tag::adverb) && has_word(grammar_, Known::unreal, token.word)) {
                verb_.is_unreal = true;
            } else if ((token.lower != "once" && token.lower != "first") ||
                       !at(tokens_, verb_.end + 1).is(tag::past | tag::determiner)) {
                return;
            }
        }
    }

    bool is_auxiliary(const Token& head) {
        const Token& next = *tokens_[verb_.end];
        if (!head.is(tag::auxiliary | tag::be) || next.kind != Token::Kind::word) {
            return false;
        }
        if (is(head, {"have"}) && next.is(tag::past | tag::timeless)) {
            verb_.is_perfect = true;
            return true;
        }
        if (is(head, {"be"}) && next.is(tag::verb_ing) && next.lower != "founding" &&
            next.lower != "managing") {
            verb_.is_progressive = true;
            return true;
        }
        return head.is(tag::modal) || (is(head, {"do"}) && (next.is(tag::verb) || verb_.is_negated));
    }

    bool is_phase(const Token& head) {
        const Token& next = *tokens_[verb_.end];
        const bool has_to = next.lower == "to" && at(tokens_, verb_.end + 1).kind == Token::Kind::word &&
                            !at(tokens_, verb_.end + 1).is(tag::determiner);
        if (!has_to && !next.is(tag::verb_ing) && next.lower != "using" && next.lower != "being") {
            return false;
        }
        if (head.lower == "used" && has_to) {
            verb_.phase = Phase::over;
        } else if (is(head, {"start", "begin"})) {
            verb_.phase = Phase::started;
        } else if (is(head, {"cease"}) || (is(head, {"stop", "quit", "finish"}) && !has_to)) {
            verb_.phase = Phase::stopped;
        } else if (!is(head, {"continue", "keep"})) {
            return false;
        }
        // "Is starting to work" has not yet happened.
        verb_.is_unreal = verb_.is_unreal || verb_.is_progressive;
        verb_.end += has_to ? 1 : 0;
        return true;
    }

    [[nodiscard]] bool has_any_more() const {
        for (std::size_t index = verb_.end; index < tokens_.size() && !tokens_[index]->is(tag::conjunction);
             ++index) {
            const std::string_view word = tokens_[index]->lower;
            if (word == "anymore" ||
                (at(tokens_, index - 1).lower == "any" && (word == "more" || word == "longer"))) {
                return true;
            }
        }
        return false;
    }

    const Grammar& grammar_;
    Tokens tokens_;
    Verb verb_;
};

}  // namespace

Verb read_verb(const Grammar& grammar, Tokens tokens, std::size_t index) {
    return VerbReader(grammar, tokens, index).read();
}

}  // namespace recount::patterns
