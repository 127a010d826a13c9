#include "store/scope.hpp"

#include <limits>
#include <tuple>

namespace recount {
namespace {

/// Asking about one chunk costs as much as listing about this many.
constexpr std::int64_t listed_for_one_question = 16;

// CROSS JOIN fixes the order, which SQLite would otherwise guess without statistics.
constexpr std::string_view from_chunk =
    " FROM passages p CROSS JOIN parts t ON t.id = p.part CROSS JOIN documents d ON d.id = t.document";
constexpr std::string_view from_documents =
    " FROM documents d CROSS JOIN parts t ON t.document = d.id CROSS JOIN passages p ON p.part = t.id";

std::int64_t last_chunk_key(Store& store) {
    return store.db().integer("SELECT max(id) FROM chunks");
}

}  // namespace

bool comes_before(const Occurrence& left, const Occurrence& right) {
    const auto order = [](const Occurrence& of) {
        const std::int64_t age = of.time ? -of.time->unix_ms : std::numeric_limits<std::int64_t>::max();
        return std::tuple(!of.is_current, age, std::string_view(of.source), of.start);
    };
    return order(left) < order(right);
}

Scope::Scope(Store& store, const Filter& filter)
    : store_(store),
      condition_(passage_condition(store, filter)),
      refusals_left_(last_chunk_key(store) / listed_for_one_question) {
    condition_.text = " WHERE t.live = 1 AND " + condition_.text;
    if (!filter.where.contains("role")) {
        condition_.text +=
            " AND EXISTS (SELECT 1 FROM chunks c INDEXED BY chunks_to_embed"
            " WHERE c.id = p.chunk AND c.backstage = 0)";
    }
    const std::string of_chunk = std::string(from_chunk) + condition_.text + " AND p.chunk = ?";
    admits_query_ = "SELECT 1" + of_chunk + " LIMIT 1";
    occurrence_query_ =
        "SELECT p.part, p.start, d.id, coalesce(p.time, d.time), coalesce(p.time_offset, d.time_offset),"
        " t.representation = d.representation, d.source, t.start + p.start" +
        of_chunk + " ORDER BY 6 DESC, 4 DESC NULLS LAST, 7, 8, d.public_id LIMIT 1";
}

bool Scope::admits(ChunkId chunk) {
    if (admitted_) {
        const auto at = static_cast<std::size_t>(chunk.value);
        return at < admitted_->size() && (*admitted_)[at];
    }
    const bool found = query_chunk(admits_query_, chunk).next().has_value();
    if (!found && --refusals_left_ < 0) {
        list_admitted();
    }
    return found;
}

std::optional<Occurrence> Scope::occurrence(ChunkId chunk) {
    for (const sql::Row row : query_chunk(occurrence_query_, chunk)) {
        return Occurrence{
            .chunk = chunk,
            .key = {.part = row.id<PartId>(0), .start = row.integer(1)},
            .document = row.id<DocumentId>(2),
            .time = row.time(3),
            .is_current = row.integer(5) != 0,
            .source = row.text(6),
            .start = row.integer(7),
        };
    }
    return std::nullopt;
}

std::vector<ChunkId> Scope::neighbours(PassageKey key, Side side, std::size_t reach) {
    const std::string_view select =
        side == Side::before ? "SELECT chunk FROM passages WHERE part = ? AND start < ? ORDER BY start DESC"
                             : "SELECT chunk FROM passages WHERE part = ? AND start > ? ORDER BY start";
    std::vector<ChunkId> chunks;
    for (const sql::Row row : store_.db().query(select, {key.part, key.start})) {
        chunks.push_back(row.id<ChunkId>(0));
        if (chunks.size() == reach) {
            break;
        }
    }
    return chunks;
}

std::vector<std::string> Scope::speakers(PassageKey key) {
    std::vector<std::string> names;
    for (const sql::Row row :
         store_.db().query("SELECT s.name FROM passage_speakers ps JOIN speakers s ON s.id = ps.speaker"
                           " WHERE ps.part = ? AND ps.start = ? ORDER BY ps.ordinal",
                           {key.part, key.start})) {
        names.push_back(row.text(0));
    }
    return names;
}

void Scope::list_admitted() {
    std::vector<bool> admitted(static_cast<std::size_t>(last_chunk_key(store_)) + 1);
    const std::string select = "SELECT p.chunk" + std::string(from_documents) + condition_.text;
    for (const sql::Row row : store_.db().query(select, condition_.values())) {
        if (row.size(0) < admitted.size()) {
            admitted[row.size(0)] = true;
        }
    }
    admitted_ = std::move(admitted);
}

sql::Rows Scope::query_chunk(const std::string& text, ChunkId chunk) {
    std::vector<sql::Value> values = condition_.values();
    values.emplace_back(chunk);
    return store_.db().query(text, values);
}

}  // namespace recount
