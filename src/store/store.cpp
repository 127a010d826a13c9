#include "store/store.hpp"

#include "store/driver.hpp"
#include "store/engine.hpp"
#include "store/files.hpp"
#include "store/migrations.hpp"
#include "store/postgres/engine.hpp"
#include "store/sqlite/driver.hpp"
#include "store/sqlite/engine.hpp"

namespace recount {

const Engine& engine_for(const StoreAddress& address) {
    return address.url().empty() ? sqlite::engine() : postgres::engine();
}

std::shared_ptr<const StoreFiles> files_of(const StoreAddress& address) {
    return engine_for(address).files(address);
}

Store::Store(StoreAddress address, Mode mode) : address_(std::move(address)), db_(connect(mode)) {
    migrate(db_, migration_steps());
}

std::unique_ptr<sql::Driver> Store::connect(Mode mode) {
    std::unique_ptr<sql::Driver> driver = engine_for(address_).open(address_, mode == Mode::create);
    exists_ = driver != nullptr;
    return exists_ ? std::move(driver) : sqlite::connect(":memory:");
}

std::function<void()> Store::watch() const {
    return engine_for(address_).watch(address_);
}

std::string Store::property(std::string_view name) {
    return db_.text("SELECT value FROM properties WHERE name = ?", {name});
}

void Store::set_property(std::string_view name, std::string_view value) {
    db_.run("INSERT INTO properties VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET value = ?2",
            {name, value});
}

}  // namespace recount
