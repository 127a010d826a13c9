#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/json_output.hpp"
#include "domain/material.hpp"
#include "store/parts.hpp"

namespace recount {

/// Materials that had the same outcome for the same reason.
struct Remark {
    std::int64_t count = 0;
    std::string example;  ///< The source of one of them.
};

/// What a dry run expects of the real one.
struct Estimate {
    std::int64_t chunks = 0;
    double seconds_to_search = 0;
    double seconds_in_all = 0;
    std::uint64_t disk_bytes = 0;
    std::int64_t model_calls = 0;
    std::int64_t model_tokens = 0;
};

/// What a run did.
struct Summary {
    std::string manifest;
    std::array<std::int64_t, manifest_statuses> materials{};
    struct {
        std::int64_t added = 0;
        std::int64_t changed = 0;
        std::int64_t unchanged = 0;
        std::int64_t deleted = 0;
        std::int64_t held = 0;  ///< Missing, but not withdrawn without `--yes`.
    } documents;
    ChunkCounts chunks;
    std::int64_t embedded = 0;
    std::int64_t unembedded = 0;
    std::int64_t described_pictures = 0;
    std::int64_t summarised_links = 0;
    std::int64_t unread_pictures = 0;
    std::int64_t unread_links = 0;
    std::int64_t filled = 0;  ///< Documents whose declared fields were filled.
    std::int64_t unfilled = 0;
    std::int64_t new_claims = 0;
    std::int64_t embedded_claims = 0;
    std::int64_t unembedded_claims = 0;
    std::int64_t embedded_profiles = 0;
    std::int64_t unembedded_profiles = 0;
    std::int64_t unextracted = 0;  ///< Parts.
    std::int64_t new_skill_records = 0;
    std::int64_t scored_skills = 0;
    std::int64_t unscored = 0;  ///< Texts and skills.
    std::int64_t new_facts = 0;
    std::int64_t unread_claims = 0;  ///< That the facts do not reflect yet.
    std::int64_t model_calls = 0;
    std::int64_t model_tokens = 0;
    std::int64_t failed_work = 0;  ///< Jobs that became dead letters, or were left backing off.
    std::map<std::string, std::int64_t> by_family_subproduct;
    std::map<std::pair<MaterialStatus, std::string>, Remark> remarks;
    std::vector<std::string> notes;
    std::optional<Estimate> estimate;

    void count(const Material& material);
    [[nodiscard]] std::int64_t count_of(MaterialStatus status) const;
};

[[nodiscard]] Json to_json(const Summary& summary);
// Parts of that.
[[nodiscard]] Json materials_to_json(const Summary& summary);
[[nodiscard]] Json families_to_json(const Summary& summary);
[[nodiscard]] Json remarks_to_json(const Summary& summary);
/// For `progress.json`.
[[nodiscard]] Json counts_to_json(const Summary& summary);

}  // namespace recount
