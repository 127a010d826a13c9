#include "facts/model/compare.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include <fmt/format.h>

#include "base/text.hpp"
#include "claims/model/prompts.hpp"
#include "facts/model/prompts.hpp"
#include "facts/model/wording.hpp"

namespace recount {
namespace {

using facts::Wording;

constexpr std::size_t most_of_subject = 5;
constexpr std::size_t most_of_context = 2;

std::size_t count_shared_entities(const Comparand& one, const Comparand& other) {
    const auto is_in_other = [&](const std::string& entity) {
        return !entity.empty() && (entity == other.object || std::ranges::contains(other.context, entity) ||
                                   (entity == other.subject && entity != one.subject));
    };
    return static_cast<std::size_t>(std::ranges::count_if(one.context, is_in_other)) +
           (is_in_other(one.object) ? 1 : 0);
}

std::string statement_of(const Assertion& one, const Predicates& predicates) {
    const std::string rest = one.is_relation()
                                 ? predicates.find(one.predicate).predicate.wording + " " + one.object.name
                                 : one.phrase;
    return fmt::format("{}{}{}.", one.subject.name, rest.starts_with('\'') ? "" : " ", rest);
}

/// An objection also says something of its own. And a relation stays in the vocabulary, even where it
/// supports a fact that is outside it.
bool loses_its_own_fact(const Assertion& before, const Assertion& after) {
    return (after.aspect == Aspect::denies && before.aspect != Aspect::denies) ||
           (before.is_relation() && after.predicate.starts_with(other_prefix) &&
            !before.predicate.starts_with(other_prefix));
}

/// One request, and the reading of its reply. Facts and assertions are in one list, the facts first.
class Comparison {
public:
    Comparison(std::span<const Comparand> assertions, std::span<const Comparand> facts,
               const Predicates& predicates)
        : predicates_(predicates), first_(facts.size()), all_(std::from_range, facts) {
        all_.append_range(assertions);
        for (std::size_t index = first_; index < all_.size(); ++index) {
            targets_.push_back(targets_of(index));
        }
    }

    [[nodiscard]] bool needs_model() const {
        return std::ranges::any_of(std::views::iota(0UZ, targets_.size()),
                                   [&](std::size_t index) { return is_open(index); });
    }

    [[nodiscard]] ChatRequest to_chat() {
        Json facts = Json::array();
        std::size_t shown_facts = 0;
        std::size_t open = 0;
        std::map<std::size_t, Json> assertions;
        const auto show = [&](std::size_t index) {
            const std::string label =
                index < first_ ? label_of('F', shown_facts) : label_of('A', index - first_);
            const auto [entry, is_new] = labels_.try_emplace(index, label);
            if (is_new && index < first_) {
                ++shown_facts;
                facts.push(to_json(index).set("claims", all_[index].claims));
            } else if (is_new) {
                assertions.emplace(index, to_json(index).set("claim", all_[index].claims.front()));
            }
            return entry->second;
        };
        for (std::size_t index = 0; index < targets_.size(); ++index) {
            if (is_open(index)) {
                ++open;
                show(first_ + index);
                const Json targets = Json::array_of(targets_[index], show);
                assertions.at(first_ + index).set("compare", targets);
            }
        }
        const Json listed = Json::array_of(assertions, [](const auto& entry) { return entry.second; });
        return request_for(FactStep::adjudicate, Json::object({{"facts", facts}, {"assertions", listed}}),
                           200 + (open * 40));
    }

    /// In order, so that an assertion is joined to an earlier one as that has been ruled.
    [[nodiscard]] std::vector<Compared> finish(JsonValue verdicts) {
        std::map<std::size_t, JsonValue> by_assertion;
        for (const JsonValue verdict : verdicts.items()) {
            if (const auto index = index_of('A', verdict["assertion"].text(), targets_.size());
                index && is_open(*index)) {
                by_assertion.try_emplace(*index, verdict);
            }
        }
        std::vector<Compared> compared(targets_.size());
        for (std::size_t index = 0; index < compared.size(); ++index) {
            rule(index, by_assertion[index], compared[index]);
            follow_topic(index);
            compared[index].evidence.push_back(all_[first_ + index]);
        }
        return compared;
    }

private:
    /// Shared context only nominates. Of another subject, only an event can be objected to.
    [[nodiscard]] std::vector<std::size_t> targets_of(std::size_t index) const {
        const Comparand& one = all_[index];
        const Assertion& own = one.verdict.assertion;
        const Wording phrase(own.phrase);
        std::vector<std::pair<std::size_t, std::size_t>> ranked;
        for (std::size_t earlier = 0; earlier < index; ++earlier) {
            const Comparand& other = all_[earlier];
            const Assertion& theirs = other.verdict.assertion;
            const std::size_t shared = count_shared_entities(one, other);
            const bool is_akin = own.predicate == theirs.predicate;
            if (theirs.aspect != Aspect::denies && other.sources.front() != one.sources.front() &&
                (other.subject == one.subject || (shared > 0 && is_akin && !is_state(theirs, predicates_)))) {
                const std::size_t likeness = (is_identical(one, other) ? 100 : 0) + (is_akin ? 3 : 0) +
                                             (2 * (shared + phrase.count_shared(Wording(theirs.phrase))));
                ranked.emplace_back(likeness, earlier);
            }
        }
        std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });
        std::vector<std::size_t> targets;
        std::size_t of_subject = 0;
        std::size_t of_context = 0;
        for (const std::size_t earlier : ranked | std::views::values) {
            if (all_[earlier].subject == one.subject ? of_subject++ < most_of_subject
                                                     : of_context++ < most_of_context) {
                targets.push_back(earlier);
            }
        }
        return targets;
    }

    /// Whether the code would take any ruling on it that changes something.
    [[nodiscard]] bool is_open(std::size_t index) const {
        const Comparand& one = all_[first_ + index];
        return std::ranges::any_of(targets_[index], [&](std::size_t target) {
            return std::ranges::any_of(
                std::array{Ruling::same, Ruling::ends, Ruling::contradicts, Ruling::revises, Ruling::clears},
                [&](Ruling ruling) {
                    Comparand ruled = one;
                    return apply_ruling(ruling, ruled, all_[target], predicates_) &&
                           (!is_identical(ruled, one) ||
                            ruled.verdict.assertion.aspect != one.verdict.assertion.aspect);
                });
        });
    }

    [[nodiscard]] Json to_json(std::size_t index) const {
        const Comparand& one = all_[index];
        const Assertion& assertion = one.verdict.assertion;
        Json json =
            Json::object({{"label", labels_.at(index)}, {"statement", statement_of(assertion, predicates_)}});
        if (assertion.aspect != Aspect::holds) {
            json.set("aspect", name_of(assertion.aspect));
        }
        if (!assertion.window.empty()) {
            json.set("time", window_in_words(assertion.window));
        }
        return one.said.empty() ? json : json.set("said", one.said);
    }

    void rule(std::size_t index, JsonValue verdict, Compared& into) {
        const Ruling ruling = from_name<Ruling>(verdict["verdict"].text()).value_or(Ruling::fresh);
        if (ruling == Ruling::fresh) {
            return;
        }
        Comparand& one = all_[first_ + index];
        const Comparand before = one;
        const auto target = std::ranges::find_if(targets_[index], [&](std::size_t offered) {
            return labels_.contains(offered) && labels_.at(offered) == trim(verdict["target"].text());
        });
        const auto outcome = target == targets_[index].end()
                                 ? std::unexpected<std::string>("a fact that was not offered")
                                 : apply_ruling(ruling, one, all_[*target], predicates_);
        if (!outcome) {
            // The target goes unnamed: its words are another document's, which may be forgotten.
            into.refusals.push_back(
                {.reason = outcome.error(),
                 .proposed = fmt::format("{}: \"{}\"", describe(before.verdict.assertion), name_of(ruling))});
        } else if (loses_its_own_fact(before.verdict.assertion, one.verdict.assertion)) {
            into.evidence.push_back(before);
        }
    }

    /// A repeat of one side of a dispute is weighed where that side is.
    void follow_topic(std::size_t index) {
        Comparand& one = all_[first_ + index];
        for (const std::size_t target : targets_[index]) {
            const std::string& topic = all_[target].verdict.assertion.topic;
            if (one.verdict.assertion.topic.empty() && !topic.empty() && is_identical(one, all_[target])) {
                one.verdict.assertion.topic = topic;
                one.sources.append_range(all_[target].sources);
            }
        }
    }

    const Predicates& predicates_;
    std::size_t first_;
    std::vector<Comparand> all_;
    std::vector<std::vector<std::size_t>> targets_;  ///< Of each assertion.
    std::map<std::size_t, std::string> labels_;
};

}  // namespace

Result<std::vector<Compared>> compare(ChatModel& model, std::span<const Comparand> assertions,
                                      std::span<const Comparand> facts, const Predicates& predicates) {
    Comparison comparison(assertions, facts, predicates);
    if (!comparison.needs_model()) {
        return comparison.finish({});
    }
    return model.ask(comparison.to_chat()).transform([&](const ChatReply& reply) {
        JsonParser parser;
        return comparison.finish(require(parser.parse(reply.json))["verdicts"]);
    });
}

}  // namespace recount
