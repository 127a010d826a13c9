#include "api/workspace.hpp"

#include <mutex>

#include <fmt/format.h>

#include "api/chat_settings.hpp"
#include "api/media_settings.hpp"
#include "api/metadata_settings.hpp"
#include "api/multimodal.hpp"
#include "base/decode.hpp"
#include "base/files.hpp"
#include "base/task_pool.hpp"
#include "base/text.hpp"
#include "inference/reranker.hpp"

namespace recount {
namespace {

namespace fs = std::filesystem;

StoreAddress store_address(const Options& options) {
    const std::string given = options.store.empty() ? environment("RECOUNT_STORE") : options.store.string();
    return StoreAddress::parse(
        given.empty() ? (xdg_folder("XDG_DATA_HOME", ".local/share") / "recount").string() : given);
}

Settings read_settings(const Options& options) {
    Settings settings;
    const fs::path file = options.config.empty() ? store_address(options).settings_file() : options.config;
    if (!options.config.empty() || fs::exists(file)) {
        settings.read_yaml(file);
    }
    for (const std::string& assignment : options.settings) {
        settings.assign(assignment);
    }
    return settings;
}

std::optional<EmbeddingSettings> embedding_of(const Settings& settings) {
    if (settings.text("embedding.provider") == "none") {
        return std::nullopt;
    }
    return EmbeddingSettings{.provider = settings.text("embedding.provider"),
                             .model = settings.text("embedding.model"),
                             .base_url = settings.text("embedding.base_url"),
                             .api_key_env = settings.text("embedding.api_key_env"),
                             .query_prefix = settings.text("embedding.query_prefix"),
                             .passage_prefix = settings.text("embedding.passage_prefix")};
}

TakeoutSettings takeout_of(const Settings& settings) {
    return {.relevance_mode = settings.text("google_takeout.relevance_mode"),
            .gmail_mode = settings.text("google_takeout.gmail_mode"),
            .youtube_enrichment = settings.text("google_takeout.youtube_enrichment"),
            .photos_mode = settings.text("google_takeout.photos_mode"),
            .drive_mode = settings.text("google_takeout.drive_mode"),
            .max_photo_vision_samples_per_folder =
                settings.number("google_takeout.max_photo_vision_samples_per_folder")};
}

ProviderSettings providers_of(const Settings& settings) {
    ProviderSettings providers{.jobs = settings.number("convert.provider_jobs"),
                               .seconds = settings.number("limits.provider_seconds"),
                               .memory_bytes = settings.number("limits.provider_memory_mb") << 20U,
                               .output_bytes = settings.number("limits.provider_output_mb") << 20U};
    for (const auto& [key, order] : settings.values()) {
        if (key.starts_with(order_prefix) && order != native_provider) {
            const std::vector<std::string_view> names = split(order, ',');
            providers.orders[key.substr(order_prefix.size())].assign(names.begin(), names.end());
        }
    }
    return providers;
}

SkillSettings skill_settings_of(const Settings& settings) {
    return {.uses_model = settings.text("skills.backend") != "rules",
            .parallel_scores = settings.number("graph_scoring.parallel_scores"),
            .refreshes_live = settings.text("graph_refresh.live_checkpoints_enabled") == "true",
            .refresh_records = settings.number("graph_refresh.live_checkpoint_material_interval"),
            .refresh_ms = static_cast<std::int64_t>(
                1000 * settings.number("graph_refresh.live_checkpoint_min_interval_seconds")),
            .small_run_parts = settings.number("graph_refresh.small_run_live_checkpoint_material_limit")};
}

Config config_of(const Settings& settings, StoreAddress store) {
    const auto megabytes = [&](std::string_view key) { return settings.number(key) << 20U; };
    const auto count = [&](std::string_view key) { return static_cast<std::int64_t>(settings.number(key)); };
    const std::string& charset = settings.text("convert.charset");
    if (!charset.empty() && !is_known_charset(charset)) {
        fail(ErrorCode::usage, fmt::format("There is no encoding \"{}\" (convert.charset).", charset),
             "Give a name such as windows-1252 or shift_jis.");
    }
    const std::size_t threads = settings.number("ingest.threads");
    return {
        .store = std::move(store),
        .threads = threads > 0 ? threads : usable_cores(),
        .keep_bytes = megabytes("ingest.keep_mb"),
        .manifests_kept = settings.number("ingest.manifests_kept"),
        .charset = charset,
        .limits = {.whole_file_bytes = megabytes("limits.whole_file_mb"),
                   .record_bytes = megabytes("limits.record_mb"),
                   .archive_depth = static_cast<int>(count("limits.archive_depth")),
                   .archive_members = settings.number("limits.archive_members"),
                   .expansion_ratio = settings.number("limits.expansion_ratio"),
                   .pdf_seconds = static_cast<std::int64_t>(settings.number("limits.pdf_seconds")),
                   .pdf_memory_bytes = megabytes("limits.pdf_memory_mb")},
        .providers = providers_of(settings),
        .media = media_settings_of(settings),
        .exports = {.takeout = takeout_of(settings), .date_order = settings.text("convert.date_order")},
        .retry = {.max_attempts = count("work.max_attempts"),
                  .backoff_ms = count("work.backoff_ms"),
                  .lease_ms = count("work.lease_ms")},
        .embedding = embedding_of(settings),
        .chat = chat_settings_of(settings),
        .metadata = metadata_settings_of(settings),
        .claims = claims_settings_of(settings),
        .facts = from_name<FactsBackend>(settings.text("facts.backend")).value_or(FactsBackend::automatic),
        .auto_merge = settings.text("entities.auto_merge_enabled") == "true",
        .skills = skill_settings_of(settings),
        .multimodal = multimodal_settings_of(settings),
    };
}

}  // namespace

struct Workspace::SharedModels {
    std::mutex mutex;
    std::shared_ptr<Embedder> embedder;
    std::mutex reranker_mutex;  ///< Its own, so that its download holds up no other search.
    std::optional<Reranker> reranker;
};

Workspace::Workspace(const Options& options)
    : settings_(read_settings(options)),
      config_(config_of(settings_, store_address(options))),
      models_(std::make_shared<SharedModels>()) {}

Workspace::Workspace(Settings settings, Config config, std::shared_ptr<SharedModels> models)
    : settings_(std::move(settings)), config_(std::move(config)), models_(std::move(models)) {}

std::unique_ptr<Workspace> Workspace::sibling() const {
    return std::unique_ptr<Workspace>(new Workspace(settings_, config_, models_));
}

Store& Workspace::store() {
    if (!store_ || !store_->exists()) {
        return store_.emplace(config_.store, Store::Mode::existing);
    }
    return *store_;
}

Result<const Embedder*> Workspace::embedder(Download download) {
    const std::scoped_lock lock(models_->mutex);
    if (config_.embedding && !models_->embedder) {
        auto opened = open_embedder(*config_.embedding, download);
        if (!opened) {
            return std::unexpected(opened.error());
        }
        models_->embedder = std::move(*opened);
    }
    return models_->embedder.get();
}

const Reranker& Workspace::reranker() {
    const std::scoped_lock lock(models_->reranker_mutex);
    if (!models_->reranker) {
        return models_->reranker.emplace(settings_.text("rerank.model"), config_.threads);
    }
    return *models_->reranker;
}

std::shared_ptr<Embedder> Workspace::warm_embedder() const {
    const std::scoped_lock lock(models_->mutex);
    return models_->embedder;
}

}  // namespace recount
