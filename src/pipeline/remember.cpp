#include <fmt/format.h>

#include "base/text.hpp"
#include "pipeline/claims.hpp"
#include "pipeline/committer.hpp"
#include "pipeline/document_builder.hpp"
#include "pipeline/embed.hpp"
#include "pipeline/facts.hpp"
#include "pipeline/metadata.hpp"
#include "pipeline/pipeline.hpp"
#include "pipeline/root.hpp"
#include "pipeline/skills.hpp"
#include "store/cutting.hpp"
#include "store/store_lock.hpp"
#include "store/tombstones.hpp"

namespace recount {
namespace {

constexpr std::string_view note_prefix = "note:";
constexpr std::size_t note_hash_length = 12;

}  // namespace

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
    settle_cutting(store);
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
