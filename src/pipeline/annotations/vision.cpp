#include "inference/vision.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/format.h>

#include "convert/pictures.hpp"
#include "pipeline/annotations/anchors.hpp"
#include "pipeline/annotations/annotating.hpp"
#include "store/annotated_parts.hpp"
#include "store/annotations.hpp"
#include "store/pictures.hpp"

namespace recount {
namespace {

constexpr DerivationKind vision = DerivationKind::vision;

/// An attachment, or without a `reference` the part's own document.
std::optional<KeptPicture> find_picture_of(Store& store, PartId part, std::string_view reference) {
    const PartOrigin origin = load_part_origin(store, part);
    return reference.empty()
               ? KeptPicture{.source = origin.source, .hash = origin.hash, .pieces = origin.pieces}
               : find_picture(store, origin.family, origin.source, reference);
}

/// Returns how many pictures get no job, since the store lacks their bytes.
std::int64_t queue_pictures(Store& store) {
    std::int64_t missing = 0;
    auto transaction = store.transaction();
    remove_unused_annotation_jobs(store, vision);
    for (const UnqueuedAnnotation& one : list_unqueued_annotations(store, vision)) {
        if (find_picture_of(store, find_annotated_part(store, one.key), one.reference)) {
            add_job(store, annotation_queue(vision), one.key, 1, one.time_ms);
        } else {
            ++missing;
        }
    }
    transaction.commit();
    return missing;
}

/// All that a job reads from the store.
struct Sitting {
    Annotation annotation;
    std::string source;
    Original picture;
    std::string parent_text;
};

/// Nothing where the record or its picture has gone meanwhile.
std::optional<Sitting> load_sitting(Store& store, const Job& job) {
    const auto snapshot = store.snapshot();
    const PartId part = find_annotated_part(store, job.subject);
    const std::optional<StoredPart> stored = load_live_part(store, part);
    for (const Anchor& anchor :
         stored ? find_picture_anchors(store, part, stored->part) : std::vector<Anchor>()) {
        if (anchor.annotation.key == job.subject) {
            return find_picture_of(store, part, anchor.annotation.reference)
                .transform([&](const KeptPicture& kept) {
                    return Sitting{.annotation = anchor.annotation,
                                   .source = kept.source,
                                   .picture = load_original(store, kept.hash, kept.pieces),
                                   .parent_text = parent_text(*stored, anchor)};
                });
        }
    }
    return std::nullopt;
}

/// The annotation, done or refused. Throws what may be mended.
Annotation look_at(Store& store, const Config& config, ChatModel& model, const Sitting& sitting) {
    const ObjectFolder objects(store);
    Result<std::string> prepared = prepare_for_model(
        config, OriginalStream(objects, sitting.picture).read_all(config.limits.whole_file_bytes));
    Annotation annotation = sitting.annotation;
    if (!prepared && prepared.error().code == ErrorCode::bad_input) {
        annotation.state = AnnotationState::refused;
        annotation.reason = prepared.error().message();
        return annotation;
    }
    if (!prepared) {
        prepared.error().problem = fmt::format("{}: {}", sitting.source, prepared.error().problem);
    }
    Result<Annotation> seen =
        describe_picture(model, std::move(annotation), require(std::move(prepared)), sitting.parent_text);
    if (!seen && seen.error().code == ErrorCode::bad_input) {
        seen.error().code = ErrorCode::temporary;  // The next reply may be valid.
    }
    return require(std::move(seen));
}

/// Usable from several threads.
struct VisionJobs {
    const Config& config;
    std::atomic<std::int64_t> described = 0;
    std::atomic<std::int64_t> refused = 0;

    void run(Store& store, const Job& job, ChatModel& model) {
        const std::optional<Sitting> sitting = load_sitting(store, job);
        if (!sitting || !renew_lease(store, job, outlasting_a_request(config))) {
            (void)finish_job(store, job);
            return;
        }
        const Annotation annotation = look_at(store, config, model, *sitting);
        auto transaction = store.transaction();
        if (finish_job(store, job)) {
            settle_annotation(store, annotation);
            if (annotation.state == AnnotationState::refused) {
                fail_picture(store, sitting->source, annotation.reason);
            }
            ++(annotation.state == AnnotationState::done ? described : refused);
        }
        transaction.commit();
    }
};

void run_vision_jobs(Store& store, const Config& config, ModelRound& round, Progress& progress,
                     Summary& summary) {
    if (const std::int64_t missing = queue_pictures(store); missing > 0) {
        summary.notes.push_back(fmt::format(
            "Pictures wait that the store has no copy of ({}). Ingest their exports again; see `recount list "
            "annotations`.",
            missing));
    }
    if (count_jobs(store, annotation_queue(vision)) == 0) {
        return;
    }
    VisionJobs jobs{.config = config};
    round.run(store, {.queue = annotation_queue(vision), .results = "Pictures", .unit = "pictures"}, progress,
              summary, [&](Store& own, const Job& job, ChatModel& model) { jobs.run(own, job, model); });
    summary.described_pictures += jobs.described;
    summary.failed_work += jobs.refused;
    if (jobs.refused > 0) {
        summary.notes.push_back(fmt::format(
            "Pictures could not be read ({}); see `recount list materials --where status=failed`.",
            jobs.refused.load()));
    }
    attach_annotations(store, config, summary);
}

}  // namespace

std::string step_to_vision(const Config& config) {
    if (config.chat.supports_vision()) {
        return "Set multimodal.enable_vision=true.";
    }
    return fmt::format("Use a backend.model that takes pictures, and set backend.supports_vision=true{}.",
                       config.multimodal.enables_vision ? "" : " and multimodal.enable_vision=true");
}

Result<std::string> prepare_for_model(const Config& config, std::string_view picture) {
    const MultimodalSettings& settings = config.multimodal;
    return prepare_picture(
        picture, settings.picture_pixels,
        {.time = std::chrono::seconds(settings.picture_seconds),
         .memory_bytes = settings.picture_memory_bytes,
         .advice = "If the picture is sound, raise `limits.picture_seconds` or `limits.picture_memory_mb`."});
}

std::int64_t pending_pictures(Store& store, const Config& config) {
    return keeps_pictures(config) ? count_pending_annotations(store, vision) : 0;
}

void describe_pictures(Store& store, const Config& config, ModelRound& round, Progress& progress,
                       Summary& summary) {
    if (config.has_vision()) {
        run_vision_jobs(store, config, round, progress, summary);
        release_pictures(store);
    }
    summary.unread_pictures = pending_pictures(store, config);
    if (summary.unread_pictures > 0 && !config.has_vision()) {
        summary.notes.push_back(fmt::format(
            "Pictures wait for vision{}. {} Then run `recount work`.",
            config.extracts_by_model() ? ", and so do the model's claims of the text beside them" : "",
            step_to_vision(config)));
    }
}

}  // namespace recount
