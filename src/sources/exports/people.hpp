#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "sources/exports/record_sink.hpp"

namespace recount {

/// Somebody in an export's list of users, whom `--owner` may name in more ways than a speaker has.
struct Person {
    std::string id;
    std::string name;
    std::vector<std::string> other_names;  ///< A handle, a display name, an address.

    [[nodiscard]] Speaker speaker(const RecordSink& sink) const {
        const auto names_owner = [&](const std::string& other) { return sink.is_owner(other); };
        return {.name = name,
                .native_id = id,
                .role = std::ranges::any_of(other_names, names_owner) ? Role::owner : Role::other};
    }
};

}  // namespace recount
