#include "store/annotations.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace recount {
namespace {

constexpr std::string_view columns =
    "a.key, a.kind, a.reference, a.state, a.expression, a.observation, a.interpretation, a.made_by, a.reason";

/// Goes on from `annotations a`.
constexpr std::string_view live_uses =
    "JOIN annotation_uses u ON u.annotation = a.key JOIN parts t ON t.id = u.part AND t.live = 1"
    " JOIN documents d ON d.id = t.document";

Annotation read_annotation(const sql::Row& row) {
    return {.key = row.text(0),
            .kind = from_name<DerivationKind>(row.view(1)).value_or(DerivationKind::vision),
            .reference = row.text(2),
            .state = from_name<AnnotationState>(row.view(3)).value_or(AnnotationState::refused),
            .texts = {row.text(4), row.text(5), row.text(6)},
            .made_by = row.text(7),
            .reason = row.text(8)};
}

}  // namespace

Queue annotation_queue(DerivationKind kind) {
    return {.stage = kind == DerivationKind::vision ? "vision" : "remote_media"};
}

Queue held_claims_queue() {
    return {.stage = "claims", .scope = 1};
}

std::optional<Annotation> find_annotation(Store& store, std::string_view key) {
    static const std::string select = fmt::format("SELECT {} FROM annotations a WHERE a.key = ?", columns);
    auto rows = store.db().query(select, {key});
    return rows.next().transform(read_annotation);
}

bool has_annotations(Store& store, DerivationKind kind) {
    return store.db().integer("SELECT 1 FROM annotations WHERE kind = ? AND state = 'done' LIMIT 1",
                              {name_of(kind)}) != 0;
}

std::int64_t count_pending_annotations(Store& store, DerivationKind kind) {
    return store.db().integer(
        fmt::format(
            "SELECT count(DISTINCT a.key) FROM annotations a {} WHERE a.kind = ? AND a.state = 'pending'",
            live_uses),
        {name_of(kind)});
}

void each_annotation(Store& store, const std::function<bool(const ListedAnnotation&)>& visit) {
    const std::string select = fmt::format(
        "SELECT {}, used.source, j.state, j.reason"
        " FROM (SELECT a.key, min(d.source) AS source FROM annotations a {} GROUP BY a.key) AS used"
        " JOIN annotations a ON a.key = used.key LEFT JOIN jobs j ON j.stage IN (?, ?) AND j.subject = a.key"
        " ORDER BY used.source, a.reference, a.key",
        columns, live_uses);
    const Queue pictures = annotation_queue(DerivationKind::vision);
    const Queue links = annotation_queue(DerivationKind::remote_summary);
    for (const sql::Row row : store.db().query(select, {pictures.stage, links.stage})) {
        if (!visit({.annotation = read_annotation(row),
                    .source = row.text(9),
                    .job = from_name<JobState>(row.view(10)),
                    .job_reason = row.text(11)})) {
            return;
        }
    }
}

PartId find_annotated_part(Store& store, std::string_view key) {
    return PartId{
        store.db().integer("SELECT t.id FROM annotation_uses u JOIN parts t ON t.id = u.part"
                           " WHERE u.annotation = ? AND t.live = 1 ORDER BY t.id LIMIT 1",
                           {key})};
}

std::vector<PartId> list_parts_to_annotate(Store& store, bool with_links,
                                           std::span<const std::string_view> file_types) {
    return store.db().ids<PartId>(
        fmt::format("SELECT t.id FROM parts t JOIN representations r ON r.id = t.representation"
                    " JOIN documents d ON d.id = t.document WHERE t.live = 1"
                    " AND (?1 = 1 OR r.notes != '' OR d.file_type IN ('{}')) AND NOT EXISTS"
                    " (SELECT 1 FROM annotation_scans s WHERE s.part = t.id AND s.with_links >= ?1)"
                    " ORDER BY t.id",
                    fmt::join(file_types, "', '")),
        {with_links});
}

std::vector<UnqueuedAnnotation> list_unqueued_annotations(Store& store, DerivationKind kind) {
    std::vector<UnqueuedAnnotation> found;
    for (const sql::Row row : store.db().query(
             fmt::format("SELECT a.key, a.reference, max(coalesce(d.time, 0)) FROM annotations a {}"
                         " WHERE a.kind = ? AND a.state = 'pending'"
                         " AND a.key NOT IN (SELECT subject FROM jobs WHERE stage = ?)"
                         " GROUP BY a.key, a.reference ORDER BY a.reference, a.key",
                         live_uses),
             {name_of(kind), annotation_queue(kind).stage})) {
        found.push_back({.key = row.text(0), .reference = row.text(1), .time_ms = row.integer(2)});
    }
    return found;
}

Annotation use_annotation(Store& store, const Annotation& annotation, PartId part) {
    store.db().run(
        "INSERT INTO annotation_uses (annotation, part) VALUES (?, ?) ON CONFLICT (annotation, part) DO "
        "NOTHING",
        {annotation.key, part});
    store.db().run(
        "INSERT INTO annotations (key, kind, reference, state, expression, observation, interpretation,"
        " made_by, reason) VALUES (?, ?, ?, ?, '', '', '', '', ?) ON CONFLICT (key) DO NOTHING",
        {annotation.key, name_of(annotation.kind), annotation.reference, name_of(annotation.state),
         annotation.reason});
    return find_annotation(store, annotation.key).value_or(annotation);
}

void settle_annotation(Store& store, const Annotation& annotation) {
    const auto& [expression, observation, interpretation] = annotation.texts;
    store.db().run(
        "UPDATE annotations SET state = ?, expression = ?, observation = ?, interpretation = ?, made_by = ?,"
        " reason = ? WHERE key = ?",
        {name_of(annotation.state), expression, observation, interpretation, annotation.made_by,
         annotation.reason, annotation.key});
    store.db().run(
        "DELETE FROM annotation_scans WHERE part IN (SELECT part FROM annotation_uses WHERE annotation = ?)",
        {annotation.key});
}

void mark_annotated(Store& store, PartId part, bool with_links) {
    store.db().run(
        "INSERT INTO annotation_scans (part, with_links) VALUES (?, ?)"
        " ON CONFLICT (part) DO UPDATE SET with_links = excluded.with_links",
        {part, with_links});
}

void remove_unused_annotation_jobs(Store& store, DerivationKind kind) {
    store.db().run(
        "DELETE FROM jobs WHERE stage = ? AND NOT EXISTS (SELECT 1 FROM annotation_uses u"
        " JOIN parts t ON t.id = u.part WHERE u.annotation = jobs.subject AND t.live = 1)",
        {annotation_queue(kind).stage});
}

void explain_held_claims(Store& store) {
    constexpr std::string_view reason =
        "Its text has a picture that no model has seen yet. `recount doctor` says what vision needs.";
    const Queue queue = held_claims_queue();
    store.db().run(
        "UPDATE jobs SET state = 'waiting', reason = ? WHERE stage = ? AND scope = ? AND state != 'waiting'",
        {reason, queue.stage, queue.scope});
}

void release_claims(Store& store, PartId part) {
    const Queue queue = held_claims_queue();
    for (const bool redo : {true, false}) {
        const std::string subject = fmt::format("{}{}", part.value, redo ? " redo" : "");
        if (store.db().integer("SELECT 1 FROM jobs WHERE stage = ? AND subject = ? AND scope = ?",
                               {queue.stage, subject, queue.scope}) != 0) {
            remove_job(store, queue, subject);
            store.db().run(
                "INSERT INTO unextracted_parts (part, redo) VALUES (?, ?) ON CONFLICT (part) DO NOTHING",
                {part, redo});
        }
    }
}

}  // namespace recount
