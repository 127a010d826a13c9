#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/passage.hpp"

namespace recount {

/// A name under which evidence was filed, before synonyms are merged.
using CandidateId = Id<struct CandidateTag>;

enum class EvidenceType : std::uint8_t {
    implemented,
    debugged,
    designed,
    reviewed,
    taught,
    presented,
    used,
    planned,
    researched,
    studied,
    mentioned,
    self_claimed,
};

constexpr auto names_of(EvidenceType /*unused*/) {
    return std::to_array<std::string_view>({"implemented", "debugged", "designed", "reviewed", "taught",
                                            "presented", "used", "planned", "researched", "studied",
                                            "mentioned", "self_claimed"});
}

/// Evidence with less confidence than this is weak: whatever its type, it is not hands-on.
inline constexpr double firm_confidence = 0.5;

/// What one stretch of the owner's own words shows. It has no level.
struct SkillRecord {
    Span span;  ///< In the passage's text. Its quote is exactly that.
    std::vector<std::string> candidates;
    EvidenceType type = EvidenceType::mentioned;
    double confidence = 0;  ///< From 0 to 1.
    std::optional<Time> time;
};

inline constexpr auto level_names =
    std::to_array<std::string_view>({"none", "exposure", "practice", "independent", "strong", "expert"});

/// A node of the graph, with the user's curation applied.
struct Skill {
    std::string key;  ///< Its first name, case-folded.
    std::string id;   ///< "skl_" and 16 characters. Renaming does not change it.
    std::string name;
    std::string domain;
    int level = 0;
    int scored_level = 0;  ///< What it would be without a lock.
    double confidence = 0;
    std::optional<Time> first_seen;
    std::optional<Time> last_seen;
    std::int64_t evidence = 0;
    std::int64_t documents = 0;
    std::int64_t ties = 0;             ///< How often its evidence shares a passage with another skill's.
    double centrality = 0;             ///< Those ties, from 0 to 1 against the best-connected skill.
    std::vector<std::string> related;  ///< Keys, the closest first.
    std::vector<std::string> reasons;  ///< For its level, as sentences. A model's may quote the sources.
    bool is_by_model = false;
    bool is_hidden = false;
    bool is_locked = false;

    /// "active", "warming", "stale" or "historical".
    [[nodiscard]] std::string_view freshness(Time now) const;
};

/// A record with all that a citation needs.
struct CitedRecord {
    std::string candidate;
    EvidenceType type = EvidenceType::mentioned;
    double confidence = 0;
    std::optional<Time> time;
    bool is_by_model = false;
    Span span;  ///< In the representation's whole Markdown.
    std::string quote;
    Passage passage;
};

}  // namespace recount
