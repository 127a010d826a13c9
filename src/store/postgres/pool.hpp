#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "store/postgres/connection.hpp"

namespace recount::postgres {

/// The advisory locks of a store, under a number of ours.
struct Locks {
    static constexpr std::int64_t ours = 0x52434E54;
    static constexpr std::int64_t writing = 1;
    static constexpr std::int64_t erasing = 2;
    static constexpr std::int64_t vectors = 3;
    static constexpr std::int64_t reservations = 4;
};

/// This process's connections to one store. Usable from several threads.
class Pool {
public:
    [[nodiscard]] static Pool& of(const StoreAddress& address);
    explicit Pool(StoreAddress address) : address_(std::move(address)) {}

    /// It waits a minute for a server that has answered before, which may be starting again.
    [[nodiscard]] std::unique_ptr<Connection> take();
    void give_back(std::unique_ptr<Connection> connection);

    /// The StoreLock, on a connection of its own.
    [[nodiscard]] std::shared_ptr<void> lock(bool is_exclusive);
    /// Fails where a lock that is thought to be held went with its connection.
    void require_locks();

private:
    [[nodiscard]] std::unique_ptr<Connection> take_idle();
    [[nodiscard]] std::shared_ptr<Connection> take_lock(bool is_exclusive);

    StoreAddress address_;
    std::atomic<bool> has_answered_ = false;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Connection>> idle_;
    std::vector<std::weak_ptr<Connection>> locks_;

    std::mutex sharing_;
    /// Threads share it: a second would queue behind an eraser who waits for the first.
    std::weak_ptr<Connection> shared_lock_;
};

}  // namespace recount::postgres
