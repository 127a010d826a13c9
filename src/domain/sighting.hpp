#pragma once

#include "domain/skill.hpp"

namespace recount {

/// A record of skill evidence, as scoring weighs it.
struct Sighting {
    ObjectId text;  ///< The Markdown that holds it, which copies of a file share.
    std::int64_t start = 0;
    DocumentId document;
    EvidenceType type = EvidenceType::mentioned;
    double confidence = 0;
    std::optional<Time> time;
    bool is_by_model = false;
};

/// A proposed level, before the caps.
struct ProposedLevel {
    int level = 0;
    std::string reason;  ///< A model's.
};

inline constexpr std::string_view unknown_domain = "Other";

}  // namespace recount
