#include "facts/model/ruling.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "facts/model/wording.hpp"

namespace recount {
namespace {

using facts::Wording;
using Outcome = std::expected<void, std::string>;

Outcome refuse(const char* reason) {
    return std::unexpected(reason);
}

/// One ruling on one pair. Each outcome checks all that it needs before it changes anything.
class Case {
public:
    Case(Comparand& one, const Comparand& target, const Predicates& predicates)
        : one_(one),
          target_(target),
          own_(one.verdict.assertion),
          other_(target.verdict.assertion),
          predicates_(predicates) {}

    Outcome same() {
        return check_sameness().transform([&] { join("the same as an earlier report"); });
    }

    Outcome ends() {
        if (one_.subject != target_.subject || own_.predicate != other_.predicate) {
            return refuse("an ending needs the same subject and predicate");
        }
        if (!is_state(other_, predicates_)) {
            return refuse("what has happened cannot end");
        }
        if (is_negative() && (!own_.is_relation() || one_.object == target_.object)) {
            join("it states the end of an earlier report");
            own_.phrase = other_.phrase;
            own_.aspect = Aspect::ends;
            return {};
        }
        const bool succeeds = !is_negative() && own_.aspect != Aspect::past && !is_identical(one_, target_) &&
                              own_.is_relation() == other_.is_relation();
        if (!succeeds || predicates_.find(own_.predicate).predicate.shape != Shape::one) {
            return refuse("the claim states no end, and the predicate has no single value to replace");
        }
        // A date that is only a day on which it held is no start.
        if (own_.window.empty() || own_.window.kind == TimeKind::event_time) {
            own_.aspect = Aspect::begins;
        }
        one_.verdict.reason = "it takes the place of an earlier value";
        return {};
    }

    Outcome contradicts() {
        const bool has_same_subject = one_.subject == target_.subject;
        if (own_.aspect == Aspect::denies && has_same_subject && check_sameness()) {
            join("it denies an earlier report");
            return {};
        }
        if (is_negative() || is_identical(one_, target_) || roles_of(own_) != roles_of(other_)) {
            return refuse("it is no objection to that fact");
        }
        if (has_same_subject && !own_.is_relation() && !other_.is_relation()) {
            return dispute();
        }
        if (own_.predicate != other_.predicate) {
            return refuse("a contradiction needs the same predicate");
        }
        if (!is_state(other_, predicates_)) {
            // The denial must be of that occasion, whatever date this claim has.
            join("it cannot be true together with an earlier report");
            own_.aspect = Aspect::denies;
            own_.window = other_.window;
            return {};
        }
        // Two values of a predicate that has one at a time are weighed against each other anyway.
        return has_same_subject && predicates_.find(own_.predicate).predicate.shape == Shape::one
                   ? Outcome()
                   : refuse("both can hold");
    }

    Outcome revises() {
        if (own_.window.empty() || own_.aspect == Aspect::denies) {
            return refuse("a date that the claim does not give");
        }
        return check_sameness().transform([&] {
            Window window = own_.window;
            Window former = other_.window;
            // The day of joining or leaving corrects one bound of a state, and leaves the other.
            if (is_state(other_, predicates_) &&
                (window.kind != TimeKind::effective_period || window.from.empty() || window.to.empty())) {
                const bool is_end = own_.aspect == Aspect::ends || window.from.empty();
                (is_end ? window.from : window.to).clear();
                window.kind = TimeKind::effective_period;
                former.from = former.to = is_end ? former.to : former.from;
            }
            if (former.empty() || window.empty()) {
                join("the same as an earlier report");
            } else {
                correct("it corrects the date of an earlier report", window, former);
            }
        });
    }

    Outcome clears() {
        const Wording claim(one_.claims.front());
        const bool gives_date = !own_.window.empty() && own_.aspect != Aspect::denies;
        if (other_.window.empty() || gives_date || !(claim.has("negation") || claim.has("doubt"))) {
            return refuse("the claim takes no date back");
        }
        return check_sameness().transform(
            [&] { correct("it takes back the date of an earlier report", {}, other_.window); });
    }

private:
    [[nodiscard]] bool is_negative() const {
        return own_.aspect == Aspect::ends || own_.aspect == Aspect::denies;
    }

    [[nodiscard]] static std::set<std::string_view> roles_of(const Assertion& assertion) {
        const std::string words = assertion.predicate + " " + assertion.phrase;
        return Wording(words).roles();
    }

    [[nodiscard]] Outcome check_sameness() const {
        if (one_.subject != target_.subject || (own_.is_relation() && one_.object != target_.object)) {
            return refuse("they are about different entities");
        }
        if (roles_of(own_) != roles_of(other_)) {
            return refuse("winning, taking part and enjoying are distinct");
        }
        const auto is_governed = [](const Assertion& one) {
            return !one.predicate.starts_with(other_prefix);
        };
        if (own_.predicate != other_.predicate && is_governed(own_) && is_governed(other_)) {
            return refuse("the vocabulary keeps their predicates apart");
        }
        if (!own_.is_relation() && other_.is_relation() && own_.predicate != other_.predicate) {
            return refuse("only one of them is a relation");
        }
        const auto own = Wording(own_.value).numbers();
        return own.empty() || own == Wording(other_.value).numbers() ? Outcome()
                                                                     : refuse("their numbers differ");
    }

    Outcome dispute() {
        if (own_.aspect == Aspect::past && is_state(other_, predicates_)) {
            return refuse("both can hold");
        }
        own_.predicate = other_.predicate;
        own_.topic = other_.topic.empty() ? other_.value : other_.topic;
        own_.aspect = Aspect::disputes;
        one_.sources.append_range(target_.sources);
        one_.verdict.reason = "it cannot be true together with an earlier report";
        return {};
    }

    /// Makes it evidence on the target's fact. It keeps its own words where it can.
    void join(const char* reason) {
        if (!is_identical(one_, target_) || own_.topic != other_.topic) {
            one_.sources.append_range(target_.sources);
        }
        if (one_.subject != target_.subject || one_.object != target_.object) {
            one_.referents.append_range(target_.referents);
            own_.subject = one_.subject == target_.subject ? own_.subject : other_.subject;
            own_.object = one_.object == target_.object ? own_.object : other_.object;
            one_.subject = target_.subject;
            one_.object = target_.object;
        }
        own_.predicate = other_.predicate;
        own_.value = other_.value;
        own_.topic = other_.topic;
        own_.phrase = other_.is_relation() ? "" : own_.phrase;
        one_.verdict.reason = reason;
    }

    void correct(const char* reason, const Window& window, const Window& former) {
        join(reason);
        own_.aspect = Aspect::corrects;
        own_.window = window;
        own_.former = {.from = former.from, .to = former.to};
    }

    Comparand& one_;
    const Comparand& target_;
    Assertion& own_;
    const Assertion& other_;
    const Predicates& predicates_;
};

}  // namespace

Outcome apply_ruling(Ruling ruling, Comparand& one, const Comparand& target, const Predicates& predicates) {
    Case ruled(one, target, predicates);
    switch (ruling) {
        case Ruling::fresh:
            break;
        case Ruling::same:
            return ruled.same();
        case Ruling::ends:
            return ruled.ends();
        case Ruling::contradicts:
            return ruled.contradicts();
        case Ruling::revises:
            return ruled.revises();
        case Ruling::clears:
            return ruled.clears();
    }
    return {};
}

bool is_identical(const Comparand& one, const Comparand& other) {
    return one.subject == other.subject && one.object == other.object &&
           one.verdict.assertion.predicate == other.verdict.assertion.predicate &&
           fold_case(one.verdict.assertion.value) == fold_case(other.verdict.assertion.value);
}

bool is_state(const Assertion& assertion, const Predicates& predicates) {
    const Shape shape = predicates.find(assertion.predicate).predicate.shape;
    return shape == Shape::many || shape == Shape::one;
}

}  // namespace recount
