#include "store/commit.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/json_output.hpp"
#include "base/text.hpp"
#include "store/currency.hpp"
#include "store/fields.hpp"
#include "store/layout.hpp"
#include "store/name_index.hpp"
#include "store/withdrawal.hpp"

namespace recount {
namespace {

/// The stored state of a document.
struct Head {
    DocumentId id;
    bool is_current = false;
    RepresentationId representation;
    VersionId version;
    Digest hash;
    std::optional<std::int64_t> modified_ms;
    std::string converter;
    std::string parts;
    bool is_partial = false;
    std::string passed_over;
    bool is_withdrawn = false;
};

Head load_head(Store& store, std::string_view public_id) {
    auto rows = store.db().query(
        "SELECT d.id, d.state = 'current', r.id, v.id, v.hash, v.modified, r.converter, r.parts, v.partial,"
        " r.passed_over, d.state = 'withdrawn' FROM documents d"
        " LEFT JOIN representations r ON r.id = d.representation LEFT JOIN versions v ON v.id = r.version"
        " WHERE d.public_id = ?",
        {public_id});
    const auto row = rows.next();
    if (!row) {
        return {};
    }
    return {.id = row->id<DocumentId>(0),
            .is_current = row->integer(1) != 0,
            .representation = row->id<RepresentationId>(2),
            .version = row->id<VersionId>(3),
            .hash = row->digest(4),
            .modified_ms = row->is_null(5) ? std::nullopt : std::optional(row->integer(5)),
            .converter = row->text(6),
            .parts = row->text(7),
            .is_partial = row->integer(8) != 0,
            .passed_over = row->text(9),
            .is_withdrawn = row->integer(10) != 0};
}

/// Adds or replaces the row. Returns its key only where it is new.
DocumentId put_row(Store& store, const Document& document, RepresentationId representation) {
    const Description& about = document.description;
    return store.db().insert<DocumentId>(
        "INSERT INTO documents (public_id, state, versioning, family, subproduct, source, file_type, title, "
        "time,"
        "  time_offset, time_source, role, representation)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, nullif(?13, 0))"
        " ON CONFLICT (public_id) DO UPDATE SET state = ?2, versioning = ?3, family = ?4, subproduct = ?5,"
        "  source = ?6, file_type = ?7, title = ?8, time = ?9, time_offset = ?10, time_source = ?11, role = "
        "?12,"
        "  representation = ?13",
        {document.id, name_of(document.state), name_of(document.versioning), document.family,
         document.subproduct, document.source, document.file_type, about.title, sql::instant_of(about.time),
         sql::offset_of(about.time), name_of(about.time_source), name_of(about.author), representation});
}

DocumentId find_or_stage(Store& store, std::string_view public_id) {
    const DocumentId known{store.db().integer("SELECT id FROM documents WHERE public_id = ?", {public_id})};
    return known ? known : put_row(store, {.id = std::string(public_id), .state = DocumentState::staged}, {});
}

/// Leaves the part with its passages, whether it is new, retired, staged or live.
PartId put_part(Store& store, DocumentId document, const PackedPart& part, ChunkCounts& counts) {
    PartId id = find_part(store, document, part.hash);
    if (id && has_passages(store, id)) {
        counts.reused += std::ssize(part.chunks);
        return id;
    }
    id = id ? id : add_part(store, document, part, {});
    add_passages(store, id, part, counts);
    return id;
}

std::string list_of(const std::vector<PartId>& parts) {
    return Json::array_of(parts, [](PartId part) { return part.value; }).text();
}

VersionId add_version(Store& store, DocumentId document, const DocumentWrite& write) {
    const std::string pieces = put_original(store, write.original);
    return store.db().insert<VersionId>(
        "INSERT INTO versions (document, hash, size, pieces, modified, partial, recorded)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        {document, write.original.hash, write.original.size, sql::Blob{pieces}, write.modified_ms,
         write.succession == Succession::partial_record, Time::now().unix_ms});
}

RepresentationId next_representation(Store& store) {
    return RepresentationId{store.db().integer("SELECT max(id) FROM representations") + 1};
}

void add_representation(Store& store, RepresentationId id, VersionId version, const DocumentWrite& write,
                        const std::string& parts) {
    const Document& document = write.document;
    store.db().run("INSERT INTO representations VALUES (?, ?, ?, ?, ?, ?, ?)",
                   {id, version, document.converter, write.passed_over, parts,
                    encode_notes(document.description), Time::now().unix_ms});
}

void add_message_keys(Store& store, DocumentId document, const DocumentWrite& write) {
    for (const std::int64_t key : write.message_keys) {
        store.db().run("INSERT INTO message_keys VALUES (?, ?) ON CONFLICT DO NOTHING", {key, document});
    }
}

[[noreturn]] void fail_as_overtaken(const DocumentWrite& write) {
    fail(ErrorCode::temporary, fmt::format("Another process changed {} meanwhile.", write.document.source),
         "Run the command again.");
}

/// The common case, written without a look-up or an update.
void add_short_document(Store& store, const DocumentWrite& write, ChunkCounts& counts) {
    const RepresentationId representation = next_representation(store);
    const DocumentId document = put_row(store, write.document, representation);
    const VersionId version = add_version(store, document, write);
    const PartId part = add_part(store, document, write.last_part, {.representation = representation});
    add_passages(store, part, write.last_part, counts);
    queue_extraction(store, part);
    add_representation(store, representation, version, write, list_of({part}));
    add_name(store, document, write.document.id, write.document.source);
    add_message_keys(store, document, write);
    set_given_metadata(store, document, write.given);
    set_extracted_metadata(store, document, write.document.description.metadata);
}

std::vector<PartId> gather_parts(Store& store, DocumentId document, const DocumentWrite& write,
                                 ChunkCounts& counts) {
    std::vector<PartId> parts;
    for (const Digest& hash : write.staged_parts) {
        parts.push_back(find_part(store, document, hash));
        if (store.db().change("DELETE FROM staged_parts WHERE part = ?", {parts.back()}) == 0 &&
            store.db().integer("SELECT live FROM parts WHERE id = ?", {parts.back()}) == 0) {
            fail_as_overtaken(write);
        }
    }
    parts.push_back(put_part(store, document, write.last_part, counts));
    store.db().run("DELETE FROM staged_parts WHERE part = ?", {parts.back()});
    return parts;
}

void place_parts(Store& store, const std::vector<PartId>& parts, RepresentationId representation,
                 RepresentationId current) {
    std::int64_t start = 0;
    for (const PartId part : parts) {
        if (store.db().integer("SELECT live FROM parts WHERE id = ?", {part}) == 0) {
            queue_extraction(store, part);
        }
        // A part that an older version shares with the current one stays cited by the current one.
        store.db().run(
            "UPDATE parts SET live = 1, representation = ?1, start = ?2"
            " WHERE id = ?3 AND (?1 = ?4 OR live = 0 OR representation != ?4)",
            {representation, start, part, current});
        start += store.db().integer("SELECT size FROM parts WHERE id = ?", {part});
    }
}

/// Retires what the current representation replaces: all else of a living or merged document, and of a
/// snapshot only partial versions and earlier conversions of the same one.
void retire_replaced(Store& store, DocumentId document, const DocumentWrite& write, VersionId version,
                     RepresentationId current) {
    const bool replaces_all =
        write.document.versioning == Versioning::living || write.succession == Succession::merged;
    for (const PartId part :
         store.db().ids<PartId>("SELECT t.id FROM parts t JOIN representations r ON r.id = t.representation"
                                " JOIN versions v ON v.id = r.version"
                                " WHERE t.document = ? AND t.live = 1 AND r.id != ? AND (? = 1 OR v.id = ? "
                                "OR v.partial = 1) ORDER BY t.id",
                                {document, current, replaces_all, version})) {
        const bool has_same_bytes = store.db().integer(
                                        "SELECT r.version = ? FROM parts t JOIN representations r ON r.id = "
                                        "t.representation WHERE t.id = ?",
                                        {version, part}) != 0;
        end_claims(store, part, has_same_bytes ? CurrencyReason::reconverted : CurrencyReason::replaced);
        retire_part(store, part);
    }
}

bool is_older_snapshot(const Head& head, const DocumentWrite& write) {
    const bool completes = head.is_partial && write.succession != Succession::partial_record;
    return head.is_current && write.document.versioning == Versioning::snapshot && !completes &&
           write.succession != Succession::merged && write.original.hash != head.hash && write.modified_ms &&
           head.modified_ms && *write.modified_ms < *head.modified_ms;
}

/// Whether the record's text is testimony already: as the current version, or for an older one as any.
bool repeats_record(Store& store, const Head& head, const DocumentWrite& write) {
    std::vector<PartId> parts;
    parts.reserve(write.staged_parts.size() + 1);
    for (const Digest& hash : write.staged_parts) {
        parts.push_back(find_part(store, head.id, hash));
    }
    parts.push_back(find_part(store, head.id, write.last_part.hash));
    const auto is_live = [&](PartId part) {
        return store.db().integer("SELECT live FROM parts WHERE id = ?", {part}) != 0;
    };
    return is_older_snapshot(head, write) ? std::ranges::all_of(parts, is_live)
                                          : head.parts == list_of(parts);
}

/// True if the record needs no new version. A newer export still renews its description and its source.
bool absorb_record(Store& store, const Head& head, const DocumentWrite& write, ChunkCounts& counts) {
    const bool is_partial = write.succession == Succession::partial_record;
    if (!head.is_current || (write.succession != Succession::record && !is_partial)) {
        return false;
    }
    if (is_partial && !head.is_partial) {
        return true;
    }
    if (is_partial != head.is_partial || !repeats_record(store, head, write)) {
        return false;
    }
    counts.reused += std::ssize(write.last_part.chunks);
    if (!is_older_snapshot(head, write)) {
        put_row(store, write.document, head.representation);
        set_extracted_metadata(store, head.id, write.document.description.metadata);
    }
    return true;
}

/// A version that arrives after a newer one becomes testimony, but not the current one.
Change add_older_version(Store& store, const Head& head, const DocumentWrite& write, ChunkCounts& counts) {
    if (store.db().integer("SELECT 1 FROM versions WHERE document = ? AND hash = ?",
                           {head.id, write.original.hash}) != 0 ||
        write.succession == Succession::partial_record) {
        return Change::unchanged;
    }
    const std::vector<PartId> parts = gather_parts(store, head.id, write, counts);
    const RepresentationId representation = next_representation(store);
    add_representation(store, representation, add_version(store, head.id, write), write, list_of(parts));
    place_parts(store, parts, representation, head.representation);
    return Change::changed;
}

Change replace_current(Store& store, const Head& head, const DocumentWrite& write, ChunkCounts& counts) {
    const std::vector<PartId> parts = gather_parts(store, head.id, write, counts);
    const bool same_bytes = head.version && head.hash == write.original.hash;
    const bool same_text = same_bytes && head.parts == list_of(parts);
    const VersionId version = same_bytes ? head.version : add_version(store, head.id, write);
    RepresentationId representation = head.representation;
    if (!same_text || head.converter != write.document.converter || head.passed_over != write.passed_over) {
        representation = next_representation(store);
        add_representation(store, representation, version, write, list_of(parts));
    }
    place_parts(store, parts, representation, representation);
    retire_replaced(store, head.id, write, version, representation);
    put_row(store, write.document, representation);
    set_extracted_metadata(store, head.id, write.document.description.metadata);
    if (!head.is_current) {
        add_name(store, head.id, write.document.id, write.document.source);
        return Change::added;
    }
    return same_text ? Change::unchanged : Change::changed;
}

Change add_reconversion(Store& store, const Head& head, const DocumentWrite& write, ChunkCounts& counts) {
    if (!head.is_current || head.hash != write.original.hash) {
        return Change::unchanged;
    }
    // A material that was ingested has its conversion's warnings as its reason.
    store.db().run(
        "UPDATE materials SET reason = ? WHERE source = ? AND hash = ? AND status IN ('processed', "
        "'prepared')",
        {join(write.document.description.warnings, " "), write.document.source, head.hash});
    return replace_current(store, head, write, counts);
}

Change add_successor(Store& store, const Head& head, const DocumentWrite& write, ChunkCounts& counts) {
    if (absorb_record(store, head, write, counts)) {
        return Change::unchanged;
    }
    return is_older_snapshot(head, write) ? add_older_version(store, head, write, counts)
                                          : replace_current(store, head, write, counts);
}

/// Whether the write can bring a withdrawn document back: it has bytes that were not withdrawn.
bool has_other_bytes(Store& store, const Head& head, const DocumentWrite& write) {
    if (write.succession == Succession::merged) {
        return write.has_new_messages;
    }
    if (write.document.versioning == Versioning::living) {
        return write.original.hash != head.hash;
    }
    return store.db().integer("SELECT 1 FROM versions WHERE document = ? AND hash = ?",
                              {head.id, write.original.hash}) == 0;
}

/// Commits as if the document stood, so that undoing its withdrawal gives the newest reading, and then
/// withdraws it again unless it has a new current version. That version alone is testimony then.
Change add_to_withdrawn(Store& store, Head head, const DocumentWrite& write, ChunkCounts& counts) {
    const bool may_return = has_other_bytes(store, head, write);
    const std::vector<PartId> released = release_parts(store, head.id);
    head.is_current = true;
    add_successor(store, head, write, counts);
    const Head after = load_head(store, write.document.id);
    if (!may_return || after.version == head.version) {
        withdraw_document(store, head.id);
        return Change::unchanged;
    }
    for (const PartId part : released) {
        if (store.db().integer("SELECT representation = ? FROM parts WHERE id = ?",
                               {after.representation, part}) != 0) {
            queue_extraction(store, part);
        } else {
            retire_part(store, part);
        }
    }
    add_name(store, head.id, write.document.id, write.document.source);
    return Change::added;
}

}  // namespace

void stage_part(Store& store, std::string_view document_id, const PackedPart& part, ChunkCounts& counts) {
    const PartId id = put_part(store, find_or_stage(store, document_id), part, counts);
    store.db().run(
        "INSERT INTO staged_parts SELECT id, ?1 FROM parts WHERE id = ?2 AND live = 0"
        " AND NOT EXISTS (SELECT 1 FROM withheld_parts WHERE part = id)"
        " ON CONFLICT (part) DO UPDATE SET staged = ?1",
        {Time::now().unix_ms, id});
}

Change commit_document(Store& store, const DocumentWrite& write, ChunkCounts& counts) {
    const Head head = load_head(store, write.document.id);
    if (write.succession == Succession::reconverted) {
        return add_reconversion(store, head, write, counts);
    }
    if (!head.id) {
        add_short_document(store, write, counts);
        return Change::added;
    }
    const std::optional<Digest> current = head.version ? std::optional(head.hash) : std::nullopt;
    if (write.succession == Succession::merged && current != write.merged_from &&
        current != write.original.hash) {
        fail_as_overtaken(write);
    }
    set_given_metadata(store, head.id, write.given);
    add_message_keys(store, head.id, write);
    return head.is_withdrawn ? add_to_withdrawn(store, head, write, counts)
                             : add_successor(store, head, write, counts);
}

void give_metadata(Store& store, std::string_view document_id, const Metadata& given) {
    set_given_metadata(store, find_or_stage(store, document_id), given);
}

void give_records_metadata(Store& store, std::string_view material_source, const Metadata& given) {
    // '$' is the character after '#'.
    for (const DocumentId document : store.db().ids<DocumentId>(
             "SELECT id FROM documents WHERE source = ?1 OR (source > ?1 || '#' AND source < ?1 || '$')",
             {material_source})) {
        set_given_metadata(store, document, given);
    }
}

bool mark_absent(Store& store, std::string_view document_id) {
    const DocumentId document{store.db().integer(
        "SELECT id FROM documents WHERE public_id = ? AND state IN ('current', 'withdrawn')"
        " AND versioning = 'living'",
        {document_id})};
    // One that the user withdrew stays so, in case its file returns, but has nothing left to restore.
    release_parts(store, document);
    for (const PartId part : store.db().ids<PartId>(
             "SELECT id FROM parts WHERE document = ? AND live = 1 ORDER BY id", {document})) {
        end_claims(store, part, CurrencyReason::deleted);
        retire_part(store, part);
    }
    remove_name(store, document);
    return store.db().change("UPDATE documents SET state = 'absent' WHERE id = ? AND state = 'current'",
                             {document}) > 0;
}

}  // namespace recount
