#include "store/passages.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "store/fields.hpp"
#include "store/filter_sql.hpp"
#include "store/layout.hpp"

namespace recount {
namespace {

Location read_location(const sql::Row& row, int column) {
    const auto number = [&](int at) {
        return row.is_null(at) ? std::nullopt : std::optional(static_cast<int>(row.integer(at)));
    };
    return {
        .page = number(column),
        .slide = number(column + 1),
        .sheet = row.text(column + 2),
        .seconds = row.is_null(column + 3) ? std::nullopt : std::optional(row.real(column + 3)),
    };
}

void add_speakers(Store& store, Passage& passage, Role without_turns) {
    for (const sql::Row row : store.db().query(
             "SELECT s.name, s.role FROM passage_speakers ps JOIN speakers s ON s.id = ps.speaker"
             " WHERE ps.part = ? AND ps.start = ? ORDER BY ps.ordinal",
             {passage.key.part, passage.key.start})) {
        if (!row.view(0).empty() && !std::ranges::contains(passage.speakers, row.view(0))) {
            passage.speakers.push_back(row.text(0));
        }
        const Role role = from_name<Role>(row.view(1)).value_or(Role::other);
        if (!std::ranges::contains(passage.roles, role)) {
            passage.roles.push_back(role);
        }
    }
    if (passage.roles.empty()) {
        passage.roles.push_back(without_turns);
    }
}

}  // namespace

std::optional<Passage> load_passage(Store& store, PassageKey key) {
    auto rows = store.db().query(
        "SELECT c.id, c.hash, c.text, c.context, t.start + p.start, p.section, p.page, p.slide, p.sheet, "
        "p.seconds,"
        "  coalesce(p.time, d.time), coalesce(p.time_offset, d.time_offset),"
        "  d.id, d.public_id, d.source, d.title, d.role,"
        "  (SELECT v.hash FROM representations r JOIN versions v ON v.id = r.version"
        "   WHERE r.id = t.representation AND r.id != d.representation), p.details"
        " FROM passages p JOIN parts t ON t.id = p.part JOIN documents d ON d.id = t.document"
        " JOIN chunks c ON c.id = p.chunk WHERE p.part = ? AND p.start = ? AND t.live = 1",
        {key.part, key.start});
    const auto row = rows.next();
    if (!row) {
        return std::nullopt;
    }
    Passage passage{
        .key = key,
        .chunk = row->id<ChunkId>(0),
        .id = public_passage_id(row->view(13), row->digest(1)),
        .text = row->text(2),
        .context = row->text(3),
        .span = {.start = row->size(4), .end = row->size(4) + row->view(2).size()},
        .location = read_location(*row, 6),
        .time = row->time(10),
        .document = row->text(13),
        .source = row->text(14),
        .title = row->text(15),
        .metadata = load_metadata(store, row->id<DocumentId>(12)),
        .earlier_version = row->is_null(17) ? "" : public_version_id(row->view(13), row->digest(17)),
    };
    decode_details(row->view(18), passage.location);
    if (!row->view(5).empty()) {
        for (const std::string_view heading : split(row->view(5), '\n')) {
            passage.section.emplace_back(heading);
        }
    }
    add_speakers(store, passage, from_name<Role>(row->view(16)).value_or(Role::other));
    return passage;
}

std::optional<Passage> find_passage(Store& store, std::string_view public_id) {
    const std::string document = owning_document_id(public_id);
    for (const sql::Row row : store.db().query(
             "SELECT p.part, p.start, c.hash FROM documents d JOIN parts t ON t.document = d.id"
             " JOIN passages p ON p.part = t.id JOIN chunks c ON c.id = p.chunk"
             " WHERE d.public_id = ? AND t.live = 1 ORDER BY t.representation DESC, t.start, p.start",
             {document})) {
        if (public_passage_id(document, row.digest(2)) == public_id) {
            return load_passage(store, {.part = row.id<PartId>(0), .start = row.integer(1)});
        }
    }
    return std::nullopt;
}

namespace {

void each_passage_where(Store& store, const Condition& condition,
                        const std::function<void(const Passage&)>& visit) {
    const auto snapshot = store.snapshot();
    const std::string select = fmt::format(
        "SELECT p.part, p.start FROM documents d JOIN parts t ON t.document = d.id"
        " JOIN passages p ON p.part = t.id WHERE t.live = 1 AND t.representation = d.representation AND {}"
        " ORDER BY d.source, d.public_id, t.start, p.start",
        condition.text);
    for (const sql::Row row : store.db().scan(select, condition.values())) {
        if (const auto passage = load_passage(store, {.part = row.id<PartId>(0), .start = row.integer(1)})) {
            visit(*passage);
        }
    }
}

}  // namespace

void each_passage(Store& store, const Filter& filter, const std::function<void(const Passage&)>& visit) {
    each_passage_where(store, passage_condition(store, filter), visit);
}

void each_passage_of(Store& store, DocumentId document, const std::function<void(const Passage&)>& visit) {
    each_passage_where(store, {.text = "d.id = ?", .parameters = {document.value}}, visit);
}

}  // namespace recount
