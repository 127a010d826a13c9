#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace recount {

class Workspace;

struct Diagnosis {
    std::string_view status;  ///< ready, degraded, disabled or failed.
    std::string detail;
};

/// An optional way from pictures or sound to text. It is `disabled` when it is off or was never set up, and
/// `degraded` when it lacks a part. It is never `failed`, as all else works without it.
struct MediaRoute {
    std::string_view name;
    Diagnosis (*examine)(Workspace&) = nullptr;
};

[[nodiscard]] std::vector<MediaRoute> media_routes();

}  // namespace recount
