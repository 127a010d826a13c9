#include "facts/model/interpretation.hpp"

#include <fmt/format.h>

#include "base/json_output.hpp"

namespace recount {
namespace {

Json party_to_json(const Party& party) {
    return Json::object({{"name", party.name}, {"alias", party.alias}});
}

Party party_of(JsonValue party) {
    return {.name = party["name"].scalar(), .alias = party["alias"].scalar()};
}

Json window_to_json(const Window& window) {
    return Json::object({{"from", window.from},
                         {"to", window.to},
                         {"precision", name_of(window.precision)},
                         {"kind", name_of(window.kind)}});
}

Window window_of(JsonValue window) {
    return {.from = window["from"].scalar(),
            .to = window["to"].scalar(),
            .precision = from_name<Precision>(window["precision"].text()).value_or(Precision::unknown),
            .kind = from_name<TimeKind>(window["kind"].text()).value_or(TimeKind::none)};
}

template <typename Read>
auto read_all(JsonValue list, Read read) {
    std::vector<std::invoke_result_t<Read, JsonValue>> all;
    for (const JsonValue item : list.items()) {
        all.push_back(read(item));
    }
    return all;
}

Json verdict_to_json(const Verdict& verdict) {
    const Assertion& one = verdict.assertion;
    return Json::object({{"subject", party_to_json(one.subject)},
                         {"predicate", one.predicate},
                         {"object", party_to_json(one.object)},
                         {"value", one.value},
                         {"phrase", one.phrase},
                         {"aspect", name_of(one.aspect)},
                         {"window", window_to_json(one.window)},
                         {"context", Json::array_of(one.context, party_to_json)},
                         {"topic", one.topic},
                         {"former", window_to_json(one.former)},
                         {"reason", verdict.reason}});
}

Verdict verdict_of(JsonValue one) {
    return {.assertion = {.subject = party_of(one["subject"]),
                          .predicate = one["predicate"].scalar(),
                          .object = party_of(one["object"]),
                          .value = one["value"].scalar(),
                          .phrase = one["phrase"].scalar(),
                          .aspect = from_name<Aspect>(one["aspect"].text()).value_or(Aspect::holds),
                          .window = window_of(one["window"]),
                          .context = read_all(one["context"], party_of),
                          .topic = one["topic"].scalar(),
                          .former = window_of(one["former"])},
            .reason = one["reason"].scalar()};
}

Json referent_to_json(const Referent& one) {
    return Json::object(
        {{"name", one.name}, {"entity", one.entity}, {"nominees", one.nominees}, {"reason", one.reason}});
}

Referent stored_referent(JsonValue one) {
    return {.name = one["name"].scalar(),
            .entity = one["entity"].scalar(),
            .nominees = read_all(one["nominees"], [](JsonValue id) { return id.scalar(); }),
            .reason = one["reason"].scalar()};
}

Json refusal_to_json(const Refusal& one) {
    return Json::object({{"reason", one.reason}, {"proposed", one.proposed}});
}

Refusal refusal_of(JsonValue one) {
    return {.reason = one["reason"].scalar(), .proposed = one["proposed"].scalar()};
}

}  // namespace

std::string describe(const Assertion& assertion) {
    const std::string rest =
        assertion.is_relation() ? assertion.object.name : fmt::format("\"{}\"", assertion.phrase);
    return fmt::format("{} {} {} ({})", assertion.subject.name, assertion.predicate, rest,
                       name_of(assertion.aspect));
}

std::string encode(const Interpretation& interpretation) {
    return Json::object({{"next", name_of(interpretation.next)},
                         {"model", interpretation.model},
                         {"verdicts", Json::array_of(interpretation.verdicts, verdict_to_json)},
                         {"referents", Json::array_of(interpretation.referents, referent_to_json)},
                         {"refusals", Json::array_of(interpretation.refusals, refusal_to_json)}})
        .text();
}

Interpretation decode_interpretation(std::string_view json) {
    JsonParser parser;
    const JsonValue saved = require(parser.parse(json));
    return {.next = from_name<FactStep>(saved["next"].text()).value_or(FactStep::normalise),
            .model = saved["model"].scalar(),
            .verdicts = read_all(saved["verdicts"], verdict_of),
            .referents = read_all(saved["referents"], stored_referent),
            .refusals = read_all(saved["refusals"], refusal_of)};
}

}  // namespace recount
