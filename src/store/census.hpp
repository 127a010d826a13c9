#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "store/store.hpp"

namespace recount {

using Tally = std::vector<std::pair<std::string, std::int64_t>>;

/// What a store holds.
struct Census {
    std::int64_t format = 0;
    std::int64_t documents = 0;
    std::int64_t passages = 0;
    std::int64_t chunks = 0;
    std::int64_t claims = 0;
    std::int64_t entities = 0;
    std::int64_t facts = 0;
    std::int64_t skills = 0;
    std::uint64_t bytes = 0;  ///< On disk.
    Tally documents_by_family;
    Tally materials_by_status;
    Tally jobs_by_state;
    std::string last_run;  ///< As JSON; empty if there was none.
};

[[nodiscard]] Census take_census(Store& store);

/// Each ingested path and each folder directly in one, with its number of current documents; by name.
[[nodiscard]] Tally tally_sources(Store& store);
/// Each speaker's name with its number of current passages; the most first.
[[nodiscard]] Tally tally_speakers(Store& store);

void record_run(Store& store, std::string_view kind, Time started, std::string_view summary);

}  // namespace recount
