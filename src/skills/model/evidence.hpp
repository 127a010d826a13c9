#pragma once

#include <span>
#include <string>
#include <vector>

#include "inference/chat.hpp"
#include "skills/own_text.hpp"

namespace recount {

/// A hash of all that the model's reply for a passage depends on.
[[nodiscard]] Digest input_of(const OwnText& passage);

/// One call for all the passages, of which the model sees only the owner's words. Gives each what the model
/// proposed for it, to be saved: a JSON array, in which a proposal that failed a gate has the `drop`'s
/// reason.
[[nodiscard]] Result<std::vector<std::string>> propose_records(ChatModel& model,
                                                               std::span<const OwnText> passages);

/// Those of the saved proposals that passed.
[[nodiscard]] std::vector<SkillRecord> records_from(std::string_view proposals, const OwnText& passage);

}  // namespace recount
