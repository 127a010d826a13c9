#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "domain/annotation.hpp"
#include "store/ledger.hpp"

namespace recount {

/// Its jobs have an annotation's key as their subject.
[[nodiscard]] Queue annotation_queue(DerivationKind kind);

/// Holds a job, which nobody takes, for each part with passages whose claims wait for a picture to be seen.
/// The subjects are those of the claims' own queue.
[[nodiscard]] Queue held_claims_queue();

[[nodiscard]] std::optional<Annotation> find_annotation(Store& store, std::string_view key);
[[nodiscard]] bool has_annotations(Store& store, DerivationKind kind);
/// Of live parts.
[[nodiscard]] std::int64_t count_pending_annotations(Store& store, DerivationKind kind);

struct ListedAnnotation {
    Annotation annotation;
    std::string source;  ///< Of a document that has it.
    std::optional<JobState> job;
    std::string job_reason;
};

/// Those of live parts, until `visit` returns false.
void each_annotation(Store& store, const std::function<bool(const ListedAnnotation&)>& visit);

/// A live part that holds the annotation's picture or link; none if there is no such part any more.
[[nodiscard]] PartId find_annotated_part(Store& store, std::string_view key);

/// The live parts that are still to be looked through. Without links, only those of documents that have
/// attachments or one of these file types.
[[nodiscard]] std::vector<PartId> list_parts_to_annotate(Store& store, bool with_links,
                                                         std::span<const std::string_view> file_types);

struct UnqueuedAnnotation {
    std::string key;
    std::string reference;
    std::int64_t time_ms = 0;  ///< Of its newest document.
};

/// The pending ones of live parts that have no job.
[[nodiscard]] std::vector<UnqueuedAnnotation> list_unqueued_annotations(Store& store, DerivationKind kind);

// All of these run in the caller's transaction.

/// Notes that the part holds its picture or link, and adds it unless it is known. Returns it as it is stored.
Annotation use_annotation(Store& store, const Annotation& annotation, PartId part);
/// Stores its outcome, and makes its parts due for another look.
void settle_annotation(Store& store, const Annotation& annotation);
void mark_annotated(Store& store, PartId part, bool with_links);
/// Drops the jobs of annotations that no live part has.
void remove_unused_annotation_jobs(Store& store, DerivationKind kind);

/// Makes each job of `held_claims_queue` say what it waits for, be it new or requeued.
void explain_held_claims(Store& store);
/// Makes the claims of the part due again if they were held.
void release_claims(Store& store, PartId part);

}  // namespace recount
