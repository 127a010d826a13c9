#include "pipeline/committer.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "store/pictures.hpp"

namespace recount {
namespace {

/// Each commit writes out every index page that it touched, so large batches are much cheaper.
constexpr std::size_t batch_bytes = std::size_t{24} << 20U;
/// The first batch is small, so that the writer starts early and something is searchable at once.
constexpr std::size_t first_batch_bytes = std::size_t{2} << 20U;
constexpr std::chrono::milliseconds longest_wait(300);

std::size_t weight_of(const Original& original) {
    std::size_t bytes = 0;
    for (const PackedObject& piece : original.pieces) {
        bytes += piece.frame.size();
    }
    return bytes;
}

struct Weigher {
    std::size_t operator()(const StagedPart& staged) const { return staged.part.weight(); }
    std::size_t operator()(const DocumentWrite& write) const {
        return write.last_part.weight() + weight_of(write.original);
    }
    std::size_t operator()(const UnchangedDocument& /*unchanged*/) const { return 0; }
    std::size_t operator()(const MaterialOutcome& outcome) const {
        return outcome.kept ? weight_of(*outcome.kept) : 0;
    }
};

struct Applier {
    Store& store;
    Summary& summary;

    void operator()(const StagedPart& staged) const {
        stage_part(store, staged.document, staged.part, summary.chunks);
    }

    void operator()(const DocumentWrite& write) const {
        const Change change = commit_document(store, write, summary.chunks);
        summary.documents.added += change == Change::added ? 1 : 0;
        summary.documents.changed += change == Change::changed ? 1 : 0;
        summary.documents.unchanged += change == Change::unchanged ? 1 : 0;
    }

    void operator()(const UnchangedDocument& unchanged) const {
        give_metadata(store, unchanged.id, unchanged.given);
        ++summary.documents.unchanged;
    }

    void operator()(const MaterialOutcome& outcome) const {
        const Material& material = outcome.material;
        // An archive may be named after its one member, which has no row if it was forgotten.
        if (outcome.is_news &&
            (material.status != MaterialStatus::opened || has_materials_in(store, material.source))) {
            Material row = material;
            row.status = row.status == MaterialStatus::unchanged ? MaterialStatus::processed : row.status;
            put_material(store, row, outcome.picture.empty() ? outcome.kept : std::nullopt);
        }
        if (outcome.kept && !outcome.picture.empty()) {
            put_picture(store, material, outcome.picture, *outcome.kept);
        }
        if (!outcome.given.empty() && material.is_in_export()) {
            give_records_metadata(store, material.source, outcome.given);
        } else if (!outcome.given.empty()) {
            give_metadata(store, file_document_id(material.source), outcome.given);
        }
        if (outcome.ends_document && mark_absent(store, file_document_id(material.source))) {
            ++summary.documents.deleted;
        }
    }
};

}  // namespace

void apply_outcome(Store& store, const Outcome& outcome, Summary& summary) {
    std::visit(Applier{.store = store, .summary = summary}, outcome);
}

struct Committer::State {
    Store store;
    Summary& summary;
    Manifest* manifest;
    Progress& progress;

    std::mutex mutex;
    std::condition_variable has_batch;
    std::condition_variable has_room;
    std::deque<Outcome> queue;
    std::deque<Outcome> spent;  ///< Freed by the readers, as a run waits for the writer and not for them.
    std::size_t queued_bytes = 0;
    bool closing = false;
    std::exception_ptr failure;
    std::jthread thread;

    void account_for(const MaterialOutcome& outcome) {
        if (outcome.material.status == MaterialStatus::opened) {
            return;
        }
        summary.count(outcome.material);
        summary.documents.unchanged += outcome.was_read ? 0 : outcome.material.documents;
        if (manifest != nullptr) {
            manifest->add(outcome.material);
        }
    }

    void commit(const std::deque<Outcome>& batch) {
        auto transaction = store.transaction();
        for (const Outcome& outcome : batch) {
            apply_outcome(store, outcome, summary);
        }
        transaction.commit();
        for (const Outcome& outcome : batch) {
            if (const auto* material = std::get_if<MaterialOutcome>(&outcome)) {
                account_for(*material);
            }
        }
        if (manifest != nullptr) {
            manifest->flush();
        }
        progress.set_counts(counts_to_json(summary));
    }

    /// False at the end.
    bool commit_next() {
        std::unique_lock lock(mutex);
        has_batch.wait_for(lock, longest_wait,
                           [this] { return closing || queued_bytes >= first_batch_bytes; });
        const bool is_last = closing;
        std::deque<Outcome> batch = std::exchange(queue, {});
        queued_bytes = 0;
        has_room.notify_all();
        lock.unlock();
        if (!batch.empty()) {
            commit(batch);
        }
        lock.lock();
        std::swap(spent, batch);
        lock.unlock();
        return !is_last;
    }

    void run() {
        try {
            while (commit_next()) {
            }
        } catch (...) {
            // Whatever went wrong here is the store's, and no material's.
            Error error = current_error();
            error.code = ErrorCode::store;
            const std::scoped_lock lock(mutex);
            failure = std::make_exception_ptr(Failure(std::move(error)));
            has_room.notify_all();
        }
    }

    void close() {
        {
            const std::scoped_lock lock(mutex);
            closing = true;
        }
        has_batch.notify_one();
        thread = {};
    }
};

Committer::Committer(const Config& config, Summary& summary, Manifest* manifest, Progress& progress)
    : state_(new State{.store = Store(config.store, Store::Mode::create),
                       .summary = summary,
                       .manifest = manifest,
                       .progress = progress}) {
    state_->thread = std::jthread([state = state_.get()] { state->run(); });
}

Committer::~Committer() {
    state_->close();
}

void Committer::put(Outcome outcome) {
    const std::size_t bytes = sizeof(Outcome) + std::visit(Weigher(), outcome);
    std::optional<std::deque<Outcome>> spent;
    std::unique_lock lock(state_->mutex);
    state_->has_room.wait(lock, [this] { return state_->failure || state_->queued_bytes < batch_bytes; });
    if (!state_->spent.empty()) {
        spent = std::exchange(state_->spent, {});
    }
    if (state_->failure) {
        std::rethrow_exception(state_->failure);
    }
    state_->queue.push_back(std::move(outcome));
    state_->queued_bytes += bytes;
    if (state_->queued_bytes >= first_batch_bytes) {
        state_->has_batch.notify_one();
    }
}

void Committer::finish() {
    state_->close();
    if (state_->failure) {
        std::rethrow_exception(state_->failure);
    }
}

}  // namespace recount
