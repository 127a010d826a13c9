#include "pipeline/claims.hpp"

#include <algorithm>

#include "pipeline/extractor.hpp"
#include "pipeline/part_batches.hpp"
#include "store/annotations.hpp"
#include "store/reservations.hpp"

namespace recount {
namespace {

/// Many small documents share a commit.
constexpr std::size_t excerpt_batch_bytes = std::size_t{512} * 1024;

struct PlannedPart {
    DuePart due;
    std::vector<Extracted> ready;
    std::size_t bytes_for_model = 0;
    std::size_t bytes_held = 0;  ///< For the model too, but only once it has seen their pictures.
};

PlannedPart plan_part(Store& store, const Extractor& extractor, const DuePart& due) {
    PlannedPart planned{.due = due};
    const std::optional<PartReading> reading = extractor.read(store, due.id);
    for (std::size_t index = 0; reading && index < reading->size(); ++index) {
        if (auto extracted = extractor.without_model(store, *reading, index, due.redo)) {
            planned.ready.push_back(std::move(*extracted));
        } else {
            std::size_t& bytes = reading->awaits_vision(index) ? planned.bytes_held : planned.bytes_for_model;
            bytes += readable_bytes(reading->excerpts()[index]);
        }
    }
    return planned;
}

void commit_part(Store& store, Extractor& extractor, PlannedPart& planned) {
    const DuePart& due = planned.due;
    if (!take_due_part(store, due)) {
        return;
    }
    for (Extracted& extracted : planned.ready) {
        extractor.commit(store, extracted);
    }
    // A job from before is outdated, but a request to redo the part stands until the user makes another.
    for (const Queue& queue : {claims_queue(), held_claims_queue()}) {
        remove_job(store, queue, JobSubject{.part = due.id}.text());
        if (due.redo) {
            remove_job(store, queue, JobSubject{.part = due.id, .redo = true}.text());
        }
    }
    if (planned.bytes_held > 0) {
        add_job(store, held_claims_queue(), JobSubject{.part = due.id, .redo = due.redo}.text(),
                static_cast<std::int64_t>(planned.bytes_held), due.time_ms);
    }
    if (planned.bytes_for_model > 0) {
        add_job(store, claims_queue(), JobSubject{.part = due.id, .redo = due.redo}.text(),
                static_cast<std::int64_t>(planned.bytes_for_model), due.time_ms);
    }
}

void plan_parts(Store& store, const Config& config, Extractor& extractor, std::span<const DuePart> due,
                Progress& progress) {
    const auto read = [&](Store& reader, std::size_t index) -> PartStage::Commit {
        return [&, planned = plan_part(reader, extractor, due[index])](Store& writer) mutable {
            commit_part(writer, extractor, planned);
        };
    };
    run_in_batches(
        store, config,
        {.name = "claims", .list = due_parts_list, .batch_bytes = excerpt_batch_bytes, .read = read},
        PartStage::parts_of(due), progress);
}

}  // namespace

void extract_pending(Store& store, const Config& config, ModelRound& round, Progress& progress,
                     Summary& summary, std::size_t enough) {
    refresh_keyword_index(store);
    Extractor extractor(store, config);
    renew_claims_basis(store, extractor.plan_basis());
    remove_retired_jobs(store, claims_queue().stage);
    if (const std::vector<DuePart> due = list_due_parts(store); !due.empty()) {
        plan_parts(store, config, extractor, std::span(due).first(std::min(enough, due.size())), progress);
    }
    if (count_jobs(store, held_claims_queue()) > 0) {
        explain_held_claims(store);
    }
    if (count_jobs(store, claims_queue()) > 0 && extractor.has_model()) {
        const ModelRound::Task task{.queue = claims_queue(),
                                    .results = "Claims",
                                    .unit = "bytes",
                                    .enough = enough == 1 ? std::optional<std::int64_t>(1) : std::nullopt};
        round.run(store, task, progress, summary, [&](Store& own, const Job& job, ChatModel& model) {
            extractor.run_job(own, job, model, round.is_batch());
        });
    } else if (count_jobs(store, claims_queue()) > 0) {
        summary.notes.emplace_back(
            "Claims wait for a chat model, and none is set. Set it again, or run `recount reextract` to use "
            "the rules.");
    }
    summary.new_claims += extractor.new_claims();
    summary.unextracted = pending_extractions(store);
}

std::int64_t pending_extractions(Store& store) {
    const auto snapshot = store.snapshot();
    return count_due_parts(store) + count_jobs(store, claims_queue()) +
           count_jobs(store, held_claims_queue());
}

}  // namespace recount
