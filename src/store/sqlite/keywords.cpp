#include <fmt/format.h>
#include <sqlite3.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "store/indexes.hpp"
#include "store/sqlite/driver.hpp"
#include "store/sqlite/engine.hpp"

namespace recount::sqlite {
namespace {

std::string_view table_of(Shelf shelf) {
    constexpr auto tables = std::to_array<std::string_view>({"keywords", "claim_keywords", "names"});
    return tables.at(std::to_underlying(shelf));
}

std::int64_t row_key(std::int64_t chunk, const IndexTerms& terms) {
    return (chunk * LengthCode::count) + LengthCode::of(terms);
}

/// Gathers the postings of a query's one phrase inside FTS5, which is several times faster than as rows.
class PostingReader {
public:
    /// Gives the connection the SQL function `read_postings`, which fills `found`.
    static PostingReader& of(sql::Database& db) {
        constexpr const char* name = "read_postings";
        if (void* known = sqlite3_get_clientdata(handle_of(db), name)) {
            return *static_cast<PostingReader*>(known);
        }
        fts5_api* api = fts5_of(db);
        auto* reader = new PostingReader;  // The connection owns it.
        sqlite3_set_clientdata(handle_of(db), name, reader,
                               [](void* owned) { delete static_cast<PostingReader*>(owned); });
        api->xCreateFunction(api, name, reader, read, nullptr);
        return *reader;
    }

    Postings found;

private:
    static fts5_api* fts5_of(sql::Database& db) {
        fts5_api* api = nullptr;
        sqlite3_stmt* statement = nullptr;
        sqlite3_prepare_v2(handle_of(db), "SELECT fts5(?)", -1, &statement, nullptr);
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
        relative_lengths_ = LengthCode::relative_lengths(rows, terms);
    }

    static int add_row(const Fts5ExtensionApi* api, Fts5Context* row, void* reader) try {
        auto& self = *static_cast<PostingReader*>(reader);
        const std::int64_t key = api->xRowid(row);
        Posting posting{
            .chunk = ChunkId{key / LengthCode::count},
            .relative_length = self.relative_lengths_.at(static_cast<std::size_t>(key % LengthCode::count)),
        };
        Fts5PhraseIter place{};
        int column = -1;
        int offset = 0;
        const int code = api->xPhraseFirst(row, 0, &place, &column, &offset);
        for (; column >= 0; api->xPhraseNext(row, &place, &column, &offset)) {
            ++posting.count;
        }
        self.found.chunks.push_back(posting);
        return code;
    } catch (...) {
        return SQLITE_NOMEM;  // Nothing may be thrown through SQLite.
    }

    std::array<float, LengthCode::count> relative_lengths_{};
};

void insert_terms(sql::Database& db, Shelf shelf, std::int64_t key, const IndexTerms& terms) {
    if (shelf == Shelf::names) {
        db.run("INSERT INTO names (rowid, name) VALUES (?, ?)", {key, terms.text});
        return;
    }
    db.run(shelf == Shelf::claims ? "INSERT INTO claim_keywords (rowid, context, text) VALUES (?, ?, ?)"
                                  : "INSERT INTO keywords (rowid, context, text) VALUES (?, ?, ?)",
           {row_key(key, terms), terms.context, terms.text});
}

/// FTS5 tables that keep no text.
class Keywords final : public KeywordIndex {
public:
    /// FTS5 writes a segment of all that it holds before any statement that SQLite may have to undo halfway,
    /// such as an INSERT from a SELECT. So it gets a transaction's texts together, with no statement between.
    void add(sql::Database& db, Shelf shelf, std::int64_t key, const IndexTerms& terms) const override {
        defer(db, sizeof(terms) + terms.context.size() + terms.text.size(),
              [&db, shelf, key, terms] { insert_terms(db, shelf, key, terms); });
    }

    void remove(sql::Database& db, Shelf shelf, std::int64_t key, const IndexTerms& terms) const override {
        catch_up(db);
        if (shelf == Shelf::names) {
            db.run("DELETE FROM names WHERE rowid = ?", {key});
            return;
        }
        db.run(fmt::format("INSERT INTO {0} ({0}, rowid, context, text) VALUES ('delete', ?, ?, ?)",
                           table_of(shelf)),
               {row_key(key, terms), terms.context, terms.text});
    }

    void clear(sql::Database& db, Shelf shelf) const override {
        catch_up(db);
        db.run(fmt::format("INSERT INTO {0} ({0}) VALUES ('delete-all')", table_of(shelf)));
    }

    [[nodiscard]] Postings find(sql::Database& db, Shelf shelf, std::span<const std::string> phrase,
                                bool is_prefix) const override {
        catch_up(db);
        const std::string match = fmt::format("\"{}\"{}", join(phrase, " "), is_prefix ? "*" : "");
        PostingReader& reader = PostingReader::of(db);
        reader.found = {};
        if (shelf == Shelf::names) {
            for (const ChunkId key :
                 db.ids<ChunkId>("SELECT rowid FROM names WHERE names MATCH ? ORDER BY rowid", {match})) {
                reader.found.chunks.push_back({.chunk = key});
            }
        } else {
            db.run(
                fmt::format("SELECT read_postings({0}) FROM {0} WHERE {0} MATCH ? LIMIT 1", table_of(shelf)),
                {match});
        }
        return std::move(reader.found);
    }

    [[nodiscard]] std::expected<std::int64_t, std::string> check(sql::Database& db,
                                                                 Shelf shelf) const override {
        catch_up(db);
        if (std::string fault = db.text(fmt::format("PRAGMA integrity_check({})", table_of(shelf)));
            fault != "ok") {
            return std::unexpected(std::move(fault));
        }
        // FTS5 cannot list the rows of a table without content, but its first record starts with their
        // number.
        std::int64_t indexed = 0;
        for (const char c : db.text(fmt::format("SELECT block FROM {}_data WHERE id = 1", table_of(shelf)))) {
            const auto byte = static_cast<unsigned char>(c);
            indexed = (indexed * 128) + (byte % 128);
            if (byte < 128) {
                break;
            }
        }
        return indexed;
    }
};

}  // namespace

const KeywordIndex& keyword_index() {
    static const Keywords one;
    return one;
}

}  // namespace recount::sqlite
