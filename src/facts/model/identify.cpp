#include "facts/model/identify.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "claims/model/prompts.hpp"
#include "facts/model/prompts.hpp"
#include "facts/model/wording.hpp"

namespace recount {
namespace {

using facts::Wording;
using Labels = std::map<std::string, std::string>;  ///< By public ID.

Json identifying_input(std::span<const OpenName> names, Labels& labels) {
    Json entities = Json::array();
    Json listed = Json::array();
    for (std::size_t index = 0; index < names.size(); ++index) {
        const Json candidates = Json::array_of(names[index].candidates, [&](const Candidate& one) {
            const auto [entry, is_new] = labels.try_emplace(one.id, label_of('E', labels.size()));
            if (is_new) {
                entities.push(
                    Json::object({{"label", entry->second}, {"names", one.names}, {"known", one.known}}));
            }
            return entry->second;
        });
        listed.push(Json::object({{"label", label_of('N', index)},
                                  {"name", names[index].name},
                                  {"claims", names[index].claims},
                                  {"candidates", candidates}}));
    }
    return Json::object({{"entities", entities}, {"names", listed}});
}

/// Its words must be a claim's. A name that a candidate has too cannot tell the two apart.
bool is_distinction(const std::string& words, const OpenName& open) {
    const auto has_words = [&](const std::string& text) { return Wording(text).find(words).has_value(); };
    return std::ranges::any_of(open.claims, has_words) &&
           std::ranges::none_of(open.candidates, [&](const Candidate& one) {
               return std::ranges::any_of(one.names, has_words);
           });
}

std::expected<Referent, Refusal> referent_of(JsonValue item, const OpenName& open, const Labels& labels) {
    const std::string_view chosen = trim(item["entity"].text());
    Referent referent{.name = open.name, .reason = "the model found it compatible"};
    for (const Candidate& candidate : open.candidates) {
        referent.nominees.push_back(candidate.id);
        referent.entity = labels.at(candidate.id) == chosen ? candidate.id : referent.entity;
    }
    if (!referent.entity.empty()) {
        return referent;
    }
    if (chosen != "new") {
        return std::unexpected(Refusal{.reason = "an entity that was not offered", .proposed = open.name});
    }
    const std::string distinction = one_line(item["distinction"].text());
    if (!is_distinction(distinction, open)) {
        return std::unexpected(
            Refusal{.reason = "a new entity without a distinction", .proposed = open.name});
    }
    referent.reason = fmt::format("the model told it apart by \"{}\"", distinction);
    return referent;
}

}  // namespace

Result<std::vector<std::expected<Referent, Refusal>>> identify(ChatModel& model,
                                                               std::span<const OpenName> names) {
    Labels labels;
    const ChatRequest request =
        request_for(FactStep::resolve, identifying_input(names, labels), 200 + (names.size() * 50));
    return model.ask(request).transform([&](const ChatReply& reply) {
        std::vector<std::expected<Referent, Refusal>> referents;
        referents.reserve(names.size());
        for (const OpenName& open : names) {
            referents.emplace_back(std::unexpect, "a name that the model did not judge", open.name);
        }
        JsonParser parser;
        for (const JsonValue item : require(parser.parse(reply.json))["names"].items()) {
            if (const auto index = index_of('N', item["name"].text(), names.size())) {
                referents[*index] = referent_of(item, names[*index], labels);
            }
        }
        return referents;
    });
}

}  // namespace recount
