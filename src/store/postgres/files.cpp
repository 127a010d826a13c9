#include "store/files.hpp"

#include "store/postgres/engine.hpp"

namespace recount::postgres {
namespace {

/// Each call borrows a connection, so no thread waits for another.
class TableFiles final : public StoreFiles {
public:
    explicit TableFiles(StoreAddress address) : address_(std::move(address)) {}

    [[nodiscard]] bool has(const std::string& name) const override {
        Store store = open();
        return store.exists() &&
               store.db().integer("SELECT 1 FROM files WHERE name = ? AND start = 0", {name}) != 0;
    }

    [[nodiscard]] std::optional<std::string> read(const std::string& name) const override {
        std::optional<std::string> bytes;
        if (Store store = open(); store.exists()) {
            for (const sql::Row row :
                 store.db().query("SELECT bytes FROM files WHERE name = ? ORDER BY start", {name})) {
                (bytes ? *bytes : bytes.emplace()).append(row.view(0));
            }
        }
        return bytes;
    }

    [[nodiscard]] std::vector<std::string> list(const std::string& folder) const override {
        std::vector<std::string> names;
        if (Store store = open(); store.exists()) {
            for (const sql::Row row : store.db().query("SELECT name FROM files WHERE name > ?1 || '/' AND "
                                                       "name < ?1 || '0' AND start = 0 ORDER BY name",
                                                       {folder})) {
                names.push_back(row.text(0));
            }
        }
        return names;
    }

    [[nodiscard]] std::string location(const std::string& name) const override { return name; }

    void replace(const std::string& name, std::string_view bytes, Durability /*durability*/) const override {
        change([&](sql::Database& db) {
            db.run("INSERT INTO files VALUES (?1, 0, ?2) ON CONFLICT (name, start) DO UPDATE SET bytes = ?2",
                   {name, sql::Blob{bytes}});
            db.run("DELETE FROM files WHERE name = ? AND start > 0", {name});
        });
    }

    void replace_from(const std::string& name, std::uint64_t offset, std::string_view bytes) const override {
        change([&](sql::Database& db) {
            db.run("DELETE FROM files WHERE name = ? AND start >= ?", {name, offset});
            db.run(
                "UPDATE files SET bytes = substr(bytes, 1, (?2 - start)::integer)"
                " WHERE name = ?1 AND start = (SELECT max(start) FROM files WHERE name = ?1)",
                {name, offset});
            db.run("INSERT INTO files SELECT name, ?, ? FROM files WHERE name = ? AND start = 0",
                   {offset, sql::Blob{bytes}, name});
        });
    }

    void remove(const std::string& name) const override {
        change([&](sql::Database& db) { db.run("DELETE FROM files WHERE name = ?", {name}); });
    }

private:
    [[nodiscard]] Store open() const { return {address_, Store::Mode::existing}; }

    void change(const std::function<void(sql::Database&)>& work) const {
        Store store(address_, Store::Mode::create);
        auto transaction = store.side_transaction();
        work(store.db());
        transaction.commit();
    }

    StoreAddress address_;
};

}  // namespace

std::shared_ptr<const StoreFiles> store_files(const StoreAddress& address) {
    return std::make_shared<TableFiles>(address);
}

}  // namespace recount::postgres
