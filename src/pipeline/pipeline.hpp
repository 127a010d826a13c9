#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/claims.hpp"
#include "pipeline/config.hpp"
#include "pipeline/progress.hpp"
#include "pipeline/reconvert.hpp"
#include "pipeline/summary.hpp"
#include "sources/walk.hpp"
#include "store/materials.hpp"

namespace recount {

struct IngestRequest {
    std::vector<std::string> paths;
    Stage through = final_stage;
    std::string import_prefix;
    RootOptions options;
    std::vector<std::string> owners;
    Globs globs;
    std::vector<std::string> meta;
    std::string meta_file;
    bool syncs_deletions = true;
    bool is_confirmed = false;  ///< `--yes`.
    bool only_queues = false;   ///< Files are copied into the store, and left to workers.
    bool only_stages =
        false;  ///< The `stage` command: it trusts what is known, and materials end as `prepared`.
};

using SummaryObserver = std::function<void(const Summary&)>;

/// The stages, run in order on one store. For one thread at a time; each call uses every core.
/// A fault of a material or a job is in the summary. Other faults, and a request to stop, are thrown.
class Pipeline {
public:
    /// Without an `embedder` that is open already, it opens its own when it first needs one.
    Pipeline(Config config, ProgressObserver observer, ModelOptions model = {},
             std::shared_ptr<Embedder> embedder = {})
        : config_(std::move(config)),
          observer_(std::move(observer)),
          model_(std::move(model)),
          embedder_(std::move(embedder)) {}

    [[nodiscard]] Summary ingest(const IngestRequest& request);
    /// Writes nothing.
    [[nodiscard]] Summary dry_run(const IngestRequest& request);
    /// What is there, by family and subproduct, and what would be left out. Writes nothing.
    [[nodiscard]] Json discover(const IngestRequest& request);
    /// Ingests, and again after each change, until a stop is requested.
    void watch(const IngestRequest& request, const SummaryObserver& report);

    /// Runs what is pending: kept materials that can be converted now, and then the later stages.
    [[nodiscard]] Summary work(Stage through);
    /// Runs only the stages that may ask a chat model.
    [[nodiscard]] Summary ask_model();
    /// Scores the stored evidence for skills, and returns the run's last state.
    [[nodiscard]] Json score(ScoreMode mode, Summary& summary);
    /// Works, and again whenever there is more, until a stop is requested. It outlasts the store's server.
    void follow(Stage through, const SummaryObserver& report);

    /// Converts again, from the store's copy, the documents that have a newer converter, and then runs the
    /// later stages. Each is committed whole, so the next run takes up where one was stopped.
    [[nodiscard]] Reconversion reconvert(const ReconvertRequest& request);

    /// Stores a note under the source that `note_source` gives.
    [[nodiscard]] Summary remember(std::string_view text, std::string_view key);

private:
    void follow_while_connected(Stage through, const SummaryObserver& report);
    void embed_claims(Store& store, Progress& progress, Summary& summary, std::int64_t enough);
    void run_later_stages(Store& store, Stage through, Progress& progress, Summary& summary);

    Config config_;
    ProgressObserver observer_;
    ModelOptions model_;  ///< Its budget is what the rounds so far have left.
    std::shared_ptr<Embedder> embedder_;
    std::int64_t links_tried_ = 0;  ///< Of remote media, in the rounds so far.
};

/// "note:KEY"; without a key, the text's hash is the key.
[[nodiscard]] std::string note_source(std::string_view text, std::string_view key);
/// The key in such a source; empty where it had none.
[[nodiscard]] std::string note_title(std::string_view source, const Digest& text_hash);

}  // namespace recount
