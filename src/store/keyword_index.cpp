#include "store/keyword_index.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <sqlite3.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "store/analyser/analyser.hpp"
#include "store/name_index.hpp"

namespace recount {
namespace {

constexpr std::string_view version_property = "analyser";

// A row's key holds its length on a logarithmic scale.
constexpr std::int64_t length_codes = 64;
constexpr double codes_per_doubling = 6;

std::string_view table_of(Corpus corpus) {
    return corpus == Corpus::claims ? "claim_keywords" : "keywords";
}

std::string check_table(Store& store, Corpus corpus) {
    const std::string fault = store.db().text(fmt::format("PRAGMA integrity_check({})", table_of(corpus)));
    if (fault != "ok") {
        return fmt::format("The keyword index is damaged: {}.", fault);
    }
    // FTS5 cannot list the rows of a table without content, but its first record starts with their number.
    std::int64_t indexed = 0;
    for (const char c :
         store.db().text(fmt::format("SELECT block FROM {}_data WHERE id = 1", table_of(corpus)))) {
        const auto byte = static_cast<unsigned char>(c);
        indexed = (indexed * 128) + (byte % 128);
        if (byte < 128) {
            break;
        }
    }
    const std::int64_t chunks =
        store.db().integer("SELECT count(*) FROM chunks WHERE corpus = ?", {std::to_underlying(corpus)});
    return indexed == chunks ? "" : fmt::format("The keyword index holds {} of {} chunks.", indexed, chunks);
}

std::int64_t row_key(ChunkId chunk, const IndexTerms& terms) {
    const double length = std::max(1.0, static_cast<double>(terms.length));
    const std::int64_t code = std::lround(codes_per_doubling * std::log2(length));
    return (chunk.value * length_codes) + std::min(code, length_codes - 1);
}

/// Gathers the postings of a query's one phrase inside FTS5, which is several times faster than as rows.
class PostingReader {
public:
    /// Gives the connection the SQL function `read_postings`, which fills `found`.
    static PostingReader& of(sql::Database& db) {
        constexpr const char* name = "read_postings";
        if (void* known = sqlite3_get_clientdata(db.handle(), name)) {
            return *static_cast<PostingReader*>(known);
        }
        fts5_api* api = fts5_of(db);
        auto* reader = new PostingReader;  // The connection owns it.
        sqlite3_set_clientdata(db.handle(), name, reader,
                               [](void* owned) { delete static_cast<PostingReader*>(owned); });
        api->xCreateFunction(api, name, reader, read, nullptr);
        return *reader;
    }

    Postings found;

private:
    static fts5_api* fts5_of(sql::Database& db) {
        fts5_api* api = nullptr;
        sqlite3_stmt* statement = nullptr;
        sqlite3_prepare_v2(db.handle(), "SELECT fts5(?)", -1, &statement, nullptr);
        sqlite3_bind_pointer(statement, 1, static_cast<void*>(&api), "fts5_api_ptr", nullptr);
        sqlite3_step(statement);
        sqlite3_finalize(statement);
        if (api == nullptr) {
            fail(ErrorCode::store, "This SQLite has no FTS5.", "Install Recount again.");
        }
        return api;
    }

    static void read(const Fts5ExtensionApi* api, Fts5Context* query, sqlite3_context* result, int /*count*/,
                     sqlite3_value** /*arguments*/) {
        auto& self = *static_cast<PostingReader*>(api->xUserData(query));
        sqlite3_int64 rows = 0;
        sqlite3_int64 terms = 0;
        int code = api->xRowCount(query, &rows);
        code = code == SQLITE_OK ? api->xColumnTotalSize(query, -1, &terms) : code;
        if (code == SQLITE_OK) {
            self.start(rows, terms);
            code = api->xQueryPhrase(query, 0, &self, add_row);
        }
        if (code != SQLITE_OK) {
            sqlite3_result_error_code(result, code);
        }
    }

    void start(std::int64_t rows, std::int64_t terms) {
        found = {.indexed = rows};
        const double mean = static_cast<double>(terms) / static_cast<double>(rows);
        for (double code = 0; float& length : relative_lengths_) {
            length = static_cast<float>(std::exp2(code++ / codes_per_doubling) / mean);
        }
    }

    static int add_row(const Fts5ExtensionApi* api, Fts5Context* row, void* reader) try {
        auto& self = *static_cast<PostingReader*>(reader);
        const std::int64_t key = api->xRowid(row);
        Posting posting{
            .chunk = ChunkId{key / length_codes},
            .relative_length = self.relative_lengths_.at(static_cast<std::size_t>(key % length_codes)),
        };
        Fts5PhraseIter place{};
        int column = -1;
        int offset = 0;
        const int code = api->xPhraseFirst(row, 0, &place, &column, &offset);
        for (; column >= 0; api->xPhraseNext(row, &place, &column, &offset)) {
            ++(column == 0 ? posting.in_context : posting.in_text);
        }
        self.found.chunks.push_back(posting);
        return code;
    } catch (...) {
        return SQLITE_NOMEM;  // Nothing may be thrown through SQLite.
    }

    std::array<float, length_codes> relative_lengths_{};
};

}  // namespace

IndexTerms index_terms(std::string_view context, std::string_view text) {
    IndexTerms terms{.context = analyse_for_index(context), .text = analyse_for_index(text)};
    terms.length = static_cast<std::size_t>(std::ranges::count(terms.context, ' ') +
                                            std::ranges::count(terms.text, ' '));
    return terms;
}

void add_keywords(Store& store, ChunkId chunk, const IndexTerms& terms, Corpus corpus) {
    store.db().run(corpus == Corpus::claims
                       ? "INSERT INTO claim_keywords (rowid, context, text) VALUES (?, ?, ?)"
                       : "INSERT INTO keywords (rowid, context, text) VALUES (?, ?, ?)",
                   {row_key(chunk, terms), terms.context, terms.text});
}

void remove_keywords(Store& store, ChunkId chunk) {
    // The index keeps no text, so it must be told exactly the terms that it was given.
    refresh_keyword_index(store);
    for (const sql::Row row :
         store.db().query("SELECT context, text, corpus FROM chunks WHERE id = ? AND corpus < 2", {chunk})) {
        const IndexTerms terms = index_terms(row.view(0), row.view(1));
        store.db().run(fmt::format("INSERT INTO {0} ({0}, rowid, context, text) VALUES ('delete', ?, ?, ?)",
                                   table_of(static_cast<Corpus>(row.integer(2)))),
                       {row_key(chunk, terms), terms.context, terms.text});
    }
}

void refresh_keyword_index(Store& store) {
    if (store.property(version_property) != analyser_version()) {
        rebuild_keyword_index(store);
    }
}

void rebuild_keyword_index(Store& store) {
    auto transaction = store.transaction();
    store.db().run("INSERT INTO keywords (keywords) VALUES ('delete-all')");
    store.db().run("INSERT INTO claim_keywords (claim_keywords) VALUES ('delete-all')");
    for (const sql::Row row :
         store.db().query("SELECT id, context, text, corpus FROM chunks WHERE corpus < 2 ORDER BY id")) {
        add_keywords(store, row.id<ChunkId>(0), index_terms(row.view(1), row.view(2)),
                     static_cast<Corpus>(row.integer(3)));
    }
    rebuild_names(store);
    store.set_property(version_property, analyser_version());
    transaction.commit();
}

std::string check_keyword_index(Store& store) {
    const auto snapshot = store.snapshot();
    const std::string fault = check_table(store, Corpus::passages);
    return fault.empty() ? check_table(store, Corpus::claims) : fault;
}

bool is_keyword_index_current(Store& store) {
    const std::string version = store.property(version_property);
    return version.empty() || version == analyser_version();
}

Postings find_postings(Store& store, std::span<const std::string> phrase, Corpus corpus, bool is_prefix) {
    PostingReader& reader = PostingReader::of(store.db());
    reader.found = {};
    store.db().run(
        fmt::format("SELECT read_postings({0}) FROM {0} WHERE {0} MATCH ? LIMIT 1", table_of(corpus)),
        {fmt::format("\"{}\"{}", join(phrase, " "), is_prefix ? "*" : "")});
    return std::move(reader.found);
}

}  // namespace recount
