#pragma once

#include <array>
#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <vector>

#include "facts/model/interpretation.hpp"
#include "facts/predicates.hpp"

namespace recount {

/// What a model says a new assertion does to a fact.
enum class Ruling : std::uint8_t { fresh, same, ends, contradicts, revises, clears };

constexpr auto names_of(Ruling /*unused*/) {
    return std::to_array<std::string_view>({"new", "same", "ends", "contradicts", "revises", "clears"});
}

/// A new assertion, or a fact in the form of one.
struct Comparand {
    Verdict verdict;
    std::string subject;  ///< The public IDs of the entities, here and below.
    std::string object;
    std::vector<std::string> context;
    std::vector<Referent> referents;  ///< For another assertion that takes its names.
    std::vector<std::string> claims;
    std::string said;  ///< An ISO date, or empty.
    /// The claims whose words it has: its own first, and then those of any that it was joined to.
    std::vector<OccurrenceId> sources;
};

/// Rewrites `one` as the evidence that has this effect on `target`, or says why the code does not allow that.
[[nodiscard]] std::expected<void, std::string> apply_ruling(Ruling ruling, Comparand& one,
                                                            const Comparand& target,
                                                            const Predicates& predicates);

/// Whether they have one subject, predicate and value, which makes them one fact without any model.
[[nodiscard]] bool is_identical(const Comparand& one, const Comparand& other);

[[nodiscard]] bool is_state(const Assertion& assertion, const Predicates& predicates);

}  // namespace recount
