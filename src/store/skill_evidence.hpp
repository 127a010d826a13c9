#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "domain/sighting.hpp"
#include "store/store.hpp"

namespace recount {

struct UnscannedPart {
    PartId id;
    bool redo = false;
    std::size_t size = 0;
    std::int64_t time_ms = 0;  ///< Its document's, as is all that follows.
    std::string source;
    std::string file_type;
    std::string family;
    std::string subproduct;
};

/// The newest documents' first. `document` is a public ID, or empty for all.
[[nodiscard]] std::vector<UnscannedPart> list_unscanned_parts(Store& store, std::string_view document);
[[nodiscard]] UnscannedPart describe_part(Store& store, PartId part, bool redo);
/// Whether some of its claims wait for a model.
[[nodiscard]] bool has_claims_job(Store& store, PartId part);
[[nodiscard]] std::int64_t count_unscanned_parts(Store& store);
/// Makes all live parts due if `basis` is not what the last run had.
void renew_skills_basis(Store& store, std::string_view basis);

// These four run in the caller's transaction.

void queue_scan(Store& store, PartId part, bool redo);
/// False if another process has taken it meanwhile, or it was retired.
[[nodiscard]] bool take_unscanned_part(Store& store, const UnscannedPart& part);
/// Makes these the passage's records, and returns how many rows that wrote: none if it had just these.
std::int64_t replace_skill_records(Store& store, PassageKey passage, std::span<const SkillRecord> records,
                                   bool is_by_model);
void remove_skill_records(Store& store, PartId part);

struct SkillCandidate {
    CandidateId id;
    std::string name;
    std::int64_t revision = 0;
    bool is_due = false;
    std::string skill;      ///< The key of the one that it was last scored under.
    std::string canonical;  ///< A model's name for it, if one was asked.
    std::string domain;
};

[[nodiscard]] std::vector<SkillCandidate> list_candidates(Store& store);
[[nodiscard]] std::int64_t count_due_candidates(Store& store);
[[nodiscard]] bool has_model_records(Store& store, CandidateId candidate);
/// Makes them all due.
void distrust_skills(Store& store);
void append_sightings(Store& store, CandidateId candidate, std::vector<Sighting>& sightings);
/// With how many passages it shares with each.
[[nodiscard]] std::vector<std::pair<CandidateId, std::int64_t>> ties_of(Store& store, CandidateId candidate);

}  // namespace recount
