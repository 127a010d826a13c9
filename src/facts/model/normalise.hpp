#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "facts/model/interpretation.hpp"
#include "facts/predicates.hpp"
#include "inference/chat.hpp"

namespace recount {

struct SpokenClaim {
    Claim claim;
    std::string_view speaker;
};

/// The model's first step, in one call: each claim's assertions, as far as they pass the gates.
[[nodiscard]] Result<std::vector<Interpretation>> normalise(ChatModel& model,
                                                            std::span<const SpokenClaim> claims,
                                                            const Predicates& predicates);

}  // namespace recount
