#pragma once

#include <functional>
#include <span>

#include "inference/chat.hpp"
#include "pipeline/config.hpp"
#include "pipeline/skill_groups.hpp"

namespace recount {

// The model's part in scoring. Each answer is saved as it comes, and the first fault is thrown at the end.

/// Those that a model made, that the taxonomy lacks, and that have no usual name yet, unless `again`.
[[nodiscard]] std::vector<SkillCandidate> unnamed_candidates(Store& store, const Taxonomy& taxonomy,
                                                             bool again);
void name_candidates(Store& store, const Taxonomy& taxonomy, std::span<const SkillCandidate> candidates,
                     ChatModel& model);

/// A skill whose level is the model's to propose.
struct Question {
    MeasuredSkill measured;
    ChatRequest request;
    Digest input;
    std::optional<ProposedLevel> answer;
};

/// With the saved answer, if there is one. For use inside a snapshot.
[[nodiscard]] Question question_on(Store& store, const Config& config, const SkillGroup& group,
                                   MeasuredSkill measured);

/// Asks those that have no answer, `parallel_scores` at a time. `on_ask` is called by one thread at a time.
void ask_levels(Store& store, const Config& config, std::span<Question> questions, std::int64_t epoch,
                ChatModel& model, const std::function<void(const Skill&)>& on_ask);

}  // namespace recount
