#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "claims/model/selection.hpp"

namespace recount {

/// How many chunks back a claim may draw on a reference.
constexpr std::size_t reference_reach = 8;

struct Claimified {
    std::vector<Extraction> extractions;  ///< Past the gates, with the drops of both steps.
    std::string model;
};

/// A model's second step, in one request: the claims of the last `count` excerpts. Those before them lend
/// their references, where they have a selection. Nothing is asked if no proposition was kept.
[[nodiscard]] Result<Claimified> claimify(ChatModel& model, std::span<const Excerpt> excerpts,
                                          std::span<const std::optional<Selection>> selections,
                                          std::size_t count);

}  // namespace recount
