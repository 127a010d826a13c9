#pragma once

#include <span>
#include <vector>

#include "facts/model/ruling.hpp"
#include "inference/chat.hpp"

namespace recount {

/// What became of a new assertion.
struct Compared {
    std::vector<Comparand> evidence;  ///< Itself as ruled, and before that as it was, where both stand.
    std::vector<Refusal> refusals;
};

/// The model's third step, in at most one call. Each assertion is held against the few nearest of `facts`,
/// and of the assertions before it.
[[nodiscard]] Result<std::vector<Compared>> compare(ChatModel& model, std::span<const Comparand> assertions,
                                                    std::span<const Comparand> facts,
                                                    const Predicates& predicates);

}  // namespace recount
