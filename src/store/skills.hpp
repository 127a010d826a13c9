#pragma once

#include <string>
#include <vector>

#include "domain/skill.hpp"
#include "store/skill_evidence.hpp"

namespace recount {

/// The whole graph, hidden skills and those at level 0 included: by domain, then the strongest first.
[[nodiscard]] std::vector<Skill> list_skills(Store& store);

/// The most telling first, and one from each document before a second from any.
[[nodiscard]] std::vector<CitedRecord> records_of(Store& store, const Skill& skill, std::size_t limit);

[[nodiscard]] std::vector<CitedRecord> records_of(Store& store, const std::vector<CandidateId>& candidates,
                                                  std::size_t limit);

struct SkillName {
    std::string key;
    std::string name;
    std::string domain;
};

/// As they were scored, without curation.
[[nodiscard]] std::vector<SkillName> list_skill_names(Store& store);

/// What one run of scoring has found.
struct GraphUpdate {
    std::int64_t epoch = 0;  ///< Of the graph that it started from.
    std::vector<Skill> skills;
    std::vector<std::string> removed;        ///< Keys.
    std::vector<SkillCandidate> candidates;  ///< With the revision and the skill that they were scored at.
};

/// Rises with each update.
[[nodiscard]] std::int64_t graph_epoch(Store& store);
/// In one transaction. False, with nothing written, if the graph has changed since that epoch.
[[nodiscard]] bool update_graph(Store& store, const GraphUpdate& update);

}  // namespace recount
