// Finds each verb of a sentence, and its subject.

#include "facts/rules/statement.hpp"

#include <algorithm>

#include "facts/rules/match.hpp"

namespace recount::patterns {
namespace {

constexpr std::size_t max_subject_tokens = 14;

bool is_relative(const Token& token) {
    return is_any_of(token, {"who", "which", "that"});
}

class StatementFinder {
public:
    StatementFinder(const Grammar& grammar, Sentence& sentence)
        : grammar_(grammar), sentence_(sentence), tokens_(sentence.tokens) {}

    std::vector<Statement> find() {
        for (std::size_t index = 0; index < tokens_.size();) {
            index = std::max(read_at(index), index + 1);
        }
        for (Statement& statement : found_) {
            measure(statement, tokens_);
        }
        for (const Aside& aside : sentence_.asides) {
            const auto dated = std::ranges::find_if(aside.tokens, &Token::date);
            found_.push_back({.subject = {aside.name},
                              .verb = implied_be(0),
                              .rest = aside.tokens,
                              .own_size = aside.tokens.size(),
                              .date = dated == aside.tokens.end() ? nullptr : (*dated)->date});
        }
        return std::move(found_);
    }

private:
    /// The subject and verb that a further verb can share.
    struct Clause {
        Tokens subject;
        Verb verb;
        const Date* opening_date = nullptr;
        bool defines = false;  ///< It reads "is a ...", so that participles describe the subject.
    };

    [[nodiscard]] const Token& token(std::size_t index) const { return at(tokens_, index); }

    [[nodiscard]] Verb implied_be(std::size_t index) const {
        return {.first = index, .end = index, .plain = grammar_.id_of("be"), .is_be = true};
    }

    [[nodiscard]] bool is_finite(std::size_t index, bool is_plural) const {
        while (token(index).is(tag::negation | tag::adverb) && !token(index).is(tag::verb | tag::past)) {
            ++index;
        }
        const Token& word = token(index);
        if (word.kind != Token::Kind::word || token(index - 1).lower == "'s" ||
            (token(index - 1).is(tag::determiner | tag::preposition))) {
            return false;
        }
        const bool is_inflected = word.plain != word.word && word.lower.ends_with('s') &&
                                  !word.is(tag::person) && !token(index + 1).is(tag::auxiliary | tag::past) &&
                                  token(index + 1).lower != "of";
        return word.is(tag::auxiliary | tag::past | tag::timeless) ||
               (word.is(tag::verb_s) && !token(index + 1).is(tag::auxiliary)) || is_inflected ||
               (word.lower.starts_with("co-") && word.plain != word.word) ||
               (is_plural && word.is(tag::verb));
    }

    /// "founded by", "based in" or "starring", as opposed to the adjective in "a retired nurse".
    [[nodiscard]] bool is_participle(std::size_t index) const {
        const Token& word = token(index);
        const Token& next = token(index + 1);
        if (word.is(tag::verb_ing)) {
            return word.plain != word.word &&
                   (next.is_name() || next.is(tag::determiner | tag::preposition)) &&
                   !token(index - 1).is(tag::determiner | tag::preposition) &&
                   !is_any_of(word, {"building", "painting", "recording"});
        }
        return (word.is(tag::past) || word.lower == "set" ||
                (word.lower.starts_with("co-") && word.lower.ends_with("ed"))) &&
               !word.is(tag::auxiliary) && !token(index - 1).is(tag::determiner) &&
               (next.is(tag::preposition) || is_any_of(next, {"and", ","}) || word.date != nullptr);
    }

    /// Returns where to go on.
    std::size_t read_at(std::size_t index) {
        const Token& before = token(index - 1);
        const bool is_joined = is_any_of(before, {"and", "but", ","});
        if (is_relative(before) && is_finite(index, false)) {
            return read_relative(index);
        }
        if (clause_ && is_joined && is_finite(index, is_plain_clause())) {
            return read_joined(index);
        }
        if (clause_ && is_any_of(before, {"after", "before", "since"}) && token(index).is(tag::verb_ing)) {
            return clause_->verb.is_unreal ? index : add_gerund(clause_->subject, index, clause_->verb);
        }
        if (clause_ && clause_->defines && is_participle(index) && (is_joined || describes_subject(index))) {
            return add_participle(clause_->subject, index);
        }
        const bool is_subtitle = !has_verb_ && before.is(tag::mark) && token(index - 2).is_name();
        if (index == 0 || (opens_clause(before) && !is_subtitle) || before.lower == "," ||
            (is_joined && has_verb_)) {
            if (const std::size_t end = read_clause(index); end != index) {
                return end;
            }
        }
        read_description(index);
        // What follows may have a subject that was not recognised.
        if (token(index).is(tag::subject | tag::auxiliary) ||
            is_any_of(token(index), {"that", "whose", "whom", "how", "why", "what", ";"})) {
            clause_ = token(index).lower == "that" && is_finite(index + 1, false) ? clause_ : std::nullopt;
        }
        return index;
    }

    /// "Ana, a nurse at Acme"
    void read_description(std::size_t index) {
        const Token& before = token(index - 1);
        if (before.lower == "," && token(index - 2).is_name() && is_any_of(token(index), {"a", "an"}) &&
            !token(index - 3).is(tag::mark) && !(clause_ && clause_->defines) &&
            !is_any_of(token(index - 3), {"in", "of", "at", "from", "for"})) {
            add(tokens_.subspan(index - 2, 1), implied_be(index));
        }
        // "Is the chair of Oxfam and a fellow of Wolfson College"
        if (clause_ && clause_->verb.is_be && !clause_->verb.is_negated && !clause_->verb.is_unreal &&
            before.lower == "and" && is_any_of(token(index), {"a", "an"}) && token(index - 2).is_name()) {
            add(clause_->subject, implied_be(index)).verb.is_past = clause_->verb.is_past;
        }
    }

    [[nodiscard]] bool is_plain_clause() const {
        return token(clause_->verb.first).word == clause_->verb.plain;
    }

    /// Whether no other common noun stands between "is a ..." and the participle.
    [[nodiscard]] bool describes_subject(std::size_t index) const {
        const Tokens between = tokens_.subspan(clause_->verb.end, index - std::min(index, clause_->verb.end));
        const auto link =
            std::ranges::find_if(between, [](const Token* one) { return one->is(tag::preposition); });
        return link == between.end() ||
               (between.end() - link == 2 && between.back()->is_name() && (*link)->lower != "of");
    }

    /// The end of the words that can be a subject.
    [[nodiscard]] std::size_t end_of_subject(std::size_t first) const {
        bool is_plural = false;
        std::size_t index = first;
        for (; index < tokens_.size() && index < first + max_subject_tokens; ++index) {
            const Token& word = token(index);
            const bool continues_list = word.lower == "," && token(index - 1).is_name() &&
                                        token(index + 1).is_name() && token(index + 2).lower == "and" &&
                                        first == 0;
            if ((index > first && !token(index - 1).is(tag::conjunction) && is_finite(index, is_plural)) ||
                (word.is(tag::mark) && !continues_list) || word.is(tag::subordinator)) {
                break;
            }
            is_plural = is_plural || word.lower == "and";
        }
        return index;
    }

    /// The comma that closes an apposition, and that the verb follows.
    [[nodiscard]] std::optional<std::size_t> end_of_apposition(std::size_t comma) const {
        for (std::size_t index = comma + 2; index < tokens_.size(); ++index) {
            if (token(index).lower == "," && is_finite(index + 1, false)) {
                return index;
            }
        }
        return std::nullopt;
    }

    std::size_t read_clause(std::size_t first) {
        const Token& opening = token(first);
        if (first == 0 && !opening.is_name() && !opening.is(tag::verb_ing) && opening.is(tag::be)) {
            return open_clause({}, 0);  // "2023-07-03 was Ana's first day"
        }
        if (opening.is(tag::preposition | tag::subordinator | tag::past | tag::verb_ing | tag::conjunction |
                       tag::mark)) {
            return first;
        }
        const std::size_t end = end_of_subject(first);
        Tokens subject = tokens_.subspan(first, end - first);
        if (token(end).lower != ",") {
            const bool is_reduced = has_verb_ && is_participle(end) && token(end + 1).lower == "by";
            return !subject.empty() && !is_reduced && is_finite(end, true) ? open_clause(subject, end)
                                                                           : first;
        }
        if (first == 0 && is_finite(end + 1, false) && !end_of_apposition(end)) {
            return open_clause(subject, end + 1);
        }
        const std::optional<std::size_t> closing = end_of_apposition(end);
        const bool is_in_list = token(first - 1).lower == "," && token(first - 2).is_name();
        if (!closing || has_verb_ || is_in_list || subject.empty()) {
            return first;
        }
        if (!subject.back()->is_name() && token(end + 1).is_name()) {  // "Ana's sister, Eva, lives"
            subject = tokens_.subspan(end + 1, 1);
        } else if (is_relative(token(end + 1))) {
            add(subject, read_verb(grammar_, tokens_, end + 2));
        } else if (is_participle(end + 1)) {
            add_participle(subject, end + 1);
        } else {
            add(subject, implied_be(end + 1));
        }
        return open_clause(subject, *closing + 1);
    }

    std::size_t open_clause(Tokens subject, std::size_t index) {
        Verb verb = read_verb(grammar_, tokens_, index);
        const std::size_t first = subject.empty() ? index : subject.data() - tokens_.data();
        // "When Ana lives in Oslo" is yet to come.
        verb.is_unreal = verb.is_unreal ||
                         (!verb.is_past && is_any_of(token(first - 1), {"when", "until", "before", "after"}));
        const Date* date = first == 0 ? opening_date() : nullptr;
        if (!has_verb_ && first > 0) {
            read_opening(subject, first, verb);
        } else if (first > 0 && token(first - 1).is(tag::conjunction)) {
            date = token(first - 1).date;
        }
        has_verb_ = true;
        const bool defines = verb.is_be && !verb.is_negated && !verb.is_unreal &&
                             is_any_of(token(verb.end), {"a", "an", "the"});
        clause_ = {.subject = subject, .verb = verb, .opening_date = date, .defines = defines};
        return add_finite(verb, true);
    }

    [[nodiscard]] const Date* opening_date() const {
        const bool is_there =
            !sentence_.dates.empty() && sentence_.dates[0].span.end <= tokens_[0]->span.start;
        return is_there ? sentence_.dates.data() : nullptr;
    }

    /// "Born in Oslo, Ana ..." and "After leaving Acme, Ana ..."
    void read_opening(Tokens subject, std::size_t first, const Verb& verb) {
        if (token(first - 1).lower != "," || verb.is_unreal) {
            return;
        }
        if (is_any_of(token(0), {"after", "before", "since"}) && token(1).is(tag::verb_ing)) {
            add_gerund(subject, 1, verb);
        } else if (is_any_of(token(token(0).lower == "as" ? 1 : 0), {"a", "an"})) {
            add(subject, implied_be(token(0).lower == "as" ? 1 : 0)).verb.is_past = verb.is_past;
        } else if (token(0).is(tag::past)) {
            for (std::size_t index = 0; index < first; ++index) {
                if (is_participle(index) && (index == 0 || token(index - 1).lower == "and")) {
                    add_participle(subject, index);
                    found_.back().verb.is_past = verb.is_past;
                }
            }
        }
    }

    std::size_t read_joined(std::size_t index) {
        Verb verb = read_verb(grammar_, tokens_, index);
        const Verb& earlier = clause_->verb;
        const bool stands_alone =
            token(index - 1).lower == "but" || token(index).is(tag::auxiliary) || !verb.is_past;
        if ((earlier.is_unreal || earlier.is_negated) && !stands_alone) {
            return verb.end;
        }
        if (earlier.is_be && is_participle(index)) {
            add_participle(clause_->subject, index);
            found_.back().verb.is_past = earlier.is_past;
            if (token(index - 1).lower == ",") {
                return index;
            }
        } else if (token(index - 1).lower == "," && is_any_of(token(index + 1), {"by", "and"})) {
            clause_.reset();  // It describes the object.
            return index;
        } else {
            clause_->verb = verb;
            clause_->defines = verb.is_be && is_any_of(token(verb.end), {"a", "an", "the"});
        }
        return add_finite(verb);
    }

    std::size_t read_relative(std::size_t index) {
        const std::size_t last = index - (token(index - 2).lower == "," ? 3 : 2);
        const bool is_who = token(index - 1).lower == "who";
        const bool is_of_subject =
            clause_ && clause_->defines &&
            (token(last).is_name() ? is_who && is_any_of(token(last - 1), {"in", "from", "at"})
                                   : describes_subject(last + 1));
        const bool is_of_name = token(last).is_name() && token(index - 1).lower != "that" &&
                                token(last - 1).lower != "of" && (is_who || !clause_ || !clause_->defines) &&
                                token(last - 1).lower != "in" && token(last - 1).lower != ",";
        if (!is_of_subject && !is_of_name) {
            clause_.reset();
            return index;
        }
        const Verb verb = read_verb(grammar_, tokens_, index);
        clause_ = {.subject = is_of_subject ? clause_->subject : tokens_.subspan(last, 1), .verb = verb};
        add_finite(verb);
        if (!is_of_subject) {  // A further verb could be either subject's.
            clause_.reset();
        }
        return verb.end;
    }

    std::size_t add_finite(const Verb& verb, bool is_first = false) {
        Statement& statement = add(clause_->subject, verb);
        statement.wording_start = token(verb.first).span.start;
        // "In 2005, Ana left Acme and joined Globex" dates both, but not with "and later".
        const bool follows_at_once = token(verb.first - 1).lower == "and" &&
                                     token(verb.first - 2).lower != "," &&
                                     token(verb.first - 1).span.end + 1 == token(verb.first).span.start;
        statement.date = is_first || (verb.is_past && follows_at_once) ? clause_->opening_date : nullptr;
        return verb.end;
    }

    std::size_t add_gerund(Tokens subject, std::size_t index, const Verb& main) {
        Verb verb = read_verb(grammar_, tokens_, index);
        verb.is_past = true;
        verb.is_unreal = (!main.is_past && !main.is_perfect) || main.is_negated || main.is_progressive;
        add(subject, verb);
        return verb.end;
    }

    std::size_t add_participle(Tokens subject, std::size_t index) {
        if (token(index).is(tag::verb_ing)) {
            add(subject, read_verb(grammar_, tokens_, index));
        } else {
            add(subject, implied_be(index));
            sentence_.edit(tokens_[index]).is_verb = true;
        }
        return index;
    }

    Statement& add(Tokens subject, const Verb& verb) {
        if (verb.end > verb.first && verb.first < tokens_.size()) {
            sentence_.edit(tokens_[verb.first]).is_verb = true;
        }
        Statement& statement = found_.emplace_back(std::vector(subject.begin(), subject.end()), verb);
        std::size_t next = std::min(verb.end, tokens_.size());
        // In "written and directed by Ana" and "owns and runs Acme", each verb gets what follows the last.
        if (verb.is_be && token(next).is(tag::past)) {
            statement.rest.push_back(tokens_[next++]);
        }
        const bool can_share = !verb.is_be || !statement.rest.empty();
        while (can_share && is_any_of(token(next), {",", "and"}) && token(next - 1).date == nullptr &&
               token(next + 1).is(tag::past | tag::verb_s) && !token(next + 1).is(tag::auxiliary)) {
            next += 2;
        }
        statement.rest.append_range(tokens_.subspan(next));
        return statement;
    }

    const Grammar& grammar_;
    Sentence& sentence_;
    Tokens tokens_;
    std::optional<Clause> clause_;
    bool has_verb_ = false;
    std::vector<Statement> found_;
};

}  // namespace

std::vector<Statement> find_statements(const Grammar& grammar, Sentence& sentence) {
    return StatementFinder(grammar, sentence).find();
}

}  // namespace recount::patterns
