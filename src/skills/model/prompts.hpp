#pragma once

#include <string>

#include "base/json_output.hpp"
#include "inference/chat.hpp"

namespace recount {

enum class SkillStep : std::uint8_t { evidence, names, level };

[[nodiscard]] ChatRequest request_for(SkillStep step, const Json& input, std::size_t max_reply_tokens);
/// Changes with the prompts, and with the code that reads their replies.
[[nodiscard]] const std::string& skill_prompts_version();

}  // namespace recount
