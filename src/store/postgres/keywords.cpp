#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "base/text.hpp"
#include "store/postgres/engine.hpp"
#include "store/postgres/session.hpp"

namespace recount::postgres {
namespace {

struct Hit {
    std::int64_t key = 0;
    std::uint32_t length_code = 0;
    std::uint32_t count = 0;
    Place start = 0;  ///< Of the phrase, where there is one.

    [[nodiscard]] auto position() const { return std::pair(key, start); }
};

struct Sought {
    std::string_view term;
    bool is_prefix = false;
    std::optional<Place> place;  ///< In the phrase.
};

/// In order. For a term of a phrase there is one for each place, and else one for each entry.
std::vector<Hit> hits_of(sql::Database& db, Shelf shelf, const Sought& sought) {
    const std::string last = std::string(sought.term) + (sought.is_prefix ? "\U0010FEFF" : "");
    std::vector<Hit> hits;
    for (const sql::Row row : db.query(fmt::format("SELECT block, entries, {} FROM postings WHERE shelf = ? "
                                                   "AND term BETWEEN ? AND ? ORDER BY term, block",
                                                   sought.place ? "places" : "NULL"),
                                       {std::to_underlying(shelf), sought.term, last})) {
        const std::int64_t first_key = row.integer(0) * Entry::block_keys;
        each_entry(row.view(1), row.view(2), [&](Entry entry, std::string_view places) {
            Hit hit{.key = first_key + entry.offset, .length_code = entry.length_code, .count = entry.count};
            if (!sought.place) {
                hits.push_back(hit);
                return;
            }
            for (hit.count = 1; places.size() >= sizeof(Place); places.remove_prefix(sizeof(Place))) {
                std::memcpy(&hit.start, places.begin(), sizeof(Place));
                hit.start -= *sought.place;
                hits.push_back(hit);
            }
        });
    }
    if (!std::ranges::is_sorted(hits, {}, &Hit::position)) {
        std::ranges::sort(hits, {}, &Hit::position);
    }
    return hits;
}

std::vector<Hit> hits_of_phrase(sql::Database& db, Shelf shelf, std::span<const std::string_view> terms,
                                bool is_prefix) {
    std::vector<Hit> hits;
    for (std::size_t at = 0; at < terms.size() && (at == 0 || !hits.empty()); ++at) {
        std::vector<Hit> own =
            hits_of(db, shelf,
                    {.term = terms[at],
                     .is_prefix = is_prefix && at + 1 == terms.size(),
                     .place = terms.size() > 1 ? std::optional(static_cast<Place>(at)) : std::nullopt});
        if (at > 0) {
            std::erase_if(own, [&](const Hit& hit) {
                return !std::ranges::binary_search(hits, hit.position(), {}, &Hit::position);
            });
        }
        hits = std::move(own);
    }
    return hits;
}

/// Makes what this transaction has gathered visible to its own statements.
void flush(sql::Database& db) {
    Session& session = Session::of(db);
    session.postings().flush(session.connection());
}

/// Postings of our own, because PostgreSQL's text search keeps neither counts nor lengths in its index.
class Keywords final : public KeywordIndex {
public:
    void add(sql::Database& db, Shelf shelf, std::int64_t key, const IndexTerms& terms) const override {
        Session& session = Session::of(db);
        session.postings().add(session.connection(), shelf, key, terms);
    }

    void remove(sql::Database& db, Shelf shelf, std::int64_t key, const IndexTerms& terms) const override {
        Session& session = Session::of(db);
        session.postings().remove(session.connection(), shelf, key, terms);
    }

    void clear(sql::Database& db, Shelf shelf) const override {
        flush(db);
        db.run("DELETE FROM postings WHERE shelf = ?", {std::to_underlying(shelf)});
        db.run("DELETE FROM shelves WHERE shelf = ?", {std::to_underlying(shelf)});
    }

    [[nodiscard]] Postings find(sql::Database& db, Shelf shelf, std::span<const std::string> phrase,
                                bool is_prefix) const override {
        flush(db);
        const std::string text = join(phrase, " ");
        const std::vector<Hit> hits = hits_of_phrase(db, shelf, terms_in(text), is_prefix);
        if (hits.empty()) {
            return {};
        }
        Postings found;
        std::array<float, LengthCode::count> lengths{};
        for (const sql::Row row :
             db.query("SELECT texts, terms FROM shelves WHERE shelf = ?", {std::to_underlying(shelf)})) {
            found.indexed = row.integer(0);
            lengths = LengthCode::relative_lengths(row.integer(0), row.integer(1));
        }
        for (const Hit& hit : hits) {
            if (found.chunks.empty() || found.chunks.back().chunk.value != hit.key) {
                found.chunks.push_back(
                    {.chunk = ChunkId{hit.key}, .relative_length = lengths.at(hit.length_code)});
            }
            found.chunks.back().count += hit.count;
        }
        return found;
    }

    [[nodiscard]] std::expected<std::int64_t, std::string> check(sql::Database& db,
                                                                 Shelf shelf) const override {
        const std::int64_t held = db.integer("SELECT sum(length(places)) FROM postings WHERE shelf = ?",
                                             {std::to_underlying(shelf)}) /
                                  static_cast<std::int64_t>(sizeof(Place));
        const std::int64_t given =
            db.integer("SELECT terms FROM shelves WHERE shelf = ?", {std::to_underlying(shelf)});
        if (held != given) {
            return std::unexpected(fmt::format("it holds {} of {} terms", held, given));
        }
        return db.integer("SELECT texts FROM shelves WHERE shelf = ?", {std::to_underlying(shelf)});
    }
};

}  // namespace

const KeywordIndex& keyword_index() {
    static const Keywords one;
    return one;
}

}  // namespace recount::postgres
