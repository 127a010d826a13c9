#include "store/scope.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "store/engine.hpp"

namespace recount {
namespace {

/// Asking about one chunk costs as much as listing about this many.
std::int64_t listed_for_one_question(Store& store) {
    return store.db().engine().is_server() ? 500 : 16;
}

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

Scope::Scope(Store& store, const Filter& filter, Corpus corpus)
    : store_(store),
      corpus_(corpus),
      condition_(corpus == Corpus::claims ? claim_condition(store, filter)
                                          : passage_condition(store, filter)),
      listing_cost_(last_chunk_key(store) / listed_for_one_question(store)) {
    if (corpus == Corpus::claims) {
        ask_of_claims();
    } else {
        ask_of_passages(filter);
    }
}

void Scope::ask_of_claims() {
    const std::string admitted =
        " FROM claims k CROSS JOIN occurrences o ON o.claim = k.id CROSS JOIN parts t ON t.id = o.part"
        " CROSS JOIN documents d ON d.id = t.document WHERE o.current = 1 AND " +
        condition_.text;
    admits_query_ = "SELECT 1" + admitted + " AND k.chunk = ? LIMIT 1";
    occurrence_query_ =
        "SELECT o.part, o.start, d.id, o.asserted, o.asserted_offset, t.representation = d.representation,"
        " d.source, t.start + o.start, o.id, NULL" +
        admitted +
        " AND k.chunk = ? AND ? IN (0, d.id) ORDER BY 6 DESC, 4 DESC NULLS LAST, 7, 8, d.public_id LIMIT 1";
    list_query_ = "SELECT k.chunk" + admitted;
}

void Scope::ask_of_passages(const Filter& filter) {
    condition_.text = " WHERE t.live = 1 AND " + condition_.text;
    if (!filter.where.contains("role")) {
        condition_.text +=
            " AND EXISTS (SELECT 1 FROM chunks c INDEXED BY chunks_to_embed"
            " WHERE c.corpus = 0 AND c.id = p.chunk AND c.backstage = 0)";
    }
    const std::string of_chunk = std::string(from_chunk) + condition_.text + " AND p.chunk = ?";
    admits_query_ = "SELECT 1" + of_chunk + " LIMIT 1";
    occurrence_query_ =
        "SELECT p.part, p.start, d.id, coalesce(p.time, d.time), coalesce(p.time_offset, d.time_offset),"
        " t.representation = d.representation, d.source, t.start + p.start, 0,"
        " (SELECT string_agg(s.name, '\n' ORDER BY ps.ordinal) FROM passage_speakers ps"
        "  CROSS JOIN speakers s ON s.id = ps.speaker WHERE ps.part = p.part AND ps.start = p.start)" +
        of_chunk + " AND ? IN (0, d.id) ORDER BY 6 DESC, 4 DESC NULLS LAST, 7, 8, d.public_id LIMIT 1";
    list_query_ = "SELECT p.chunk" + std::string(from_documents) + condition_.text;
    chunks_query_ =
        list_query_ + " AND d.id = ? ORDER BY t.representation DESC, t.start, t.id, p.start LIMIT 2000";
}

bool Scope::admits(ChunkId chunk) {
    if (admitted_) {
        const auto at = static_cast<std::size_t>(chunk.value);
        return at < admitted_->size() && (*admitted_)[at];
    }
    const bool found = query(admits_query_, {chunk}).next().has_value();
    ++(found ? admissions_ : refusals_);
    if (is_listing_cheaper()) {
        list_admitted();
    }
    return found;
}

/// A filter that refuses nearly all would cost that much anyway before a search had its candidates.
bool Scope::is_listing_cheaper() const {
    constexpr std::int64_t fair_sample = 500;
    constexpr std::int64_t narrow = 100;  // Refusals for each admission.
    const bool is_narrow = refusals_ > std::max({fair_sample, listing_cost_ / 16, narrow * admissions_});
    return is_narrow || refusals_ > listing_cost_;
}

std::optional<Occurrence> Scope::occurrence(ChunkId chunk, DocumentId within) {
    for (const sql::Row row : query(occurrence_query_, {chunk, within})) {
        return Occurrence{
            .chunk = chunk,
            .key = {.part = row.id<PartId>(0), .start = row.integer(1)},
            .document = row.id<DocumentId>(2),
            .time = row.time(3),
            .is_current = row.integer(5) != 0,
            .source = row.text(6),
            .start = row.integer(7),
            .claim = row.id<OccurrenceId>(8),
            .speakers = row.is_null(9) ? std::nullopt : std::optional(row.text(9)),
        };
    }
    return std::nullopt;
}

std::vector<ChunkId> Scope::chunks_of(DocumentId document) {
    std::vector<ChunkId> chunks;
    for (const sql::Row row : query(chunks_query_, {document})) {
        chunks.push_back(row.id<ChunkId>(0));
    }
    return chunks;
}

std::vector<Neighbour> Scope::conversation_around(const Occurrence& middle, std::size_t reach) {
    constexpr std::string_view select =
        "SELECT chunk, start, section = (SELECT section FROM passages WHERE part = ?1 AND start = ?2)"
        " FROM passages WHERE part = ?1 AND ";
    if (!middle.speakers) {
        return {};
    }
    const PassageKey key = middle.key;
    std::vector<Neighbour> neighbours;
    std::int64_t first = key.start;
    std::int64_t last = key.start;
    for (const char* side : {"start < ?2 ORDER BY start DESC", "start > ?2 ORDER BY start"}) {
        std::size_t distance = 0;
        for (const sql::Row row :
             store_.db().query(std::string(select) + side + " LIMIT ?3 + 0", {key.part, key.start, reach})) {
            if (row.integer(2) == 0) {
                break;
            }
            neighbours.push_back({.chunk = row.id<ChunkId>(0), .distance = ++distance});
            first = std::min(first, row.integer(1));
            last = std::max(last, row.integer(1));
        }
    }
    const std::int64_t speakers = store_.db().integer(
        "SELECT count(DISTINCT speaker) FROM passage_speakers WHERE part = ? AND start BETWEEN ? AND ?",
        {key.part, first, last});
    return speakers > 1 ? neighbours : std::vector<Neighbour>{};
}

void Scope::list_admitted() {
    std::vector<bool> admitted(static_cast<std::size_t>(last_chunk_key(store_)) + 1);
    for (const sql::Row row : store_.db().scan(list_query_, condition_.values())) {
        if (row.size(0) < admitted.size()) {
            admitted[row.size(0)] = true;
        }
    }
    admitted_ = std::move(admitted);
}

sql::Rows Scope::query(const std::string& text, sql::Values more) {
    std::vector<sql::Value> values = condition_.values();
    values.append_range(more);
    return store_.db().query(text, values);
}

}  // namespace recount
