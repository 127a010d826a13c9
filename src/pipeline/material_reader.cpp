#include "pipeline/material_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "convert/media/media.hpp"
#include "convert/media/tools.hpp"
#include "convert/pictures.hpp"
#include "pipeline/annotations/annotating.hpp"
#include "pipeline/document_builder.hpp"
#include "sources/skip_rules.hpp"
#include "store/conversions.hpp"

namespace recount {
namespace {

/// Of a material that gave a document.
std::string recipe_of(const Task& task) {
    if (task.revisit == Revisit::next_run) {
        return {};
    }
    // With this one, a recording is converted again when its subtitles go.
    return task.revisit == Revisit::after_setup || task.subtitles ? task.reading->tools_recipe
                                                                  : task.reading->recipe;
}

/// Without its bytes and text.
DocumentWrite write_for(const Task& task) {
    const Material& material = task.material;
    DocumentWrite write{.document = {.id = file_document_id(material.source),
                                     .versioning = task.reading->versioning.value_or(Versioning::living),
                                     .family = material.family,
                                     .subproduct = material.subproduct,
                                     .source = material.source,
                                     .file_type = file_extension(material.source)},
                        .modified_ms = material.modified_ms};
    if (task.assignment) {
        write.document.id = record_document_id(material.family, task.assignment->plan.document_id);
        write.document.versioning = Versioning::snapshot;
        write.succession = Succession::record;
    }
    return write;
}

/// A host that lacks a tool must not replace what a host that has it made of the same bytes.
void keep_fuller_reading(const Config& config, const Task& task, Draft& draft) {
    if (!task.known || draft.toolwork().revisit == Revisit::never) {
        return;
    }
    Store store(config.store, Store::Mode::existing);
    const auto snapshot = store.snapshot();
    const std::optional<StoredDocument> stored = find_document(store, write_for(task).document.id);
    if (stored && stored->document.state == DocumentState::current &&
        load_current_version(store, *stored).original.hash == task.material.hash) {
        require_no_lost_text(stored->document.description, draft);
    }
}

}  // namespace

Result<Route> choose_route(const Task& task, Stream& bytes, const Config& config) {
    Result<Route> route = Route::choose(task.name(), bytes, config.providers);
    if (!route || route->has_providers() || route->native()->find_tools == nullptr) {
        return route;
    }
    const ConvertOptions& options = task.reading->convert;
    // Subtitles need no tool, but are not worth a copy of a whole film.
    const bool has_text = task.subtitles && task.material.size <= config.keep_bytes;
    if (const Result<void> found = route->native()->find_tools(options);
        !found && !has_text && !is_for_vision(task, config)) {
        return std::unexpected(found.error());
    }
    if (const std::uint64_t most = media_of(options).file_bytes; task.material.size > most) {
        return std::unexpected(Error{.code = ErrorCode::limit,
                                     .problem = fmt::format("It is larger than {} MB.", most >> 20U),
                                     .next_step = "Raise `limits.media_file_mb`."});
    }
    return route;
}

/// A material's bytes: in memory if they are few, else in the object store already.
struct MaterialReader::Loaded {
    std::string bytes;
    std::optional<Original> original;

    Loaded(Stream& stream, const ObjectFolder& objects) {
        if (stream.peek(Original::piece_bytes + 1).size() > Original::piece_bytes) {
            original = objects.pack(stream);
        } else {
            bytes = stream.take(Original::piece_bytes);
        }
    }
};

void MaterialReader::skip_forgotten(std::string_view document_id) {
    sink_.put(MaterialOutcome{.material = stand_in_for(document_id)});
}

bool MaterialReader::turns_away_forgotten(const Task& task) {
    std::string id = tombstones_.of_file(task.material.source);
    if (id.empty() && task.assignment && !task.has_records()) {
        id = tombstones_.of_record(task.material.family, task.assignment->plan.document_id);
    }
    if (!id.empty()) {
        skip_forgotten(id);
    }
    return !id.empty();
}

bool MaterialReader::turns_away_copy(const Task& task, const Original& original) {
    // A copy that the store had already was named at the time, and is the user's to forget.
    const bool is_known = task.known && (task.known->is_document || task.known->hash == original.hash);
    const std::string id = is_known ? "" : tombstones_.of_bytes(original.hash);
    if (id.empty()) {
        return false;
    }
    if (std::ranges::any_of(original.pieces, [](const PackedObject& piece) { return piece.frame.empty(); })) {
        has_spare_files_ = true;
    }
    skip_forgotten(id);
    return true;
}

void MaterialReader::settle(Task task, MaterialOutcome outcome) {
    // Whatever else it is skipped for, its path is not recorded.
    if (task.material.status == MaterialStatus::skipped && turns_away_forgotten(task)) {
        return;
    }
    outcome.material = std::move(task.material);
    // It was read as a file of its own before the rest of its export was there.
    const bool is_read_anew = outcome.material.is_in_export() && outcome.material.was_ingested();
    outcome.ends_document = outcome.ends_document || (is_read_anew && task.known && task.known->is_document);
    sink_.put(std::move(outcome));
}

void MaterialReader::repeat(Material known) {
    MaterialOutcome outcome{.was_read = false, .is_news = false};
    if (known.status != MaterialStatus::skipped && known.status != MaterialStatus::opened) {
        outcome.given = given_.for_material(known);
    }
    if (known.status == MaterialStatus::prepared && success_ == MaterialStatus::processed) {
        known.status = MaterialStatus::processed;
        outcome.is_news = true;
    } else if (known.was_ingested()) {
        known.status = MaterialStatus::unchanged;
    }
    outcome.material = std::move(known);
    sink_.put(std::move(outcome));
}

bool MaterialReader::turns_away(const Task& task, const std::string& skip_reason,
                                const std::optional<Error>& error) {
    if (error) {
        refuse(task, *error);
    } else if (!skip_reason.empty()) {
        skip(task, skip_reason);
    }
    return error || !skip_reason.empty();
}

void MaterialReader::skip(Task task, std::string reason) {
    Material& material = task.material;
    material.status = MaterialStatus::skipped;
    material.reason = std::move(reason);
    // With no recipe, the next run decides afresh. A document from an earlier run stays meanwhile.
    material.recipe.clear();
    const bool is_news =
        !task.known || task.known->reason != material.reason || task.known->stamp != material.stamp;
    settle(std::move(task), {.is_news = is_news});
}

void MaterialReader::pass_over(Task task, std::string reason) {
    task.material.status = MaterialStatus::skipped;
    task.material.reason = std::move(reason);
    task.material.recipe = task.reading->waiting_recipe;
    settle(std::move(task), {});
}

void MaterialReader::accept(Task task, std::string remarks) {
    task.material.status = success_;
    task.material.reason = std::move(remarks);
    task.material.recipe = task.reading->records_recipe;
    settle(std::move(task), {});
}

void MaterialReader::refuse(Task task, const Error& error, std::optional<Original> kept) {
    if (is_fatal(error)) {
        throw Failure(error);
    }
    if (turns_away_forgotten(task) || (kept && turns_away_copy(task, *kept))) {
        return;
    }
    Material& material = task.material;
    material.status = error.code == ErrorCode::unavailable ? MaterialStatus::delayed : MaterialStatus::failed;
    material.reason = with_step_to_vision(task, error).message();
    // A fault of the moment says nothing about the next try.
    const bool may_pass = error.code == ErrorCode::io || error.code == ErrorCode::temporary ||
                          task.revisit == Revisit::next_run;
    material.recipe = may_pass ? "" : task.reading->waiting_recipe;
    if (material.is_in_export()) {
        kept.reset();  // Without its export it would be another document.
    }
    material.hash = kept.transform([](const Original& original) { return original.hash; });
    Metadata given = given_.for_material(material);
    settle(std::move(task), {.kept = std::move(kept), .given = std::move(given)});
}

void MaterialReader::close_archive(Task task) {
    task.material.status = MaterialStatus::opened;
    task.material.recipe = task.reading->archive_recipe;
    settle(std::move(task), {});
}

Conversion MaterialReader::load(Task task, Stream& bytes) {
    auto conversion = attempt([&] { return load_or_throw(task, bytes); });
    if (!conversion) {
        refuse(std::move(task), conversion.error());
        return {};
    }
    return std::move(*conversion);
}

Conversion MaterialReader::load_or_throw(Task& task, Stream& bytes) {
    if (task.is_linked_picture()) {
        keep_picture(task, bytes, false);
        return {};
    }
    if (turns_away(task, skip_reason_for_content(bytes.peek(Probe::head_bytes), task.material.source), {})) {
        return {};
    }
    if (task.subtitles && !tombstones_.of_bytes(sha256(task.subtitles->bytes)).empty()) {
        task.subtitles.reset();
    }
    const Result<Route> route = choose_route(task, bytes, config_);
    if (!route) {
        const bool is_kept = task.material.size <= config_.keep_bytes && !task.assignment;
        Error error = route.error();
        if (error.next_step.empty()) {
            error.next_step = is_kept
                                  ? "It is kept, and goes through by itself once there is one."
                                  : "It stays where it is, and goes through on an ingest once there is one.";
        }
        refuse(task, error, is_kept ? std::optional(objects_.pack(bytes)) : std::nullopt);
        return {};
    }
    Loaded loaded(bytes, objects_);
    return [this, task = std::move(task), route = *route, loaded = std::move(loaded)]() mutable {
        convert(std::move(task), route, std::move(loaded));
    };
}

void MaterialReader::convert(Task task, const Route& route, Loaded loaded) {
    Material& material = task.material;
    const Reading& reading = *task.reading;
    const Original original = loaded.original ? std::move(*loaded.original) : objects_.pack(loaded.bytes);
    if (turns_away_copy(task, original)) {
        return;
    }
    material.hash = original.hash;
    material.size = original.size;
    material.recipe = reading.recipe;
    material.is_document = !task.assignment;
    material.documents = 1;
    Metadata given = given_.for_material(material);

    const auto& known = task.known;
    if (known && known->was_ingested() && known->hash == original.hash && known->recipe == reading.recipe &&
        !task.subtitles) {
        material.status = known->status == MaterialStatus::prepared ? success_ : MaterialStatus::unchanged;
        material.reason = known->reason;
        settle(std::move(task), {.was_read = false, .given = std::move(given)});
        return;
    }

    // A worker would not have the subtitles, which take no time to read.
    if (only_keeps_ && !task.assignment && !task.subtitles) {
        material.status = MaterialStatus::delayed;
        material.reason = "It is queued for `recount work`.";
        material.recipe.clear();
        material.documents = 0;
        settle(std::move(task), {.kept = original, .given = std::move(given)});
        return;
    }

    DocumentWrite write = write_for(task);
    write.original = original;
    write.given = std::move(given);
    DocumentBuilder builder(std::move(write), task.name(), reading, objects_, sink_);
    const Result<bool> has_text = attempt([&] {
        MemoryStream from_memory(loaded.bytes);
        OriginalStream from_store(objects_, original);
        MeteredStream bytes(loaded.original ? static_cast<Stream&>(from_store) : from_memory,
                            task.meter.get());
        const Input input{
            .name = task.name(), .bytes = bytes, .options = reading.convert, .subtitles = task.subtitles};
        builder.set_provenance(original.size > 0 && is_for_vision(task, config_)
                                   ? convert_for_vision(route, input, builder.draft())
                                   : route.convert(input, builder.draft()));
        keep_fuller_reading(config_, task, builder.draft());
        Role& author = builder.draft().description().author;
        author = task.assignment ? task.assignment->plan.author.value_or(author) : author;
        return builder.finish();
    });
    task.revisit = builder.draft().toolwork().revisit;
    material.documents = has_text.value_or(false) ? 1 : 0;
    material.reason = join(builder.draft().description().warnings, " ");
    if (!has_text) {
        refuse(std::move(task), has_text.error(), original);
    } else {
        conclude(std::move(task), *has_text, original);
    }
}

void MaterialReader::conclude(Task task, bool has_text, const Original& original) {
    Material& material = task.material;
    material.status = has_text ? success_ : MaterialStatus::skipped;
    material.recipe = has_text ? recipe_of(task) : task.reading->waiting_recipe;
    if (!has_text) {
        material.reason = std::string(trim("It has no text. " + material.reason));
    }
    if (!has_text && original.size > 0 && has_picture_name(material.source)) {
        const Error unseen{.code = ErrorCode::unavailable, .problem = material.reason};
        if (keeps_pictures(config_)) {
            const bool fits = original.size <= config_.keep_bytes;
            refuse(std::move(task), unseen, fits ? std::optional(original) : std::nullopt);
            return;
        }
        material.reason = with_step_to_vision(task, unseen).message();
    }
    // `work` converts it again once it can make more of it.
    const bool is_kept = task.revisit != Revisit::never && !task.assignment;
    settle(std::move(task),
           {.ends_document = !has_text, .kept = is_kept ? std::optional(original) : std::nullopt});
}

}  // namespace recount
