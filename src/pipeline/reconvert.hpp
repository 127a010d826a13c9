#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "domain/filter.hpp"
#include "pipeline/config.hpp"
#include "pipeline/summary.hpp"

namespace recount {

struct ReconvertRequest {
    std::vector<std::string> documents;  ///< Public IDs; none for all.
    Filter filter;
    Stage through = final_stage;
    bool is_forced = false;  ///< Also those that have today's converter.
    bool is_dry_run = false;
};

/// What `reconvert` did, or in a dry run would try.
struct Reconversion {
    struct Refusal {
        std::string document;
        std::string source;
        std::string reason;
    };

    Summary summary;
    /// Documents by their old converter and their new one.
    std::map<std::pair<std::string, std::string>, Remark> conversions;
    std::vector<Refusal> failures;
};

/// How many documents `reconvert` would take. It asks the configured providers for their versions.
[[nodiscard]] std::int64_t count_outdated(Store& store, const Config& config);

}  // namespace recount
