#include <fmt/format.h>

#include "base/stop.hpp"
#include "base/text.hpp"
#include "pipeline/annotations/annotating.hpp"
#include "pipeline/committer.hpp"
#include "pipeline/document_builder.hpp"
#include "pipeline/embed.hpp"
#include "pipeline/facts.hpp"
#include "pipeline/kept_materials.hpp"
#include "pipeline/metadata.hpp"
#include "pipeline/pipeline.hpp"
#include "pipeline/root.hpp"
#include "pipeline/scoring.hpp"
#include "pipeline/skills.hpp"
#include "store/store_lock.hpp"
#include "store/tombstones.hpp"

namespace recount {
namespace {

constexpr std::string_view note_prefix = "note:";
constexpr std::size_t note_hash_length = 12;
constexpr std::size_t all_parts = std::numeric_limits<std::size_t>::max();

}  // namespace

void Pipeline::embed_claims(Store& store, Progress& progress, Summary& summary, std::int64_t enough) {
    // Where the passages' vectors could not be made, trying these would only say so again.
    if (embedder_ && summary.unembedded == 0) {
        embed_pending(store, Corpus::claims, config_, embedder_, progress, summary, enough);
    } else {
        summary.unembedded_claims = pending_embeddings(store, config_, Corpus::claims);
    }
    if (embedder_ && summary.unembedded + summary.unembedded_claims == 0) {
        embed_pending(store, Corpus::profiles, config_, embedder_, progress, summary, enough);
    }
}

Summary Pipeline::ask_model() {
    Store store(config_.store, Store::Mode::existing);
    Summary summary;
    if (store.exists()) {
        Progress progress({}, observer_);
        ModelRound round(config_, model_);
        fill_without_model(store, config_, progress, summary);
        fill_by_model(store, config_, round, progress, summary);
        attach_annotations(store, config_, summary);
        describe_pictures(store, config_, round, progress, summary);
        extract_pending(store, config_, round, progress, summary, all_parts);
        derive_facts(store, config_, round, progress, summary);
        derive_skills(store, config_, round, progress, summary);
    }
    return summary;
}

void Pipeline::run_later_stages(Store& store, Stage through, Progress& progress, Summary& summary) {
    sweep(store);
    fill_without_model(store, config_, progress, summary);
    if (through >= Stage::embed) {
        embed_pending(store, Corpus::passages, config_, embedder_, progress, summary);
    } else {
        summary.unembedded = pending_embeddings(store, config_);
    }
    ModelRound round(config_, model_);
    if (through >= Stage::metadata) {
        fill_by_model(store, config_, round, progress, summary);
    }
    if (through >= Stage::claims) {
        const std::int64_t chunks = summary.chunks.added;
        attach_annotations(store, config_, summary);
        describe_pictures(store, config_, round, progress, summary);
        summarise_links(store, config_, progress, summary, links_tried_);
        if (summary.chunks.added > chunks && summary.unembedded == 0) {
            embed_pending(store, Corpus::passages, config_, embedder_, progress, summary);
        }
        extract_pending(store, config_, round, progress, summary, all_parts);
    } else {
        summary.unextracted = pending_extractions(store);
    }
    // Facts and skills take seconds where the claims' vectors take minutes, so they go first.
    if (through >= Stage::facts) {
        derive_facts(store, config_, round, progress, summary);
    } else {
        summary.unread_claims = pending_facts(store);
    }
    if (through >= Stage::skills) {
        derive_skills(store, config_, round, progress, summary);
    } else {
        summary.unscored = pending_skills(store);
    }
    if (through >= Stage::claims) {
        sweep_batch_answers(store);
        embed_claims(store, progress, summary, std::numeric_limits<std::int64_t>::max());
    }
}

Summary Pipeline::work(Stage through) {
    Store store(config_.store, Store::Mode::existing);
    Summary summary;
    if (!store.exists()) {
        summary.notes.push_back(fmt::format("There is no store at {} yet.", config_.store.name()));
        return summary;
    }
    refresh_keyword_index(store);
    Progress progress(config_.store.folder() / "progress.json", observer_);
    convert_kept(store, config_, progress, summary);
    run_later_stages(store, through, progress, summary);
    return summary;
}

Json Pipeline::score(ScoreMode mode, Summary& summary) {
    Store store(config_.store, Store::Mode::existing);
    if (!store.exists()) {
        fail(ErrorCode::not_found, fmt::format("There is no store at {}.", config_.store.name()));
    }
    ModelRound round(config_, model_);
    return score_skills(store, config_, mode, round, summary);
}

std::string note_source(std::string_view text, std::string_view key) {
    return std::string(note_prefix) +
           (key.empty() ? sha256(text).abbreviated(note_hash_length) : std::string(key));
}

std::string note_title(std::string_view source, const Digest& text_hash) {
    // The key is part of what is searched, as it often says what the note is about.
    const std::string_view key = source.substr(note_prefix.size());
    return key == text_hash.abbreviated(note_hash_length) ? "" : one_line(key);
}

Summary Pipeline::remember(std::string_view text, std::string_view key) {
    if (trim(text).empty()) {
        fail(ErrorCode::usage, "The note has no text.");
    }
    Store store(config_.store, Store::Mode::create);
    refresh_keyword_index(store);
    std::optional<StoreLock> lock(std::in_place, store, StoreLock::Purpose::adding);
    if (const std::string id = Tombstones(store).of_bytes(sha256(text)); !id.empty()) {
        fail(ErrorCode::bad_input, "This very text was forgotten.",
             fmt::format("`recount forget --lift {}` lets it be stored again.", id));
    }
    Progress progress({}, observer_);
    Summary summary;
    const ObjectFolder objects(store);
    const Reading reading = make_reading({}, {}, config_);
    const std::string source = note_source(text, key);
    MemoryStream bytes(text);
    const Converter& markdown = *require(choose_converter("note.md", bytes));

    Committer committer(config_, summary, nullptr, progress);
    DocumentBuilder builder({.document = {.id = public_document_id(source),
                                          .subproduct = "note",
                                          .source = source,
                                          .file_type = "md",
                                          .converter = markdown.id()},
                             .original = objects.pack(text),
                             .modified_ms = Time::now().unix_ms},
                            "", reading, objects, committer);
    builder.draft().description().title = note_title(source, sha256(text));
    markdown.convert({.name = "note.md", .bytes = bytes, .options = reading.convert}, builder.draft());
    if (!builder.finish()) {
        fail(ErrorCode::usage, "The note has no text.");
    }
    committer.finish();
    lock.reset();
    sweep(store);
    fill_without_model(store, config_, progress, summary, public_document_id(source));
    // The note is the newest document, and so is first in line. A backlog is left to `work`.
    embed_pending(store, Corpus::passages, config_, embedder_, progress, summary, summary.chunks.added);
    ModelRound round(config_, model_);
    fill_by_model(store, config_, round, progress, summary, true);
    extract_pending(store, config_, round, progress, summary, 1);
    derive_facts(store, config_, round, progress, summary, public_document_id(source));
    derive_skills(store, config_, round, progress, summary, public_document_id(source));
    embed_claims(store, progress, summary, summary.new_claims);
    return summary;
}

}  // namespace recount
