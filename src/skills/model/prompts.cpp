#include "skills/model/prompts.hpp"

#include "base/hash.hpp"
#include "base/word_lists.hpp"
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
const std::vector<ChatRequest>& prompts() {
    static const std::vector<ChatRequest> all = [] {
        const Json text = schema::of_type("string");
        const Json record = object_of({{"chunk", text},
                                       {"quote", text},
                                       {"skill", text},
                                       {"type", one_of(all_names<EvidenceType>())},
                                       {"certainty", one_of({"high", "medium", "low"})}});
        const Json name = object_of({{"label", text}, {"skill", text}, {"domain", text}});
        const std::vector<std::string> levels(level_names.begin(), level_names.end());
        return std::vector<ChatRequest>{
            {.stage = "skill_evidence",
             .instructions = std::string(as_text(evidence_file)),
             .schema = object_of({{"records", list_of(record)}}).text()},
            {.stage = "skill_names",
             .instructions = std::string(as_text(names_file)),
             .schema = object_of({{"names", list_of(name)}}).text()},
            {.stage = "skill_level",
             .instructions = std::string(as_text(level_file)),
             .schema = object_of({{"reason", text}, {"level", one_of(levels)}}).text()}};
    }();
    return all;
}

}  // namespace

ChatRequest request_for(SkillStep step, const Json& input, std::size_t max_reply_tokens) {
    ChatRequest request = prompts().at(std::to_underlying(step));
    request.input = input.text();
    request.max_reply_tokens = static_cast<std::int64_t>(max_reply_tokens);
    return request;
}

const std::string& skill_prompts_version() {
    static const std::string version = [] {
        std::string all(gates_version);
        for (const ChatRequest& prompt : prompts()) {
            all.append(prompt.instructions).append(prompt.schema);
        }
        return sha256(all).abbreviated(6);
    }();
    return version;
}

}  // namespace recount
