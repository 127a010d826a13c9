#include "api/annotation_rows.hpp"

#include "api/workspace.hpp"
#include "domain/material.hpp"
#include "pipeline/annotations/annotating.hpp"
#include "store/annotations.hpp"

namespace recount {
namespace {

/// In the words for files, so that one vocabulary says what was read and what was not.
MaterialStatus status_of(const ListedAnnotation& listed) {
    const Annotation& annotation = listed.annotation;
    if (annotation.state == AnnotationState::pending) {
        return listed.job == JobState::dead ? MaterialStatus::failed : MaterialStatus::delayed;
    }
    if (annotation.state == AnnotationState::done) {
        return MaterialStatus::processed;
    }
    return annotation.kind == DerivationKind::vision ? MaterialStatus::failed : MaterialStatus::skipped;
}

std::string reason_of(const ListedAnnotation& listed, const Config& config) {
    const Annotation& annotation = listed.annotation;
    if (annotation.state != AnnotationState::pending) {
        return annotation.reason;
    }
    const bool is_picture = annotation.kind == DerivationKind::vision;
    if (listed.job != JobState::dead &&
        !(is_picture ? config.has_vision() : config.multimodal.enables_remote_media)) {
        return is_picture ? step_to_vision(config) : std::string(step_to_remote_media);
    }
    if (is_picture && !listed.job) {
        return "Run `recount work`. If the store has no copy of the picture, ingest its export again.";
    }
    return listed.job_reason.empty() ? "Run `recount work`." : listed.job_reason;
}

}  // namespace

void each_annotation_row(Workspace& workspace, const Filter& filter,
                         const std::function<bool(const Json&)>& visit) {
    require_keys(filter, "Annotations", {"derivation", "status"});
    each_annotation(workspace.store(), [&](const ListedAnnotation& listed) {
        const Annotation& annotation = listed.annotation;
        const std::string_view status = name_of(status_of(listed));
        const auto has = [&](std::string_view key, std::string_view value) {
            return value == (key == "status" ? status : name_of(annotation.kind));
        };
        return !passes(filter, has) ||
               visit(Json::object({{"source", listed.source},
                                   {"reference", Json::text_or_null(annotation.reference)},
                                   {"derivation", name_of(annotation.kind)},
                                   {"derived_by", Json::text_or_null(annotation.made_by)},
                                   {"status", status},
                                   {"reason", Json::text_or_null(reason_of(listed, workspace.config()))}}));
    });
}

}  // namespace recount
