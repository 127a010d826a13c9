#pragma once

#include <span>
#include <string>
#include <vector>

#include "facts/model/interpretation.hpp"
#include "inference/chat.hpp"

namespace recount {

/// An entity that a name may mean.
struct Candidate {
    std::string id;  ///< Public. The model sees a label in its place.
    std::vector<std::string> names;
    std::vector<std::string> known;  ///< Its dated profile, and a few claims about it.
};

struct OpenName {
    std::string name;
    std::vector<std::string> claims;
    std::vector<Candidate> candidates;
};

/// The model's second step, in one call. Each name has its referent, or else a refusal that leaves it to the
/// rules.
[[nodiscard]] Result<std::vector<std::expected<Referent, Refusal>>> identify(ChatModel& model,
                                                                             std::span<const OpenName> names);

}  // namespace recount
