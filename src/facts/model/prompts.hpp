#pragma once

#include <string>

#include "base/json_output.hpp"
#include "facts/model/interpretation.hpp"
#include "inference/chat.hpp"

namespace recount {

[[nodiscard]] ChatRequest request_for(FactStep step, const Json& input, std::size_t max_reply_tokens);
/// Changes with the prompts, and with the code that reads their replies.
[[nodiscard]] const std::string& fact_prompts_version();

/// "2019-01-01 to 2019-12-31", "from 2019-01-01".
[[nodiscard]] std::string window_in_words(const Window& window);

}  // namespace recount
