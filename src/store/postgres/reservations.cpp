#include "store/reservations.hpp"

#include <fmt/format.h>

#include "base/json_output.hpp"
#include "store/engine.hpp"
#include "store/postgres/pool.hpp"

namespace recount {
namespace {

/// After this, a worker that is alive but stuck keeps no other from the parts.
constexpr std::int64_t parts_kept_ms = 600'000;
/// A call has its own timeout. This is for a process that was frozen.
constexpr std::int64_t slot_kept_ms = 3'600'000;

bool is_shared(Store& store) {
    return store.db().engine().is_server();
}

/// Reservations take turns among themselves, and wait for no writer.
class ReservingTurn {
public:
    explicit ReservingTurn(Store& store) : transaction_(store.side_transaction()) {
        using postgres::Locks;
        store.db().run(fmt::format("SELECT pg_advisory_xact_lock({}, {})", Locks::ours, Locks::reservations));
    }
    void end() { transaction_.commit(); }

private:
    sql::Transaction transaction_;
};

/// It looks at each holder once.
constexpr std::string_view free_abandoned = R"(
    WITH holders AS MATERIALIZED (SELECT DISTINCT holder FROM reservations)
    DELETE FROM reservations WHERE until < now_ms() OR holder IN (SELECT holder FROM holders WHERE has_died(holder)))";

}  // namespace

std::vector<PartId> reserve_parts(Store& store, std::string_view list, std::span<const PartId> parts) {
    if (!is_shared(store)) {
        return {parts.begin(), parts.end()};
    }
    ReservingTurn turn(store);
    store.db().run("DELETE FROM reservations WHERE kind = ? AND holder = this_holder()", {list});
    store.db().run(free_abandoned);
    auto taken = store.db().ids<PartId>(
        fmt::format(
            "INSERT INTO reservations SELECT ?, part, this_holder(), now_ms() + ?, 0 FROM json_each(?)"
            " JOIN {} ON part = value ON CONFLICT DO NOTHING RETURNING key",
            list),
        {list, parts_kept_ms, Json::array_of(parts, [](PartId part) { return part.value; }).text()});
    turn.end();
    return taken;
}

bool free_abandoned_parts(Store& store) {
    if (!is_shared(store) || store.db().integer("SELECT 1 FROM reservations LIMIT 1") == 0) {
        return false;
    }
    ReservingTurn turn(store);
    const bool had_some = store.db().change(free_abandoned) > 0;
    turn.end();
    return had_some;
}

std::optional<SharedCalls::Refusal> SharedCalls::refusal_of(std::int64_t tokens) {
    if (!tokens_left_) {
        return std::nullopt;
    }
    for (const sql::Row row : store_.db().query(
             "SELECT id, prompt_tokens + completion_tokens FROM model_calls WHERE id > ? ORDER BY id",
             {counted_})) {
        counted_ = row.integer(0);
        *tokens_left_ -= row.integer(1);
    }
    if (tokens > *tokens_left_) {
        return Refusal::over_budget;
    }
    // A call that is under way may leave enough.
    const bool must_wait =
        store_.db().integer("SELECT sum(tokens) FROM reservations") + tokens > *tokens_left_;
    return must_wait ? std::optional(Refusal::busy) : std::nullopt;
}

std::expected<SharedCalls::Slot, SharedCalls::Refusal> SharedCalls::reserve(const std::string& lane,
                                                                            std::size_t slots,
                                                                            std::int64_t tokens) {
    if (!is_shared(store_)) {
        return 0;
    }
    ReservingTurn turn(store_);
    store_.db().run(free_abandoned);
    if (const std::optional<Refusal> refusal = refusal_of(tokens)) {
        return std::unexpected(*refusal);
    }
    const Slot slot = store_.db().integer(
        R"(INSERT INTO reservations SELECT ?1, slot, this_holder(), now_ms() + ?2, ?3 FROM generate_series(1, ?4) slot
           WHERE slot NOT IN (SELECT key FROM reservations WHERE kind = ?1) LIMIT 1 RETURNING key)",
        {lane, slot_kept_ms, tokens, slots});
    turn.end();
    return slot == 0 ? std::unexpected(Refusal::busy) : std::expected<Slot, Refusal>(slot);
}

void SharedCalls::record(const CallTotals& call) {
    if (!is_shared(store_)) {
        record_call(store_, call);
        return;
    }
    ReservingTurn turn(store_);  // So that calls become visible in the order of their keys.
    record_call(store_, call);
    turn.end();
}

void SharedCalls::release(const std::string& lane, Slot slot) {
    if (is_shared(store_)) {
        ReservingTurn turn(store_);
        store_.db().run("DELETE FROM reservations WHERE kind = ? AND key = ? AND holder = this_holder()",
                        {lane, slot});
        turn.end();
    }
}

SharedBudget SharedBudget::from_now(Store& store, std::int64_t max_tokens) {
    return {.max_tokens = max_tokens, .since = store.db().integer("SELECT max(id) FROM model_calls")};
}

}  // namespace recount
