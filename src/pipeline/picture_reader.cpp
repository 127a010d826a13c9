// What a MaterialReader does with pictures, so that a model can be shown them later.

#include "convert/media/media.hpp"
#include "convert/pictures.hpp"
#include "pipeline/annotations/annotating.hpp"
#include "pipeline/material_reader.hpp"

namespace recount {

bool is_for_vision(const Task& task, const Config& config) {
    // One that has its document keeps it, with what was seen in it, when vision is switched off again.
    return has_picture_name(task.material.source) &&
           (config.has_vision() || (task.known && task.known->was_ingested()));
}

Provenance convert_for_vision(const Route& route, const Input& input, Draft& draft) {
    Result<Provenance> made = attempt([&] { return route.convert(input, draft); });
    if (draft.has_text() || (!made && made.error().code != ErrorCode::unavailable)) {
        return require(std::move(made));
    }
    if (!made) {
        draft.warn(made.error().message());
    }
    draft.description().author = Role::other;
    draft.block("[Picture]");
    return {.converter = image_converter.id()};
}

bool MaterialReader::wants_picture(const Task& task) const {
    return task.is_linked_picture() && keeps_pictures(config_);
}

void MaterialReader::keep_picture(Task task, Stream& bytes, bool is_dry_run) {
    Material& material = task.material;
    const Plan& plan = task.assignment->plan;
    if (!has_picture_name(plan.picture) && !has_picture_name(plan.name) &&
        !starts_as_picture(bytes.peek(Probe::head_bytes))) {
        pass_over(task, plan.skip_reason);
        return;
    }
    if (material.size > config_.limits.whole_file_bytes) {
        fail(ErrorCode::limit, "The picture is too large to keep.", "Raise `limits.whole_file_mb`.");
    }
    MaterialOutcome outcome{.picture = plan.picture};
    const bool is_kept = config_.has_vision() || material.size <= config_.keep_bytes;
    if (is_kept && !is_dry_run) {
        const Original& original = outcome.kept.emplace(objects_.pack(bytes));
        if (turns_away_copy(task, original)) {
            return;
        }
        material.hash = original.hash;
    }
    const bool was_seen =
        task.known && task.known->was_ingested() && (is_dry_run || task.known->hash == material.hash);
    material.status = config_.has_vision() || was_seen ? success_ : MaterialStatus::delayed;
    if (material.status == MaterialStatus::delayed) {
        material.reason = "It is a picture that no model has seen. " + step_to_vision(config_) +
                          (is_kept ? " Then run `recount work`." : " Then ingest it again.");
    }
    material.recipe = task.reading->waiting_recipe;
    settle(std::move(task), std::move(outcome));
}

Error MaterialReader::with_step_to_vision(const Task& task, Error error) const {
    if (error.code == ErrorCode::unavailable && has_picture_name(task.material.source)) {
        error.next_step += (error.next_step.empty() ? "" : " ") +
                           ("A model can also describe it. " + step_to_vision(config_));
    }
    return error;
}

}  // namespace recount
