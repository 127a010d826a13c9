#include "store/postgres/pool.hpp"

#include <map>

#include <fmt/format.h>

#include "base/deadline.hpp"
#include "base/error.hpp"
#include "base/stop.hpp"
#include "store/outage.hpp"

namespace recount::postgres {
namespace {

constexpr std::size_t most_idle = 8;
constexpr std::int64_t patience_ms = 60'000;
constexpr std::int64_t pause_ms = 200;

}  // namespace

Pool& Pool::of(const StoreAddress& address) {
    static std::mutex mutex;
    static std::map<std::string, Pool> pools;
    const std::scoped_lock lock(mutex);
    return pools.try_emplace(address.url(), address).first->second;
}

std::unique_ptr<Connection> Pool::take_idle() {
    const std::scoped_lock lock(mutex_);
    while (!idle_.empty()) {
        std::unique_ptr<Connection> connection = std::move(idle_.back());
        idle_.pop_back();
        if (!connection->is_lost()) {
            return connection;
        }
    }
    return nullptr;
}

std::unique_ptr<Connection> Pool::take() {
    if (std::unique_ptr<Connection> idle = take_idle()) {
        return idle;
    }
    const std::int64_t end_ms = Time::now().unix_ms + patience_ms;
    while (true) {
        auto made = attempt([&] { return std::make_unique<Connection>(address_); });
        if (made || !has_answered_) {
            has_answered_ = made.has_value();
            return require(std::move(made));
        }
        if (Time::now().unix_ms > end_ms || Deadline::has_passed() || !pause_unless_stopped(pause_ms)) {
            throw_if_stopped();
            throw Failure(outage(made.error().problem));
        }
    }
}

void Pool::give_back(std::unique_ptr<Connection> connection) {
    const std::scoped_lock lock(mutex_);
    if (idle_.size() < most_idle) {
        idle_.push_back(std::move(connection));
    }
}

std::shared_ptr<Connection> Pool::take_lock(bool is_exclusive) {
    const std::string call =
        fmt::format("lock{}({}, {})", is_exclusive ? "" : "_shared", Locks::ours, Locks::erasing);
    std::unique_ptr<Connection> connection = take();
    connection->ask("SELECT pg_advisory_" + call);
    std::shared_ptr<Connection> held(connection.release(), [this, call](Connection* owned) {
        std::unique_ptr<Connection> ended(owned);
        if (attempt([&] { ended->ask("SELECT pg_advisory_un" + call); })) {
            give_back(std::move(ended));
        }
    });
    const std::scoped_lock lock(mutex_);
    std::erase_if(locks_, [](const std::weak_ptr<Connection>& one) { return one.expired(); });
    locks_.push_back(held);
    return held;
}

std::shared_ptr<void> Pool::lock(bool is_exclusive) {
    if (is_exclusive) {
        return take_lock(true);
    }
    const std::scoped_lock lock(sharing_);
    std::shared_ptr<Connection> held = shared_lock_.lock();
    if (!held) {
        shared_lock_ = held = take_lock(false);
    }
    return held;
}

void Pool::require_locks() {
    std::unique_lock lock(mutex_);
    const std::vector<std::weak_ptr<Connection>> locks = locks_;
    lock.unlock();
    for (const std::weak_ptr<Connection>& one : locks) {
        if (const std::shared_ptr<Connection> held = one.lock(); held && held->is_lost()) {
            throw Failure(outage(fmt::format("The connection to {} was lost.", address_.name())));
        }
    }
}

}  // namespace recount::postgres
