#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "convert/providers/settings.hpp"
#include "domain/field_declaration.hpp"
#include "domain/limits.hpp"
#include "domain/names.hpp"
#include "domain/representation.hpp"
#include "inference/chat/backend.hpp"
#include "inference/embedder.hpp"
#include "sources/exports/settings.hpp"
#include "store/address.hpp"
#include "store/ledger.hpp"

namespace recount {

struct MediaSettings;

/// In the order that they run.
enum class Stage : std::uint8_t { index, embed, metadata, claims, facts, skills };

constexpr Stage final_stage = Stage::skills;

constexpr auto names_of(Stage /*unused*/) {
    return std::to_array<std::string_view>({"index", "embed", "metadata", "claims", "facts", "skills"});
}

struct ClaimsSettings {
    bool uses_model = true;  ///< If one is set.
    std::vector<Role> roles;
    std::size_t request_characters = 0;
    bool has_summaries = false;
};

enum class FactsBackend : std::uint8_t { automatic, rules, model };

constexpr auto names_of(FactsBackend /*unused*/) {
    return std::to_array<std::string_view>({"auto", "rules", "model"});
}

constexpr bool is_for_model(FactsBackend backend, bool is_claim_by_model) {
    return backend == FactsBackend::model || (backend == FactsBackend::automatic && is_claim_by_model);
}

enum class ScoreMode : std::uint8_t { incremental, full, none };

constexpr auto names_of(ScoreMode /*unused*/) {
    return std::to_array<std::string_view>({"incremental", "full", "none"});
}

struct SkillSettings {
    bool uses_model = true;                         ///< If one is set.
    ScoreMode score_mode = ScoreMode::incremental;  ///< At the end of a run.
    std::size_t parallel_scores = 1;
    bool refreshes_live = false;
    std::size_t refresh_records = 1;
    std::int64_t refresh_ms = 0;
    std::size_t small_run_parts = 0;
};

/// The settings for pictures and remote media.
struct MultimodalSettings {
    bool enables_vision = false;
    int picture_pixels = 0;  ///< Along the longer side.
    std::int64_t picture_seconds = 0;
    std::size_t picture_memory_bytes = 0;

    bool enables_remote_media = false;
    std::vector<std::string> remote_command;  ///< With its flags, but without the link.
    std::string remote_video_mode;
    std::int64_t remote_links = 0;  ///< For one command.
    std::int64_t remote_seconds = 0;
    std::size_t remote_output_bytes = 0;
};

/// The settings, as the stages use them.
struct Config {
    StoreAddress store;
    std::size_t threads = 1;
    std::uint64_t keep_bytes =
        0;  ///< A larger file that cannot be converted yet stays where it is, uncopied.
    std::size_t manifests_kept = 0;
    std::string charset;
    Limits limits;
    ProviderSettings providers;
    std::shared_ptr<const MediaSettings> media;
    ExportSettings exports;
    RetryPolicy retry;
    std::optional<EmbeddingSettings> embedding;  ///< None for the provider `none`.
    ChatSettings chat;
    MetadataSettings metadata;
    ClaimsSettings claims;
    FactsBackend facts = FactsBackend::automatic;
    bool auto_merge = false;
    SkillSettings skills;
    MultimodalSettings multimodal;

    [[nodiscard]] bool extracts_by_model() const { return claims.uses_model && !chat.pool().empty(); }
    [[nodiscard]] bool has_vision() const { return multimodal.enables_vision && chat.supports_vision(); }
};

}  // namespace recount
