#include "skills/rules/clauses.hpp"

#include <algorithm>

namespace recount::skills {
namespace {

/// Walks a sentence from left to right. It builds no tree: it only has to know who does what to each word.
class ClauseReader {
public:
    explicit ClauseReader(const Sentence& sentence)
        : sentence_(sentence), is_quoted_(sentence.starts_in_quote) {}

    Clause read(std::size_t place) {
        place_ = place;
        tags_ = sentence_.tags(place);
        clause_.is_at_verb = false;
        if (tags_.is_punctuation() || tags_.any(Tag::joins)) {
            read_boundary();
        } else if (is_verb_here()) {
            read_verb();
        } else if (!read_opening() && !read_auxiliary()) {
            read_other();
        }
        Clause clause = clause_;
        clause.is_quoted = is_quoted_;
        return clause;
    }

private:
    /// What may come next: a subject, its verb, a second verb after "and", or the rest of a noun phrase.
    enum class Slot : std::uint8_t { subject, verb, joined, rest };

    [[nodiscard]] Tags before() const { return sentence_.tags(place_ - 1); }
    [[nodiscard]] Tags after() const { return sentence_.tags(place_ + 1); }

    [[nodiscard]] bool follows_somebody() const {
        const bool is_name = place_ > 1 && before().is_content() && sentence_.has_capital(place_ - 1);
        return is_name || before().any(Tag::person);
    }

    void restart(Mood mood = Mood::stated) {
        clause_ = {.mood = mood};
        slot_ = Slot::subject;
        is_joined_ = false;
    }

    void read_boundary() {
        if (tags_.any(Tag::quote)) {
            is_quoted_ = sentence_.opens_quote(place_);
        } else if (tags_.any(Tag::stop, Tag::ends) ||
                   (clause_.doer == Doer::unknown && tags_.any(Tag::comma))) {
            restart();
        } else if (slot_ != Slot::subject) {
            slot_ = Slot::joined;
            is_joined_ = true;
            clause_.possessor = Doer::unknown;
        }
    }

    /// A subject, or a word that begins a clause.
    bool read_opening() {
        const bool is_inverted =
            tags_.any_from(Tag::be, Tag::can) && !tags_.is_pronoun() && slot_ != Slot::verb &&
            (after().any(Tag::i, Tag::we, Tag::you) || (slot_ == Slot::subject && sentence_.is_question()));
        if (is_inverted || (tags_.any(Tag::asks) && slot_ != Slot::verb && slot_ != Slot::rest &&
                            (sentence_.is_question() || after().any(Tag::to, Tag::auxiliary, Tag::can) ||
                             (slot_ == Slot::subject && (tags_.any(Tag::be) || after().any(Tag::be)))))) {
            restart(Mood::asked);
        } else if (tags_.any(Tag::supposes)) {
            restart(Mood::supposed);
        } else if (tags_.is_pronoun() && is_subject_here()) {
            read_pronoun();
        } else if (tags_.any(Tag::opens) || (tags_.any(Tag::asks) && !after().any(Tag::to))) {
            read_subordinator();
        } else {
            return false;
        }
        return true;
    }

    /// "You" and "it" are objects too.
    [[nodiscard]] bool is_subject_here() const {
        return tags_.any(Tag::i, Tag::we, Tag::be, Tag::auxiliary, Tag::will, Tag::would) ||
               slot_ == Slot::subject || slot_ == Slot::joined || after().any_from(Tag::be, Tag::can);
    }

    void read_pronoun() {
        if (clause_.doer != Doer::unknown) {
            restart();
        }
        clause_.link = Link::direct;
        clause_.doer = tags_.any(Tag::i)     ? Doer::owner
                       : tags_.any(Tag::we)  ? Doer::group
                       : tags_.any(Tag::you) ? Doer::listener
                                             : Doer::other;
        slot_ = Slot::verb;
        read_auxiliary();
    }

    void read_subordinator() {
        if (after().any(Tag::ing_form) && clause_.is_owners() && sentence_.spelling(place_) != "that") {
            slot_ = Slot::verb;  // "while debugging"
        } else if (clause_.mood == Mood::asked || clause_.mood == Mood::ordered) {
            restart(after().any(Tag::i, Tag::we) && clause_.has_verb ? Mood::stated : Mood::asked);
        } else if (clause_.doer != Doer::unknown) {
            // "A tool that uses Redis" is not the owner's deed, and "but fixed it" is.
            const Doer doer = clause_.doer;
            const bool goes_on = sentence_.spelling(place_) == "but" && after().any(Tag::past_form);
            restart();
            clause_.doer = goes_on ? doer : Doer::other;
            slot_ = Slot::joined;
        }
    }

    bool read_auxiliary() {
        if (!tags_.any_from(Tag::be, Tag::negation)) {
            return false;
        }
        clause_.is_negated |= tags_.any(Tag::negation);
        if (!tags_.any_from(Tag::be, Tag::can)) {
            return true;
        }
        if (slot_ == Slot::rest && (clause_.has_verb || clause_.has_be)) {
            const bool is_negated = tags_.any(Tag::negation);
            restart(clause_.mood >= Mood::supposed ? clause_.mood : Mood::stated);
            clause_.doer = Doer::other;
            clause_.is_negated = is_negated;
        } else if (clause_.doer == Doer::unknown) {
            clause_.doer = Doer::implied;
        }
        if (tags_.any(Tag::will, Tag::would, Tag::can)) {
            shift(tags_.any(Tag::will)    ? Mood::planned
                  : tags_.any(Tag::would) ? Mood::supposed
                                          : Mood::claimed);
        }
        clause_.has_be = tags_.any(Tag::be);
        slot_ = Slot::verb;
        return true;
    }

    /// The mood that is further from a deed prevails: "I want to learn" is a plan.
    void shift(Mood mood) { clause_.mood = std::max(clause_.mood, mood); }

    [[nodiscard]] bool is_verb_here() const {
        if (!tags_.is_verb() || before().precedes_noun() || tags_.any(Tag::will, Tag::supposes)) {
            return false;
        }
        if (tags_.any(Tag::auxiliary) &&
            (after().is_pronoun() || after().any(Tag::negation) || slot_ == Slot::subject)) {
            return tags_.any(Tag::past_form) && after().precedes_noun();  // "Did some yoga"
        }
        if (tags_.any(Tag::ing_form)) {
            return is_gerund_a_verb();
        }
        const bool is_past = tags_.any(Tag::past_form, Tag::participle);
        switch (slot_) {
            case Slot::subject:
                return !tags_.any(Tag::s_form) && !after().any(Tag::be) && !after().is_punctuation();
            case Slot::verb:
                return is_past || before().any(Tag::to) ||
                       (!clause_.has_be && (!clause_.has_verb || clause_.verb.any(Tag::auxiliary)));
            case Slot::joined:
                return is_past || (tags_.any(Tag::base_form) && clause_.verb.any(Tag::base_form) &&
                                   !clause_.verb.any(Tag::past_form));
            case Slot::rest:
                return clause_.has_verb
                           ? is_past && !after().any(Tag::means) && (is_joined_ || follows_somebody())
                           : !clause_.has_be && !before().is_preposition();
        }
        return false;
    }

    [[nodiscard]] bool is_gerund_a_verb() const {
        if (slot_ == Slot::subject) {
            // "Painting is fun" tells of no deed, and "Painting the shed today" does.
            const auto rest = sentence_.tokens.subspan(place_ + 1)
                                  .first(std::min<std::size_t>(12, sentence_.tokens.size() - place_ - 1));
            return !after().is_punctuation() && !before().any(Tag::stop) &&
                   std::ranges::none_of(rest, [](const Token& token) {
                       return token.tags.any_from(Tag::be, Tag::can) ||
                              token.tags.any(Tag::s_form, Tag::me) || token.tags.is_pronoun();
                   });
        }
        if (tags_.any(Tag::means) && clause_.verb.any_from(Tag::makes, Tag::reviews)) {
            return false;  // "built it using Go"
        }
        const bool is_adjective =
            after().any(Tag::lesson, Tag::occasion, Tag::role) || (slot_ == Slot::rest && clause_.is_in_noun);
        return !is_adjective && (clause_.link <= Link::means || clause_.mood == Mood::planned);
    }

    void read_verb() {
        if (clause_.doer == Doer::unknown) {
            read_missing_subject();
        } else if (is_delegated()) {
            clause_.doer = Doer::other;
        } else if (clause_.verb.any(Tag::consumes) && tags_.any(Tag::ing_form) && before().is_preposition()) {
            shift(Mood::learnt);  // "watched a video on building it"
        } else if (slot_ == Slot::rest && clause_.has_verb &&
                   (!tags_.any(Tag::ing_form) || before().any(Tag::person) ||
                    clause_.verb.any(Tag::consumes))) {
            restart();
            clause_.doer = Doer::other;
        } else if (slot_ == Slot::joined && tags_.any(Tag::past_form) && !tags_.any(Tag::base_form)) {
            clause_.is_negated &=
                sentence_.spelling(place_ - 1) == "or" || sentence_.spelling(place_ - 1) == "nor";
            clause_.mood = clause_.mood < Mood::supposed ? Mood::stated : clause_.mood;
            clause_.has_be = false;
        } else if (slot_ != Slot::joined) {
            follow_chain();
        }
        const bool is_passive =
            clause_.has_be && !clause_.has_verb && !tags_.any(Tag::ing_form, Tag::base_form);
        take_verb(is_passive ? Tags{} : tags_);
        if (tags_.any(Tag::teaches) && (is_passive || after().any(Tag::me))) {
            clause_.doer = Doer::owner;
            clause_.verb = {};
            clause_.verb.add(Tag::studies);
        } else if (tags_.any(Tag::plans)) {
            shift(Mood::planned);
        } else if (tags_.any(Tag::likes) && clause_.mood == Mood::supposed && clause_.is_owners()) {
            clause_.mood = Mood::planned;
        } else if (is_passive) {
            clause_.verb.add(Tag::inert);
        } else if (tags_.any(Tag::reports)) {
            const bool is_negated = clause_.is_negated;
            restart(clause_.mood);
            clause_.is_negated = is_negated;
        }
    }

    /// "Had Ivo write it", "got Ivo to write it".
    [[nodiscard]] bool is_delegated() const {
        if (before().any(Tag::to)) {
            return sentence_.spelling(place_ - 3) == "got" && sentence_.has_capital(place_ - 2);
        }
        return slot_ == Slot::rest && !clause_.has_verb && tags_.any(Tag::base_form) && follows_somebody();
    }

    void take_verb(Tags tags) {
        clause_.verb = tags;
        clause_.has_verb = clause_.is_at_verb = true;
        clause_.has_be = clause_.has_lesson = clause_.is_in_noun = is_joined_ = false;
        clause_.link = Link::direct;
        clause_.possessor = Doer::unknown;
        slot_ = tags.any(Tag::auxiliary) ? Slot::verb : Slot::rest;
    }

    void read_missing_subject() {
        clause_.doer = Doer::implied;
        const std::string_view next = sentence_.spelling(place_ + 1);
        if (!tags_.any(Tag::base_form, Tag::past_form, Tag::ing_form) || next == "by" || next == "for") {
            clause_.doer = Doer::other;  // "Written in Go", "Designed for Linux"
        } else if (sentence_.is_question()) {
            shift(Mood::asked);
        } else if (!tags_.any(Tag::past_form, Tag::ing_form, Tag::plans, Tag::likes)) {
            shift(Mood::ordered);
        }
    }

    /// What the verb before makes of this one: "love painting", "learnt to weld", "asked Ivo to write".
    void follow_chain() {
        const Tags first = clause_.verb;
        if (first.any(Tag::plans, Tag::likes) && sentence_.tags(place_ - 2).any(Tag::you)) {
            shift(Mood::ordered);
        } else if (first.any(Tag::delegates) ||
                   (before().any(Tag::to) && sentence_.tags(place_ - 2).any(Tag::person)) ||
                   (first.any(Tag::teaches) && before().any(Tag::to))) {
            clause_.doer = Doer::other;
        } else if (first.any(Tag::likes)) {
            shift(Mood::liked);
        } else if ((first.any(Tag::studies, Tag::researches) && clause_.link == Link::direct) ||
                   clause_.has_lesson) {
            shift(Mood::learnt);
        } else if (first.any(Tag::knows)) {
            shift(Mood::claimed);
        } else if (before().any(Tag::to) && !first.any(Tag::begins, Tag::practises, Tag::consumes) &&
                   !first.any_from(Tag::makes, Tag::uses)) {
            shift(Mood::planned);  // "I am keen to weld", "I bought wool to knit"
        }
    }

    void read_other() {
        if (tags_.any(Tag::filler, Tag::later) && !tags_.precedes_noun()) {
            return;
        }
        if (tags_.is_preposition()) {
            read_preposition();
            return;
        }
        if (slot_ == Slot::verb && !clause_.has_verb && !clause_.has_be && tags_.is_content() &&
            before().is_pronoun() && !before().any(Tag::auxiliary)) {
            take_verb({});
            return;
        }
        if (tags_.any(Tag::claim) && !clause_.verb.any_from(Tag::makes, Tag::consumes)) {
            shift(Mood::claimed);
            clause_.doer = clause_.doer == Doer::unknown ? Doer::implied : clause_.doer;
        }
        if (tags_.any(Tag::my, Tag::your, Tag::their, Tag::possessive)) {
            clause_.possessor = tags_.any(Tag::my)     ? Doer::owner
                                : tags_.any(Tag::your) ? Doer::listener
                                                       : Doer::other;
        }
        clause_.is_in_noun = tags_.precedes_noun() ||
                             (clause_.is_in_noun && before().precedes_noun() && !tags_.any(Tag::occasion));
        clause_.has_lesson |= tags_.any(Tag::lesson);
        clause_.doer = clause_.doer == Doer::unknown ? Doer::other : clause_.doer;
        slot_ = Slot::rest;
    }

    void read_preposition() {
        clause_.possessor = Doer::unknown;
        clause_.is_in_noun = false;
        if (tags_.any(Tag::to) && after().any(Tag::base_form)) {
            slot_ = clause_.doer == Doer::unknown ? Slot::subject : Slot::verb;
            return;
        }
        if (sentence_.spelling(place_) == "by" && clause_.doer == Doer::implied &&
            !after().any(Tag::ing_form)) {
            clause_.doer = Doer::other;
        }
        if (tags_.any(Tag::about)) {
            clause_.link = Link::topic;
        } else if (clause_.link != Link::topic && sentence_.spelling(place_) != "of") {
            clause_.link = tags_.any(Tag::purpose) ? Link::purpose
                           : tags_.any(Tag::apart) ? Link::apart
                                                   : Link::means;
        }
        clause_.doer =
            clause_.doer == Doer::unknown && clause_.mood == Mood::stated ? Doer::other : clause_.doer;
        slot_ = Slot::rest;
    }

    const Sentence& sentence_;
    std::size_t place_ = 0;
    Tags tags_;
    Clause clause_;
    Slot slot_ = Slot::subject;
    bool is_joined_ = false;  ///< "And" or a comma has come since the verb, so a new subject may have too.
    bool is_quoted_;
};

}  // namespace

std::vector<Clause> read_clauses(const Sentence& sentence) {
    ClauseReader reader(sentence);
    std::vector<Clause> clauses;
    clauses.reserve(sentence.tokens.size());
    for (std::size_t place = 0; place < sentence.tokens.size(); ++place) {
        clauses.push_back(reader.read(place));
    }
    return clauses;
}

}  // namespace recount::skills
