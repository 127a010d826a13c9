#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/fact.hpp"
#include "store/store.hpp"

namespace recount {

struct FactFilter {
    std::vector<EntityId> entities;  ///< At either end; none for all facts.
    std::string at;                  ///< An ISO date that the window can include.
    std::optional<Time> believed_at;
    std::string predicate;
    bool only_relations = false;

    /// For a fact that was loaded at `believed_at`.
    [[nodiscard]] bool admits(const Fact& fact) const;
};

/// What holds on `today` first, then what is to come, and then the past, the latest first. Among equals, the
/// best supported. For an entity's facts as believed now, it reads no more rows than it returns.
[[nodiscard]] std::vector<Fact> list_facts(Store& store, const FactFilter& filter, std::string_view today,
                                           std::size_t limit);
/// All that are believed, by ID.
void each_fact(Store& store, const std::function<void(const Fact&)>& visit);
[[nodiscard]] std::vector<Fact> doubted_facts(Store& store, std::size_t limit);
[[nodiscard]] std::vector<Fact> believed_facts_in(Store& store, SlotId slot);

/// Also one that is no longer believed. Nothing if it was unknown at that time.
[[nodiscard]] std::optional<Fact> find_fact(Store& store, std::string_view public_id,
                                            std::optional<Time> believed_at = {});
/// The public IDs of those that it supports, or once did.
[[nodiscard]] std::vector<std::string> facts_of_claim(Store& store, OccurrenceId occurrence);
/// The predicates in use, each with its number of believed facts, the commonest first.
[[nodiscard]] std::vector<std::pair<std::string, std::int64_t>> count_predicates(Store& store);

struct Grounds {
    OccurrenceId occurrence;
    Stance stance = Stance::supports;
    bool counts = true;  ///< Whether it still bears on the fact.
    EvidenceState state = EvidenceState::current;
    Aspect aspect = Aspect::holds;
    std::string backend;
    std::string reason;
};

/// What still counts first, and support last within that, so that a limit hides no ending or objection.
[[nodiscard]] std::vector<Grounds> grounds_of(Store& store, FactId fact, std::size_t limit);

/// A row of the log.
struct LoggedBelief {
    std::int64_t number = 0;
    Time recorded;
    BeliefChange change = BeliefChange::created;
    OccurrenceId cause;
    Fact fact;  ///< As it was then believed.
};

struct LogRange {
    std::int64_t after_number = 0;
    Time since;
    FactId fact;
    std::vector<EntityId> entities;
    std::size_t limit = 0;
};

/// The oldest first.
[[nodiscard]] std::vector<LoggedBelief> read_log(Store& store, const LogRange& range);

}  // namespace recount
