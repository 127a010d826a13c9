#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>

#include "store/indexes.hpp"
#include "store/postgres/connection.hpp"

// A row of `postings` holds one term's postings among 4,096 keys, so that a common word is a few hundred rows
// in a million passages. `entries` is all that scoring reads. `places` has, for each entry in turn, where in
// its text the term stands; only phrases need that.

namespace recount::postgres {

struct Entry {
    static constexpr std::int64_t block_keys = 4096;
    static constexpr std::uint32_t highest_count = (1U << 14U) - 1;

    std::uint32_t offset : 12;  ///< Of its key in the block.
    std::uint32_t length_code : 6;
    std::uint32_t count : 14;
};

using Place = std::uint16_t;

/// Calls `visit` with each entry of a row and its places, as bytes. Without `places`, those are empty.
void each_entry(std::string_view entries, std::string_view places,
                const std::function<void(Entry, std::string_view)>& visit);

/// The terms of the analyser's text, as the index has them.
[[nodiscard]] std::vector<std::string_view> terms_in(std::string_view text);

/// Gathers changes, so that a row is rewritten once for many texts.
class PostingChanges {
public:
    void add(Connection& connection, Shelf shelf, std::int64_t key, const IndexTerms& terms);
    void remove(Connection& connection, Shelf shelf, std::int64_t key, const IndexTerms& terms);
    void flush(Connection& connection);

private:
    struct Row {
        std::string entries;
        std::string places;
    };
    struct Block {
        std::unordered_map<std::string, Row> added;  ///< By term.
        std::set<std::string> thinned;               ///< The terms of the removed.
        std::set<std::uint32_t> removed;
        std::int64_t texts = 0;
        std::int64_t terms = 0;
    };
    using BlockKey = std::pair<Shelf, std::int64_t>;

    static void take_out(Connection& connection, const BlockKey& key, Block& block);
    static void append(Connection& connection, const BlockKey& key, const Block& block);
    void count(Connection& connection, const IndexTerms& terms);

    std::map<BlockKey, Block> blocks_;
    std::size_t terms_ = 0;
};

}  // namespace recount::postgres
