#include "pipeline/embed.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include <fmt/format.h>

#include "base/stop.hpp"
#include "base/task_pool.hpp"
#include "store/embedding_plan.hpp"
#include "store/vector_index.hpp"

namespace recount {
namespace {

constexpr std::string_view obstacle_property = "embedding obstacle";
/// A longer back-off is left for the next run.
constexpr std::int64_t longest_pause_ms = 30'000;
/// In an outage every job fails, and going on would only make dead letters of them all.
constexpr int failures_before_leaving = 24;

/// The workers of one run of the stage.
class EmbeddingRun {
public:
    EmbeddingRun(const Config& config, const Embedder& embedder, GenerationId generation, Progress& progress,
                 std::int64_t enough)
        : config_(config),
          embedder_(embedder),
          generation_(generation),
          progress_(progress),
          enough_(enough) {}

    void work() {
        Store store(config_.store, Store::Mode::create);
        const Queue queue = embedding_queue(generation_);
        while (!leaving_ && embedded_ < enough_) {
            throw_if_stopped();
            if (const auto job = lease_job(store, queue, config_.retry)) {
                run(store, *job);
                continue;
            }
            const auto due = next_due_ms(store, queue);
            if (!due || *due - Time::now().unix_ms > longest_pause_ms) {
                return;
            }
            pause_unless_stopped(*due - Time::now().unix_ms);
        }
    }

    /// `dead` counts the dead letters of earlier runs too: they stay a failure until they are retried.
    void report(Summary& summary, std::int64_t dead) const {
        summary.embedded += embedded_;
        summary.failed_work += dead;
        if (last_error_ && summary.unembedded > 0) {
            const bool waits = last_error_->code == ErrorCode::unavailable;
            summary.failed_work += waits || dead > 0 ? 0 : 1;
            summary.notes.push_back(
                fmt::format("Vectors {}. {} Keyword search works meanwhile; see `recount list work`.",
                            waits ? "wait" : "failed", last_error_->message()));
        }
        if (dead > 0) {
            summary.notes.emplace_back(
                "Vectors that failed for good are tried again only after `recount retry`.");
        }
    }

private:
    void run(Store& store, const Job& job) {
        const Result<void> done = attempt([&] {
            const EmbeddingInput input = load_embedding_input(store, job);
            const auto vectors =
                input.texts.empty() ? std::vector<Vector>() : require(embedder_.embed_passages(input.texts));
            auto transaction = store.transaction();
            if (finish_job(store, job)) {
                add_vectors(store, generation_, input.chunks, vectors);
                transaction.commit();
                embedded_ += std::ssize(vectors);
            }
        });
        if (done) {
            failures_in_a_row_ = 0;
            progress_.advance(static_cast<std::uint64_t>(job.size));
        } else {
            give_back(store, job, done.error());
        }
    }

    void give_back(Store& store, const Job& job, const Error& error) {
        if (error.code == ErrorCode::store) {
            leaving_ = true;
            throw Failure(error);
        }
        const JobState state = fail_job(store, job, error, config_.retry);
        const std::scoped_lock lock(mutex_);
        last_error_ = error;
        leaving_ = leaving_ || state == JobState::waiting || ++failures_in_a_row_ >= failures_before_leaving;
    }

    const Config& config_;
    const Embedder& embedder_;
    GenerationId generation_;
    Progress& progress_;
    std::int64_t enough_;
    std::atomic<std::int64_t> embedded_ = 0;
    std::atomic<int> failures_in_a_row_ = 0;
    std::atomic<bool> leaving_ = false;
    std::mutex mutex_;
    std::optional<Error> last_error_;
};

Result<std::unique_ptr<Embedder>> open_with_progress(const EmbeddingSettings& settings, Progress& progress) {
    std::string current_file;
    std::uint64_t counted = 0;
    return open_embedder(settings, Download::if_missing,
                         [&](std::string_view file, std::uint64_t done, std::uint64_t total) {
                             if (file != current_file && total > 0) {
                                 current_file = file;
                                 counted = 0;
                                 progress.begin("download", "bytes", total);
                             }
                             progress.advance(done - std::min(done, std::exchange(counted, done)));
                         });
}

/// False, with a note, where the embedder cannot be had now.
bool ensure_open(Store& store, const EmbeddingSettings& settings, std::unique_ptr<Embedder>& embedder,
                 Progress& progress, Summary& summary) {
    auto opened = embedder ? std::move(embedder) : open_with_progress(settings, progress);
    throw_if_stopped();
    if (!opened && opened.error().code == ErrorCode::usage) {
        throw Failure(opened.error());
    }
    store.set_property(obstacle_property, opened ? "" : opened.error().message());
    if (!opened) {
        summary.notes.push_back(fmt::format("Vectors wait. {}", opened.error().message()));
        return false;
    }
    embedder = std::move(*opened);
    return true;
}

}  // namespace

void embed_pending(Store& store, const Config& config, std::unique_ptr<Embedder>& embedder,
                   Progress& progress, Summary& summary, std::int64_t enough) {
    if (!config.embedding || !ensure_open(store, *config.embedding, embedder, progress, summary)) {
        summary.unembedded = pending_embeddings(store, config);
        return;
    }
    const GenerationId generation = ensure_generation(store, embedder->generation());
    plan_embedding(store, generation);
    resume_jobs(store, embedding_queue(generation));
    progress.begin("embed", "chunks",
                   static_cast<std::uint64_t>(std::min(enough, count_unembedded(store, generation))));

    EmbeddingRun run(config, *embedder, generation, progress, enough);
    TaskPool pool(config.threads);
    for (std::size_t i = 0; i < config.threads; ++i) {
        pool.submit([&run] { run.work(); });
    }
    pool.wait();

    summary.unembedded = count_unembedded(store, generation);
    run.report(summary, count_dead_jobs(store, embedding_queue(generation)));
    if (summary.unembedded == 0) {
        drop_other_generations(store, generation);
    }
}

std::int64_t pending_embeddings(Store& store, const Config& config) {
    return config.embedding ? count_unembedded(store, active_generation(store)) : 0;
}

std::string embedding_obstacle(Store& store) {
    return store.property(obstacle_property);
}

}  // namespace recount
