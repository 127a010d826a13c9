#pragma once

#include <array>
#include <string>
#include <vector>

#include "domain/sighting.hpp"

namespace recount {

/// What all the evidence for one skill comes to. None of it depends on today's date, so a score stays right
/// until the evidence changes.
struct Measures {
    std::array<std::int64_t, names_of(EvidenceType{}).size()> by_type{};
    std::int64_t records = 0;
    std::int64_t documents = 0;
    std::optional<Time> first;
    std::optional<Time> last;
    double confidence = 0;
    bool has_model_records = false;

    // An occasion is one day in one document, and counts by its best record.
    double hands_on_points = 0;
    double study_points = 0;
    double talk_points = 0;  ///< Mentions, plans and self-description.
    std::int64_t hands_on_documents = 0;
    std::int64_t hands_on_months = 0;    ///< Calendar months that have any.
    std::int64_t hands_on_days = 0;      ///< From the first to the last.
    std::int64_t leading_occasions = 0;  ///< On which the owner designed, reviewed, taught or presented.
};

/// Copies of a file count once. The order of the sightings does not matter.
[[nodiscard]] Measures measure(std::vector<Sighting> sightings);

[[nodiscard]] int level_by_rules(const Measures& measures);

/// The highest level that the evidence allows, whichever back end proposes one.
struct Cap {
    int level = 0;
    std::string reason;  ///< A sentence; empty where nothing holds it back.
};

[[nodiscard]] Cap cap_of(const Measures& measures);

/// Sentences on what the evidence is, and on what a higher level would need. They quote nothing.
[[nodiscard]] std::vector<std::string> reasons_for(const Measures& measures, int level);

}  // namespace recount
