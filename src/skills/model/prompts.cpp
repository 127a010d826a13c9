#include "skills/model/prompts.hpp"

#include "base/word_lists.hpp"
#include "claims/model/prompts.hpp"
#include "domain/skill.hpp"
#include "inference/chat/schema.hpp"

namespace recount {
namespace {

using schema::list_of;
using schema::object_of;
using schema::one_of;

/// Raise it whenever the same reply gives other records.
constexpr std::string_view gates_version = "1";

constexpr unsigned char evidence_file[] = {
#embed "prompts/skill_evidence.txt"
};
constexpr unsigned char names_file[] = {
#embed "prompts/skill_names.txt"
};
constexpr unsigned char level_file[] = {
#embed "prompts/skill_level.txt"
};

/// In the order of the steps.
const std::vector<Prompt>& prompts() {
    static const std::vector<Prompt> all = [] {
        const Json text = schema::of_type("string");
        const Json record = object_of({{"chunk", text},
                                       {"quote", text},
                                       {"skill", text},
                                       {"type", one_of(all_names<EvidenceType>())},
                                       {"certainty", one_of({"high", "medium", "low"})}});
        const Json name = object_of({{"label", text}, {"skill", text}, {"domain", text}});
        const std::vector<std::string> levels(level_names.begin(), level_names.end());
        return std::vector<Prompt>{
            {.stage = "skill_evidence",
             .instructions = as_text(evidence_file),
             .schema = object_of({{"records", list_of(record)}}).text()},
            {.stage = "skill_names",
             .instructions = as_text(names_file),
             .schema = object_of({{"names", list_of(name)}}).text()},
            {.stage = "skill_level",
             .instructions = as_text(level_file),
             .schema = object_of({{"reason", text}, {"level", one_of(levels)}}).text()}};
    }();
    return all;
}

}  // namespace

ChatRequest request_for(SkillStep step, const Json& input, std::size_t max_reply_tokens) {
    return prompts().at(std::to_underlying(step)).request(input, max_reply_tokens);
}

const std::string& skill_prompts_version() {
    static const std::string version = version_of(gates_version, prompts());
    return version;
}

}  // namespace recount
