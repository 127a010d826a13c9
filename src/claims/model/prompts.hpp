#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/json_output.hpp"
#include "claims/excerpt.hpp"
#include "inference/chat.hpp"

namespace recount {

/// What one step of a stage always sends. Facts and skills have theirs too.
struct Prompt {
    std::string_view stage;
    std::string_view instructions;
    std::string schema;

    [[nodiscard]] ChatRequest request(const Json& input, std::size_t max_reply_tokens) const;
};

/// Stores keep it with their work, and redo that work if it changes.
[[nodiscard]] std::string version_of(std::string_view code_version, std::span<const Prompt> prompts);

[[nodiscard]] Prompt selection_prompt(bool with_summary);
[[nodiscard]] Prompt claimify_prompt();
/// Changes with the prompts, and with the code that reads their replies.
[[nodiscard]] const std::string& prompts_version();

/// "C1" for the first. A model sees such labels, and never an ID or an offset.
[[nodiscard]] std::string label_of(char letter, std::size_t index);
/// Nothing unless it is one of the first `count`.
[[nodiscard]] std::optional<std::size_t> index_of(char letter, std::string_view label, std::size_t count);

/// The source's text is always a JSON string, so nothing in it can pass for part of the request.
[[nodiscard]] Json chunk_to_json(const Excerpt& excerpt, std::size_t index);

}  // namespace recount
