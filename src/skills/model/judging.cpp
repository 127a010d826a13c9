#include "skills/model/judging.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "claims/model/prompts.hpp"
#include "skills/model/prompts.hpp"

namespace recount {
namespace {

constexpr std::size_t longest_judged_name = 60;
constexpr std::size_t longest_quote = 300;
constexpr std::size_t longest_reason = 500;
constexpr std::size_t tokens_per_name = 50;
constexpr std::size_t tokens_of_reply = 300;

/// What tells C from C++, and one version from the next.
std::string marks_of(std::string_view name) {
    std::string marks;
    std::ranges::copy_if(name, std::back_inserter(marks),
                         [](char c) { return is_digit(c) || c == '+' || c == '#'; });
    return marks;
}

void take_name(JsonValue entry, std::span<const std::string> domains, KnownSkill& skill) {
    std::string name = one_line(entry["skill"].text());
    if (!name.empty() && name.size() <= longest_judged_name && marks_of(name) == marks_of(skill.name)) {
        skill.name = std::move(name);
    }
    const auto domain = std::ranges::find(domains, fold_case(trim(entry["domain"].text())), fold_case);
    if (domain != domains.end()) {
        skill.domain = *domain;
    }
}

}  // namespace

Result<std::vector<KnownSkill>> canonicalise(ChatModel& model, std::span<const std::string> names,
                                             const std::vector<std::string>& known,
                                             const Taxonomy& taxonomy) {
    std::vector<KnownSkill> skills;
    Json labelled = Json::array();
    for (const std::string& name : names) {
        labelled.push(Json::object({{"label", label_of('N', skills.size())}, {"name", name}}));
        skills.push_back({.name = name, .domain = std::string(unknown_domain)});
    }
    const std::vector<std::string> domains = taxonomy.domains();
    const Json input = Json::object({{"names", labelled}, {"known", known}, {"domains", domains}});
    return model.ask(request_for(SkillStep::names, input, tokens_of_reply + (tokens_per_name * names.size())))
        .transform([&](const ChatReply& reply) {
            JsonParser parser;
            for (const JsonValue entry : require(parser.parse(reply.json))["names"].items()) {
                if (const auto index = index_of('N', entry["label"].text(), skills.size())) {
                    take_name(entry, domains, skills[*index]);
                }
            }
            return skills;
        });
}

ChatRequest level_request(const Skill& skill, const Measures& measures,
                          std::span<const CitedRecord> records) {
    const auto record_to_json = [](const CitedRecord& record) {
        return Json::object({{"type", name_of(record.type)},
                             {"date", record.time.transform(to_iso_date)},
                             {"weak", record.confidence < firm_confidence},
                             {"quote", utf8_prefix(record.quote, longest_quote)}});
    };
    return request_for(SkillStep::level,
                       Json::object({{"skill", skill.name},
                                     {"summary", join(reasons_for(measures, 0), " ")},
                                     {"records", Json::array_of(records, record_to_json)}}),
                       tokens_of_reply);
}

Result<ProposedLevel> judge(ChatModel& model, const ChatRequest& request) {
    return model.ask(request).transform([](const ChatReply& reply) {
        JsonParser parser;
        const JsonValue answer = require(parser.parse(reply.json));
        const auto level = std::ranges::find(level_names, answer["level"].text()) - level_names.begin();
        return ProposedLevel{
            .level = static_cast<int>(level),
            .reason = std::string(utf8_prefix(one_line(answer["reason"].text()), longest_reason))};
    });
}

}  // namespace recount
