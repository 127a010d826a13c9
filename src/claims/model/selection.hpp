#pragma once

#include <span>
#include <string>
#include <vector>

#include "claims/excerpt.hpp"
#include "inference/chat.hpp"

namespace recount {

/// A person, organisation, work or particular event that later text may point back to.
struct Reference {
    std::string name;  ///< The model's words, for orientation. Only the span is evidence.
    std::string kind;
    Span span;
};

/// A model's first step on one excerpt: what in it is worth a claim.
struct Selection {
    std::vector<Span> propositions;
    std::vector<Reference> references;
    std::vector<Drop> drops;
    std::string summary;  ///< Never evidence.
    std::string model;
};

/// One request for consecutive excerpts of one document, and a selection for each.
[[nodiscard]] Result<std::vector<Selection>> select_propositions(ChatModel& model,
                                                                 std::span<const Excerpt> excerpts,
                                                                 bool with_summary);

}  // namespace recount
