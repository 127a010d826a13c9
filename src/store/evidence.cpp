#include "store/evidence.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "store/claims.hpp"

namespace recount {
namespace {

constexpr std::string_view basis_property = "facts basis";

// Copying or checking out a file changes its modification time, so in both of these that dates nothing but a
// note.
constexpr std::string_view select_claims = R"(
    SELECT o.id, d.id, x.text, c.valid_from, c.valid_to, c.precision, c.time_kind, o.speaker_name,
           coalesce(s.role, d.role) = 'owner', s.native_id, d.family,
           CASE WHEN d.time_source != 'modified' OR d.subproduct = 'note' THEN o.asserted END,
           o.asserted_offset, o.current, e.extractor = 'model',
           t.live = 1 OR (d.state = 'current' AND
                          (SELECT version FROM representations WHERE id = t.representation) =
                          (SELECT version FROM representations WHERE id = d.representation))
    FROM occurrences o JOIN claims c ON c.id = o.claim JOIN chunks x ON x.id = c.chunk
    JOIN extractions e ON e.id = o.extraction JOIN parts t ON t.id = o.part
    JOIN documents d ON d.id = t.document LEFT JOIN speakers s ON s.id = o.speaker
    WHERE o.id = ?)";

constexpr std::string_view select_testimony = R"(
    SELECT v.id, v.state, v.slot, s.id, s.public_id, s.name, b.id, b.public_id, b.name, v.predicate, v.value,
           v.phrase, v.topic, v.aspect, v.valid_from, v.valid_to, v.precision, v.time_kind, v.former_from,
           v.former_to, v.backend = 'model', o.speaker_name,
           CASE WHEN d.time_source != 'modified' OR d.subproduct = 'note' THEN o.asserted END,
           o.asserted_offset, o.recorded, d.public_id, (SELECT hash FROM objects WHERE id = t.markdown),
           t.start + o.start, o.id
    FROM evidence v CROSS JOIN occurrences o ON o.id = v.occurrence CROSS JOIN parts t ON t.id = o.part
    CROSS JOIN documents d ON d.id = v.document
    CROSS JOIN entities s ON s.id =
        (SELECT e.root FROM mentions m JOIN entities e ON e.id = m.entity WHERE m.id = v.subject)
    LEFT JOIN entities b ON b.id =
        (SELECT e.root FROM mentions m JOIN entities e ON e.id = m.entity WHERE m.id = v.object))";

EntityName entity_at(const sql::Row& row, int column) {
    return {.key = row.id<EntityId>(column), .id = row.text(column + 1), .name = row.text(column + 2)};
}

/// An address is one account wherever it appears. Other IDs mean something only in their family.
std::string account_of(bool is_owner, std::string_view native_id, std::string_view family) {
    if (is_owner) {
        return std::string(owner_account);
    }
    if (native_id.empty() || native_id.find('@', 1) != std::string_view::npos) {
        return fold_case(native_id);
    }
    return fmt::format("{}:{}", family, native_id);
}

DueClaim read_claim(const sql::Row& row) {
    return {.id = row.id<OccurrenceId>(0),
            .document = row.id<DocumentId>(1),
            .claim = {.text = row.text(2), .window = window_at(row, 3)},
            .speaker = row.text(7),
            .account = account_of(row.integer(8) != 0, row.view(9), row.view(10)),
            .said = row.time(11),
            .is_current = row.integer(13) != 0,
            .is_by_model = row.integer(14) != 0,
            .text_stands = row.integer(15) != 0};
}

Testimony read_testimony(const sql::Row& row) {
    return {.id = row.id<EvidenceId>(0),
            .state = from_name<EvidenceState>(row.view(1)).value_or(EvidenceState::ended),
            .slot = row.id<SlotId>(2),
            .subject = entity_at(row, 3),
            .object = entity_at(row, 6),
            .predicate = row.text(9),
            .value = row.text(10),
            .phrase = row.text(11),
            .topic = row.text(12),
            .aspect = from_name<Aspect>(row.view(13)).value_or(Aspect::holds),
            .window = window_at(row, 14),
            .former = {.from = row.text(18), .to = row.text(19)},
            .is_by_model = row.integer(20) != 0,
            .speaker = row.text(21),
            .said = row.time(22),
            .recorded = {.unix_ms = row.integer(24)},
            .document = row.text(25),
            .text = row.digest(26),
            .position = row.integer(27),
            .occurrence = row.id<OccurrenceId>(28)};
}

void make_due(Store& store, SlotId slot) {
    store.db().run("INSERT INTO due_slots VALUES (?) ON CONFLICT DO NOTHING", {slot});
}

[[noreturn]] void fail_as_damaged() {
    fail(ErrorCode::store, "The store is damaged: a fact's evidence is incomplete.",
         "Run `recount check` to see how far.");
}

}  // namespace

std::int64_t count_due_claims(Store& store) {
    return store.db().integer("SELECT count(*) FROM due_occurrences");
}

std::optional<DueClaim> load_due_claim(Store& store, OccurrenceId id) {
    return store.db().query(select_claims, {id}).next().transform(read_claim);
}

bool has_facts_basis(Store& store, std::string_view basis) {
    return store.property(basis_property) == basis;
}

void set_facts_basis(Store& store, std::string_view basis) {
    store.db().run(
        "INSERT INTO due_occurrences SELECT id FROM occurrences WHERE current = 1 ON CONFLICT DO NOTHING");
    store.set_property(basis_property, basis);
}

std::vector<DueClaim> take_due_claims(Store& store, const DueScope& scope, std::size_t limit) {
    constexpr std::string_view of_all = R"(
        SELECT o.id FROM due_occurrences u CROSS JOIN occurrences o ON o.id = u.occurrence
        WHERE CASE WHEN o.current = 1 THEN ?1 ELSE ?2 END = 1 AND ?3 = '' ORDER BY u.occurrence LIMIT ?4)";
    constexpr std::string_view of_one = R"(
        SELECT o.id FROM documents d CROSS JOIN parts t ON t.document = d.id
        CROSS JOIN occurrences o ON o.part = t.id CROSS JOIN due_occurrences u ON u.occurrence = o.id
        WHERE CASE WHEN o.current = 1 THEN ?1 ELSE ?2 END = 1 AND d.public_id = ?3 ORDER BY o.id LIMIT ?4)";
    std::vector<DueClaim> claims;
    for (const OccurrenceId id : store.db().ids<OccurrenceId>(
             scope.document.empty() ? of_all : of_one, {scope.current, scope.ended, scope.document, limit})) {
        store.db().run("DELETE FROM due_occurrences WHERE occurrence = ?", {id});
        if (std::optional<DueClaim> claim = load_due_claim(store, id)) {
            claims.push_back(std::move(*claim));
        }
    }
    return claims;
}

std::vector<StoredEvidence> evidence_of(Store& store, OccurrenceId occurrence) {
    std::vector<StoredEvidence> found;
    for (const sql::Row row : store.db().query(
             "SELECT id, hash, state, backend = 'model' FROM evidence WHERE occurrence = ? ORDER BY id",
             {occurrence})) {
        found.push_back({.id = row.id<EvidenceId>(0),
                         .hash = row.integer(1),
                         .state = from_name<EvidenceState>(row.view(2)).value_or(EvidenceState::ended),
                         .is_by_model = row.integer(3) != 0});
    }
    return found;
}

void add_evidence(Store& store, const DueClaim& claim, const EvidenceWrite& write) {
    const Assertion& assertion = write.assertion;
    const Window& window = assertion.window;
    const auto id = store.db().insert<EvidenceId>(
        R"(INSERT INTO evidence (occurrence, document, hash, backend, reason, subject, predicate, object, value,
               phrase, topic, aspect, valid_from, valid_to, precision, time_kind, former_from, former_to, state, slot)
           VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'current', ?))",
        {claim.id, claim.document, write.hash, write.is_by_model ? "model" : "rules", write.reason,
         assertion.subject.mention, assertion.predicate, assertion.object.mention, assertion.value,
         assertion.phrase, assertion.topic, name_of(assertion.aspect), window.from, window.to,
         name_of(window.precision), name_of(window.kind), assertion.former.from, assertion.former.to,
         write.slot});
    for (const Party& party : assertion.context) {
        store.db().run("INSERT INTO contexts VALUES (?, ?) ON CONFLICT DO NOTHING", {id, party.mention});
    }
    make_due(store, write.slot);
}

void set_evidence_state(Store& store, EvidenceId id, EvidenceState state) {
    if (store.db().change("UPDATE evidence SET state = ?1 WHERE id = ?2 AND state != ?1",
                          {name_of(state), id}) > 0) {
        make_due(store, SlotId{store.db().integer("SELECT slot FROM evidence WHERE id = ?", {id})});
    }
}

void move_evidence(Store& store, const Testimony& testimony, SlotId slot) {
    if (slot != testimony.slot) {
        store.db().run("UPDATE evidence SET slot = ? WHERE id = ?", {slot, testimony.id});
        make_due(store, testimony.slot);
    }
    make_due(store, slot);
}

EntityName entity_of(Store& store, MentionId mention) {
    auto rows = store.db().query(
        "SELECT r.id, r.public_id, r.name FROM mentions m JOIN entities e ON e.id = m.entity"
        " JOIN entities r ON r.id = e.root WHERE m.id = ?",
        {mention});
    const auto row = rows.next();
    return row ? entity_at(*row, 0) : EntityName{};
}

Testimony load_testimony(Store& store, EvidenceId id) {
    static const std::string select = fmt::format("{} WHERE v.id = ?", select_testimony);
    auto rows = store.db().query(select, {id});
    const auto row = rows.next();
    if (!row) {
        fail_as_damaged();
    }
    return read_testimony(*row);
}

std::vector<Testimony> load_slot(Store& store, SlotId slot) {
    static const std::string select =
        fmt::format("{} WHERE v.slot = ? AND v.state != 'ended' ORDER BY v.id", select_testimony);
    std::vector<Testimony> evidence;
    for (const sql::Row row : store.db().query(select, {slot})) {
        evidence.push_back(read_testimony(row));
    }
    return evidence;
}

std::vector<EvidenceId> evidence_naming(Store& store, EntityId entity) {
    return store.db().ids<EvidenceId>(
        R"(WITH named AS (SELECT m.id FROM entities e CROSS JOIN mentions m ON m.entity = e.id
                          WHERE e.root = (SELECT root FROM entities WHERE id = ?))
           SELECT id FROM evidence WHERE subject IN named UNION SELECT id FROM evidence WHERE object IN named
           ORDER BY 1)",
        {entity});
}

std::vector<EvidenceId> evidence_after(Store& store, EvidenceId after, std::size_t limit) {
    return store.db().ids<EvidenceId>("SELECT id FROM evidence WHERE id > ? ORDER BY id LIMIT ?",
                                      {after, limit});
}

std::int64_t count_due_slots(Store& store) {
    return store.db().integer("SELECT count(*) FROM due_slots");
}

std::vector<SlotId> take_due_slots(Store& store, std::size_t limit) {
    std::vector<SlotId> slots =
        store.db().ids<SlotId>("SELECT slot FROM due_slots ORDER BY slot LIMIT ?", {limit});
    if (!slots.empty()) {
        store.db().run("DELETE FROM due_slots WHERE slot <= ?", {slots.back()});
    }
    return slots;
}

}  // namespace recount
