#include "store/derivations.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "store/layout.hpp"

namespace recount {
namespace {

/// The modes are declared from the most direct to the least, and plain text is more direct than any.
bool is_less_direct(const std::optional<Derivation>& one, const std::optional<Derivation>& other) {
    return one && (!other || one->mode > other->mode);
}

std::optional<Derivation> derivation_at(Store& store, PartId part, std::int64_t offset) {
    auto rows = store.db().query(
        "SELECT details FROM passages WHERE part = ? AND start <= ? ORDER BY start DESC LIMIT 1",
        {part, offset});
    const auto row = rows.next();
    if (!row) {
        return location_at(load_source_map(store, part), static_cast<std::size_t>(offset)).derivation;
    }
    Location location;
    decode_details(row->view(0), location);
    return location.derivation;
}

}  // namespace

std::vector<Mark> load_source_map(Store& store, PartId part) {
    Representation stored;
    append_part(stored, "", "", store.db().text("SELECT layout FROM parts WHERE id = ?", {part}));
    return std::move(stored.whole.source_map);
}

std::optional<Derivation> derivation_of_claim(Store& store, PartId part, std::string_view spans) {
    thread_local JsonParser parser;
    std::optional<Derivation> least;
    for (const JsonValue pair : require(parser.parse(spans)).items()) {
        const auto derivation = derivation_at(store, part, pair.items().at(0).integer().value_or(0));
        least = is_less_direct(derivation, least) ? derivation : least;
    }
    return least;
}

std::optional<Derivation> derivation_of_fact(Store& store, FactId fact) {
    std::optional<Derivation> most;
    for (const bool counts : {true, false}) {
        for (const sql::Row row : store.db().query(
                 "SELECT o.part, o.spans FROM links l JOIN evidence v ON v.id = l.evidence"
                 " JOIN occurrences o ON o.id = v.occurrence"
                 " WHERE l.fact = ? AND l.stance = 'supports' AND l.current = ? ORDER BY l.evidence",
                 {fact, counts})) {
            const auto derivation = derivation_of_claim(store, row.id<PartId>(0), row.view(1));
            if (!derivation) {
                return std::nullopt;
            }
            most = !most || is_less_direct(most, derivation) ? derivation : most;
        }
        if (most) {
            break;
        }
    }
    return most;
}

std::vector<Derivation> derivations_in(Store& store, RepresentationId representation) {
    std::vector<Derivation> found;
    for (const sql::Row row :
         store.db().query("SELECT p.details FROM documents d JOIN parts t ON t.document = d.id"
                          " JOIN passages p ON p.part = t.id WHERE d.id = (SELECT v.document FROM versions v"
                          "  JOIN representations r ON r.version = v.id WHERE r.id = ?1)"
                          " AND t.representation = ?1 AND p.details != '' ORDER BY t.start, p.start",
                          {representation})) {
        Location location;
        decode_details(row.view(0), location);
        if (location.derivation && !std::ranges::contains(found, *location.derivation)) {
            found.push_back(*location.derivation);
        }
    }
    return found;
}

}  // namespace recount
