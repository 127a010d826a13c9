#include "store/postgres/postings.hpp"

#include <bit>
#include <cstring>

#include "base/text.hpp"

namespace recount::postgres {
namespace {

constexpr std::size_t longest_term = 256;
constexpr std::size_t most_gathered_terms = 2'000'000;

template <typename Plain>
void append_bytes(std::string& bytes, Plain value) {
    bytes.append_range(std::bit_cast<std::array<char, sizeof(Plain)>>(value));
}

/// The places of each term, as bytes.
std::unordered_map<std::string_view, std::string> places_in(const IndexTerms& terms) {
    std::unordered_map<std::string_view, std::string> places;
    Place place = 0;
    for (const std::string* text : {&terms.context, &terms.text}) {
        for (const std::string_view term : terms_in(*text)) {
            if (std::string& known = places[term]; known.size() < Entry::highest_count * sizeof(Place)) {
                append_bytes(known, place);
            }
            ++place;
        }
        ++place;  // No phrase runs from the header into the text.
    }
    return places;
}

}  // namespace

void each_entry(std::string_view entries, std::string_view places,
                const std::function<void(Entry, std::string_view)>& visit) {
    for (; entries.size() >= sizeof(Entry); entries.remove_prefix(sizeof(Entry))) {
        Entry entry{};
        std::memcpy(&entry, entries.begin(), sizeof(Entry));
        const std::string_view own = places.substr(0, entry.count * sizeof(Place));
        places.remove_prefix(own.size());
        visit(entry, own);
    }
}

std::vector<std::string_view> terms_in(std::string_view text) {
    std::vector<std::string_view> terms = split(text, ' ');
    std::erase(terms, "");
    for (std::string_view& term : terms) {
        term = utf8_prefix(term, longest_term);
    }
    return terms;
}

void PostingChanges::add(Connection& connection, Shelf shelf, std::int64_t key, const IndexTerms& terms) {
    Block& block = blocks_[{shelf, key / Entry::block_keys}];
    Entry entry{};
    entry.offset = static_cast<std::uint32_t>(key) % Entry::block_keys;
    entry.length_code = static_cast<std::uint32_t>(LengthCode::of(terms)) % LengthCode::count;
    for (const auto& [term, places] : places_in(terms)) {
        entry.count = (places.size() / sizeof(Place)) & Entry::highest_count;
        Row& row = block.added[std::string(term)];
        append_bytes(row.entries, entry);
        row.places += places;
    }
    ++block.texts;
    block.terms += static_cast<std::int64_t>(terms.length);
    count(connection, terms);
}

void PostingChanges::remove(Connection& connection, Shelf shelf, std::int64_t key, const IndexTerms& terms) {
    const BlockKey at{shelf, key / Entry::block_keys};
    // Removals are sent first, so they must not be of what is still here.
    if (!blocks_[at].added.empty()) {
        flush(connection);
    }
    Block& block = blocks_[at];
    block.removed.insert(static_cast<std::uint32_t>(key % Entry::block_keys));
    for (const auto& [term, places] : places_in(terms)) {
        block.thinned.emplace(term);
    }
    --block.texts;
    block.terms -= static_cast<std::int64_t>(terms.length);
    count(connection, terms);
}

void PostingChanges::count(Connection& connection, const IndexTerms& terms) {
    terms_ += terms.length;
    if (terms_ > most_gathered_terms) {
        flush(connection);
    }
}

void PostingChanges::flush(Connection& connection) {
    for (auto& [key, block] : std::exchange(blocks_, {})) {
        if (!block.thinned.empty()) {
            take_out(connection, key, block);
        }
        append(connection, key, block);
    }
    terms_ = 0;
}

/// Deletes the rows that lose an entry, and leaves what stays of them to be added again.
void PostingChanges::take_out(Connection& connection, const BlockKey& key, Block& block) {
    std::array parameters{Parameter(std::to_underlying(key.first)), Parameter(key.second),
                          Parameter::array_like("")};
    for (const std::string& term : block.thinned) {
        parameters.back().append(term);
    }
    connection.send(
        "DELETE FROM postings WHERE shelf = ? AND block = ? AND term = ANY (?) RETURNING term, entries, "
        "places",
        parameters);
    for (Answer rows = std::move(connection.wait(1).front()); rows.next();) {
        Row kept;
        each_entry(rows.view(1), rows.view(2), [&](Entry entry, std::string_view places) {
            if (!block.removed.contains(entry.offset)) {
                append_bytes(kept.entries, entry);
                kept.places += places;
            }
        });
        if (!kept.entries.empty()) {
            Row& row = block.added[std::string(rows.view(0))];
            row = {.entries = kept.entries + row.entries, .places = kept.places + row.places};
        }
    }
}

void PostingChanges::append(Connection& connection, const BlockKey& key, const Block& block) {
    const auto shelf = std::to_underlying(key.first);
    std::array parameters{Parameter(shelf), Parameter(key.second), Parameter::array_like(""),
                          Parameter::array_like(sql::Blob{}), Parameter::array_like(sql::Blob{})};
    for (const auto& [term, row] : block.added) {
        parameters[2].append(term);
        parameters[3].append(sql::Blob{row.entries});
        parameters[4].append(sql::Blob{row.places});
    }
    connection.send(
        R"(INSERT INTO postings (shelf, block, term, entries, places) SELECT ?, ?, * FROM unnest(?, ?, ?)
           ON CONFLICT (shelf, term, block) DO UPDATE
           SET entries = postings.entries || excluded.entries, places = postings.places || excluded.places)",
        parameters);
    connection.send(
        "INSERT INTO shelves VALUES (?1, ?2, ?3) ON CONFLICT (shelf) DO UPDATE"
        " SET texts = shelves.texts + ?2, terms = shelves.terms + ?3",
        parameters_of(sql::Values{shelf, block.texts, block.terms}));
}

}  // namespace recount::postgres
