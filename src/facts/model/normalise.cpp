#include "facts/model/normalise.hpp"

#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "claims/dates.hpp"
#include "claims/model/prompts.hpp"
#include "entities/name.hpp"
#include "facts/model/prompts.hpp"
#include "facts/model/wording.hpp"

namespace recount {
namespace {

using facts::Wording;

constexpr std::size_t most_context = 3;
constexpr std::size_t longest_predicate = 48;

Json input_for(std::span<const SpokenClaim> claims, const Predicates& predicates) {
    Json relations = Json::array();
    Json observations = Json::array();
    for (const Predicate& predicate : predicates.all()) {
        (predicate.is_of_observations ? observations : relations).push(predicate.name);
    }
    Json listed = Json::array();
    for (std::size_t index = 0; index < claims.size(); ++index) {
        const Claim& claim = claims[index].claim;
        Json one = Json::object({{"label", label_of('C', index)}, {"text", claim.text}});
        listed.push(claim.window.empty() ? one : one.set("time", window_in_words(claim.window)));
    }
    return Json::object({{"relations", relations}, {"observations", observations}, {"claims", listed}});
}

/// A statement has no dates, since its window can be revised.
std::string without_dates(std::string text) {
    for (const DateExpression& date : find_dates(text, std::nullopt) | std::views::reverse) {
        if (!date.window.empty()) {
            text.erase(date.span.start, date.span.size());
        }
    }
    text.erase(text.find_last_not_of(" ,.") + 1);
    return one_line(text);
}

Assertion proposal_of(JsonValue item, const Claim& claim, const Predicates& predicates) {
    const Predicates::Meaning meaning = predicates.find(one_line(item["predicate"].text()));
    Assertion one{.subject = {.name = one_line(item["subject"].text())},
                  .predicate = meaning.predicate.name,
                  .object = {.name = one_line(item["object"].text())},
                  .aspect = from_name<Aspect>(item["aspect"].text()).value_or(Aspect::holds),
                  .window = item["dated"].is_true() ? claim.window : Window{}};
    if (one.is_relation() && !meaning.predicate.is_of_observations) {
        if (meaning.is_inverse) {
            std::swap(one.subject, one.object);
        }
        return one;
    }
    one.object = {};
    one.phrase = one_line(item["phrase"].text());
    one.value = one_line(item["value"].text());
    if (one.phrase.starts_with(one.subject.name + " ") || one.phrase.starts_with(one.subject.name + "'")) {
        one.phrase = one_line(one.phrase.substr(one.subject.name.size()));
    }
    if (!one.window.empty()) {
        one.phrase = without_dates(std::move(one.phrase));
        one.value = without_dates(std::move(one.value));
    }
    // Nobody is born twice, so nothing may tell two reports of it apart.
    if (meaning.predicate.is_of_observations && meaning.predicate.shape == Shape::once) {
        one.value.clear();
    } else if (one.value.empty()) {
        one.value = one.phrase;
    }
    return one;
}

/// Holds what a model proposes for one claim against that claim's words.
class Gates {
public:
    explicit Gates(const SpokenClaim& spoken) : spoken_(spoken), claim_(spoken.claim.text) {}

    /// Gives the name the claim's spelling. Returns why it is no name there; empty if it is one.
    [[nodiscard]] std::string settle_name(std::string& name) const {
        const std::string spelled = claim_.spelling_of(name);
        if (spelled.empty()) {
            return "a name that the claim lacks";
        }
        const bool is_speaker = fold_case(spelled) == fold_case(spoken_.speaker);
        name = is_speaker ? std::string(spoken_.speaker) : spelled;
        return is_speaker || (can_name(name) && !claim_.is_indefinite(name))
                   ? ""
                   : "a bare noun, which is no name";
    }

    /// Why the claim does not bear it out; empty if it does.
    [[nodiscard]] std::string settle(Assertion& one) const {
        std::string refusal = settle_name(one.subject.name);
        if (refusal.empty()) {
            refusal = one.is_relation() ? settle_name(one.object.name) : check_observation(one);
        }
        if (refusal.empty()) {
            refusal = check_predicate(one);
        }
        return refusal.empty() ? check_aspect(one) : refusal;
    }

private:
    [[nodiscard]] std::string check_observation(const Assertion& one) const {
        if (one.phrase.empty()) {
            return "neither an object nor a phrase";
        }
        return claim_.grounds(Wording(one.phrase)) && claim_.grounds(Wording(one.value))
                   ? ""
                   : "a value that the claim lacks";
    }

    [[nodiscard]] std::string check_predicate(const Assertion& one) const {
        if (one.predicate == other_prefix || one.predicate.size() > longest_predicate) {
            return "no usable predicate";
        }
        if (one.subject.name == one.object.name) {
            return "a relation of a name to itself";
        }
        const std::string words = one.predicate + " " + one.phrase;
        const auto told = claim_.roles();
        return told.empty() || std::ranges::includes(told, Wording(words).roles())
                   ? ""
                   : "winning, taking part and enjoying are distinct";
    }

    [[nodiscard]] std::string check_aspect(const Assertion& one) const {
        const Wording phrase(one.phrase);
        const std::size_t place =
            one.is_relation()
                ? std::max(claim_.find(one.subject.name), claim_.find(one.object.name)).value_or(0)
                : claim_.place_of(phrase);
        const bool is_negated = claim_.is_negated(place) && !phrase.has("negation");
        if (claim_.is_unreal(place, spoken_.speaker)) {
            return "a plan, a guess or hearsay";
        }
        if (one.aspect == Aspect::denies) {
            return is_negated ? "" : "a denial that the claim does not make";
        }
        if (one.aspect != Aspect::ends) {
            return is_negated ? "the claim denies it" : "";
        }
        const bool has_end = one.window.kind == TimeKind::effective_period && !one.window.to.empty();
        return is_negated || has_end || claim_.has("ending") || !claim_.has("lasting")
                   ? ""
                   : "an ending that the claim does not state";
    }

    const SpokenClaim& spoken_;
    Wording claim_;
};

void read_assertion(JsonValue item, const SpokenClaim& spoken, const Predicates& predicates,
                    Interpretation& into) {
    const Gates gates(spoken);
    Assertion one = proposal_of(item, spoken.claim, predicates);
    std::string refusal =
        from_name<Aspect>(item["aspect"].text()) ? gates.settle(one) : "a plan, a guess or hearsay";
    if (!refusal.empty()) {
        into.refusals.push_back({.reason = std::move(refusal), .proposed = describe(one)});
        return;
    }
    for (const JsonValue named : item["context"].items()) {
        std::string name = one_line(named.text());
        if (one.context.size() < most_context && gates.settle_name(name).empty() &&
            name != one.subject.name && name != one.object.name && find_dates(name, std::nullopt).empty()) {
            one.context.push_back({.name = std::move(name)});
        }
    }
    const auto is_repeat = [&](const Verdict& known) { return describe(known.assertion) == describe(one); };
    if (std::ranges::none_of(into.verdicts, is_repeat)) {
        into.verdicts.push_back({.assertion = std::move(one)});
    }
}

void read_alias(JsonValue item, const SpokenClaim& spoken, Interpretation& into) {
    const Gates gates(spoken);
    std::string name = one_line(item["name"].text());
    std::string alias = one_line(item["alias"].text());
    const auto is_at_an_end = [&](const Verdict& verdict) {
        return verdict.assertion.subject.name == alias || verdict.assertion.object.name == alias;
    };
    if (!gates.settle_name(name).empty() || !gates.settle_name(alias).empty() ||
        std::ranges::any_of(into.verdicts, is_at_an_end)) {
        into.refusals.push_back(
            {.reason = "an alias that the claim does not give", .proposed = name + " = " + alias});
        return;
    }
    for (Verdict& verdict : into.verdicts) {
        for (Party* party : {&verdict.assertion.subject, &verdict.assertion.object}) {
            party->alias = party->name == name ? alias : party->alias;
        }
    }
}

}  // namespace

Result<std::vector<Interpretation>> normalise(ChatModel& model, std::span<const SpokenClaim> claims,
                                              const Predicates& predicates) {
    const Json input = input_for(claims, predicates);
    // An assertion has some 50 tokens of fields, and many claims have two.
    const std::size_t reply_tokens = 300 + (claims.size() * 100) + (input.text().size() / 3);
    return model.ask(request_for(FactStep::normalise, input, reply_tokens))
        .transform([&](const ChatReply& reply) {
            std::vector<Interpretation> read(claims.size(), {.model = reply.model});
            JsonParser parser;
            const JsonValue answer = require(parser.parse(reply.json));
            for (const JsonValue item : answer["assertions"].items()) {
                if (const auto index = index_of('C', item["claim"].text(), claims.size())) {
                    read_assertion(item, claims[*index], predicates, read[*index]);
                }
            }
            for (const JsonValue item : answer["aliases"].items()) {
                if (const auto index = index_of('C', item["claim"].text(), claims.size())) {
                    read_alias(item, claims[*index], read[*index]);
                }
            }
            for (Interpretation& one : read) {
                if (one.verdicts.empty() && one.refusals.empty()) {
                    one.refusals.push_back({.reason = "the model found no fact in it"});
                }
            }
            return read;
        });
}

}  // namespace recount
