#pragma once

#include <span>
#include <string>
#include <vector>

#include "inference/chat.hpp"
#include "skills/scoring.hpp"
#include "skills/taxonomy.hpp"

namespace recount {

/// One call, which gives each name that the taxonomy lacks its usual name and a domain. `known` are skills
/// outside the taxonomy that a name may be a synonym of.
[[nodiscard]] Result<std::vector<KnownSkill>> canonicalise(ChatModel& model,
                                                           std::span<const std::string> names,
                                                           const std::vector<std::string>& known,
                                                           const Taxonomy& taxonomy);

/// It is about one skill alone, so that neither its order nor its company can change a level.
[[nodiscard]] ChatRequest level_request(const Skill& skill, const Measures& measures,
                                        std::span<const CitedRecord> records);
[[nodiscard]] Result<ProposedLevel> judge(ChatModel& model, const ChatRequest& request);

}  // namespace recount
