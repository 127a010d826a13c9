#include "store/claims.hpp"

#include <fmt/format.h>

#include "base/json.hpp"
#include "store/derivations.hpp"
#include "store/filter_sql.hpp"
#include "store/objects.hpp"
#include "store/passages.hpp"

namespace recount {
namespace {

std::vector<Quote> quotes_of(std::string_view spans, std::string_view markdown, std::size_t part_start) {
    thread_local JsonParser parser;
    std::vector<Quote> quotes;
    for (const JsonValue pair : require(parser.parse(spans)).items()) {
        const std::vector<JsonValue> ends = pair.items();
        const Span span{.start = static_cast<std::size_t>(ends.at(0).integer().value_or(0)),
                        .end = static_cast<std::size_t>(ends.at(1).integer().value_or(0))};
        quotes.push_back({.span = {.start = part_start + span.start, .end = part_start + span.end},
                          .text = std::string(span.of(markdown))});
    }
    return quotes;
}

}  // namespace

Window window_at(const sql::Row& row, int column) {
    return {.from = row.text(column),
            .to = row.text(column + 1),
            .precision = from_name<Precision>(row.view(column + 2)).value_or(Precision::unknown),
            .kind = from_name<TimeKind>(row.view(column + 3)).value_or(TimeKind::none)};
}

CitedClaim ClaimReader::read(OccurrenceId id) {
    auto rows = store_.db().query(
        "SELECT c.hash, x.text, c.valid_from, c.valid_to, c.precision, c.time_kind, o.speaker_name, "
        "coalesce(s.role, d.role),"
        "  o.asserted, o.asserted_offset, e.extractor, e.basis, o.spans, o.current, o.part, o.start, "
        "t.markdown, t.start,"
        "  d.public_id, d.source, d.title, e.model"
        " FROM occurrences o JOIN claims c ON c.id = o.claim JOIN extractions e ON e.id = o.extraction"
        " JOIN parts t ON t.id = o.part JOIN documents d ON d.id = t.document LEFT JOIN speakers s ON s.id = "
        "o.speaker"
        " JOIN chunks x ON x.id = c.chunk WHERE o.id = ?",
        {id});
    const auto row = rows.next();
    if (!row) {
        fail(ErrorCode::store, "The store is damaged: a claim is missing.",
             "Run `recount check` to see how far.");
    }
    const PassageKey key{.part = row->id<PartId>(14), .start = row->integer(15)};
    if (std::exchange(part_, key.part) != key.part) {
        markdown_ = load_object(store_, row->id<ObjectId>(16));
    }
    if (!passage_ || passage_->key != key) {
        passage_ =
            load_passage(store_, key)
                .value_or(Passage{
                    .key = key, .document = row->text(18), .source = row->text(19), .title = row->text(20)});
        if (passage_->id.empty()) {
            passage_->location =
                location_at(load_source_map(store_, key.part), static_cast<std::size_t>(key.start));
        }
    }
    CitedClaim claim{.id = public_claim_id(row->view(18), row->digest(0)),
                     .claim = {.text = row->text(1), .window = window_at(*row, 2)},
                     .speaker = row->text(6),
                     .role = from_name<Role>(row->view(7)).value_or(Role::other),
                     .asserted_at = row->time(8),
                     .extractor = row->text(10),
                     .basis = row->text(11),
                     .model = row->text(21),
                     .quotes = quotes_of(row->view(12), markdown_, row->size(17)),
                     .is_current = row->integer(13) != 0,
                     .passage = *passage_};
    if (claim.quotes.size() > 1) {
        claim.passage.location.derivation = derivation_of_claim(store_, key.part, row->view(12));
    }
    return claim;
}

void each_claim(Store& store, const Filter& filter, const std::function<void(const CitedClaim&)>& visit) {
    const auto snapshot = store.snapshot();
    const Condition condition = claim_condition(store, filter);
    const std::string select = fmt::format(
        "SELECT o.id FROM documents d CROSS JOIN parts t ON t.document = d.id CROSS JOIN occurrences o ON "
        "o.part = t.id"
        " WHERE o.current = 1 AND t.representation = d.representation AND {} ORDER BY d.source, d.public_id, "
        "t.start, o.start, o.id",
        condition.text);
    ClaimReader reader(store);
    for (const sql::Row row : store.db().scan(select, condition.values())) {
        visit(reader.read(row.id<OccurrenceId>(0)));
    }
}

std::vector<CitedClaim> claims_of(Store& store, PassageKey passage) {
    ClaimReader reader(store);
    std::vector<CitedClaim> claims;
    for (const OccurrenceId id : store.db().ids<OccurrenceId>(
             "SELECT id FROM occurrences WHERE part = ? AND start = ? AND current = 1 ORDER BY id",
             {passage.part, passage.start})) {
        claims.push_back(reader.read(id));
    }
    return claims;
}

OccurrenceId find_claim(Store& store, std::string_view public_id) {
    const std::string document = owning_document_id(public_id);
    for (const sql::Row row :
         store.db().query("SELECT o.id, c.hash FROM documents d JOIN parts t ON t.document = d.id JOIN "
                          "occurrences o ON o.part = t.id"
                          " JOIN claims c ON c.id = o.claim WHERE d.public_id = ? ORDER BY o.current DESC, "
                          "t.representation DESC, t.start, o.start, o.id DESC",
                          {document})) {
        if (public_claim_id(document, row.digest(1)) == public_id) {
            return row.id<OccurrenceId>(0);
        }
    }
    return {};
}

std::vector<CurrencyChange> currency_of(Store& store, OccurrenceId id) {
    std::vector<CurrencyChange> changes;
    for (const sql::Row row : store.db().query(
             "SELECT 1, 'extracted', recorded, 0 FROM occurrences WHERE id = ?1"
             " UNION ALL SELECT current, reason, recorded, id FROM currency WHERE occurrence = ?1 ORDER BY 4",
             {id})) {
        changes.push_back({.is_current = row.integer(0) != 0,
                           .reason = row.text(1),
                           .recorded = {.unix_ms = row.integer(2)}});
    }
    return changes;
}

}  // namespace recount
