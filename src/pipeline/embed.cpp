#include "pipeline/embed.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/format.h>

#include "base/stop.hpp"
#include "pipeline/job_workers.hpp"
#include "store/embedding_plan.hpp"
#include "store/vector_index.hpp"

namespace recount {
namespace {

constexpr std::string_view obstacle_property = "embedding obstacle";

/// How the work on one corpus is told and counted.
struct Report {
    const char* unit;
    const char* subject;
    std::int64_t Summary::* embedded;
    std::int64_t Summary::* unembedded;
};

constexpr auto reports = std::to_array<Report>({
    {"chunks", "Vectors", &Summary::embedded, &Summary::unembedded},
    {"claims", "The vectors of claims", &Summary::embedded_claims, &Summary::unembedded_claims},
    {"profiles", "The vectors of profiles", &Summary::embedded_profiles, &Summary::unembedded_profiles},
});

/// Returns how many vectors it stored.
std::int64_t embed_job(Store& store, const Job& job, const Embedder& embedder, GenerationId generation) {
    const EmbeddingInput input = load_embedding_input(store, job);
    const auto vectors =
        input.texts.empty() ? std::vector<Vector>() : require(embedder.embed_passages(input.texts));
    auto transaction = store.side_transaction();
    add_vectors(store, generation, input.chunks, vectors);
    if (!finish_job(store, job)) {
        return 0;
    }
    transaction.commit();
    return std::ssize(vectors);
}

Result<std::shared_ptr<Embedder>> open_with_progress(const EmbeddingSettings& settings, Progress& progress) {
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
bool ensure_open(Store& store, const EmbeddingSettings& settings, std::shared_ptr<Embedder>& embedder,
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

void embed_pending(Store& store, Corpus corpus, const Config& config, std::shared_ptr<Embedder>& embedder,
                   Progress& progress, Summary& summary, std::int64_t enough) {
    const auto [unit, subject, embedded_count, unembedded_count] = reports.at(std::to_underlying(corpus));
    std::int64_t& unembedded = summary.*unembedded_count;
    if (!config.embedding || !ensure_open(store, *config.embedding, embedder, progress, summary)) {
        unembedded = pending_embeddings(store, config, corpus);
        return;
    }
    const GenerationId generation = ensure_generation(store, embedder->generation(), corpus);
    plan_embedding(store, generation, corpus);
    resume_jobs(store, embedding_queue(generation));
    progress.begin("embed", unit,
                   static_cast<std::uint64_t>(std::min(enough, count_unembedded(store, generation, corpus))));

    std::atomic<std::int64_t> embedded = 0;
    JobWorkers workers(config, embedding_queue(generation), progress);
    workers.run({.threads = config.threads, .enough = enough},
                [&](Store& own, const Job& job) { embedded += embed_job(own, job, *embedder, generation); });

    summary.*embedded_count += embedded;
    unembedded = count_unembedded(store, generation, corpus);
    workers.report(store, subject, summary);
    if (unembedded == 0) {
        drop_other_generations(store, generation);
    }
}

std::int64_t pending_embeddings(Store& store, const Config& config, Corpus corpus) {
    return config.embedding ? count_unembedded(store, active_generation(store, corpus), corpus) : 0;
}

std::string embedding_obstacle(Store& store) {
    return store.property(obstacle_property);
}

}  // namespace recount
