#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "domain/sighting.hpp"
#include "store/store.hpp"

// What a model has answered about skills.

namespace recount {

struct SavedProposals {
    std::string basis;
    std::string result;
};

/// For any passage with that input; of that basis if there are such.
[[nodiscard]] std::optional<SavedProposals> find_proposals(Store& store, const Digest& input,
                                                           std::string_view basis);
/// JSON; empty where the rules read the passage.
[[nodiscard]] std::string proposals_of(Store& store, PassageKey passage);
void save_proposals(Store& store, PassageKey passage, const Digest& input, const SavedProposals& saved);
void remove_proposals(Store& store, PassageKey passage);

void save_canonical_name(Store& store, CandidateId candidate, std::string_view name, std::string_view domain);

[[nodiscard]] std::optional<ProposedLevel> find_judgement(Store& store, std::string_view skill,
                                                          const Digest& input);
/// Saves nothing if the graph has changed since that epoch, as the reason may quote what was forgotten.
void save_judgement(Store& store, std::string_view skill, const Digest& input, const ProposedLevel& judgement,
                    std::int64_t epoch);
void remove_judgement(Store& store, std::string_view skill);

}  // namespace recount
