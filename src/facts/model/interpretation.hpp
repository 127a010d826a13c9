#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "domain/assertion.hpp"

namespace recount {

/// An assertion, and what a model said of it.
struct Verdict {
    Assertion assertion;
    std::string reason;
};

/// Who a model took a name to mean. Entities are public IDs, so one that is gone is never another.
struct Referent {
    std::string name;
    std::string entity;  ///< Empty for a new one.
    std::vector<std::string> nominees;
    std::string reason;
};

/// What a model proposed, and why the code did not take it.
struct Refusal {
    std::string reason;
    std::string proposed;
};

/// The model's steps from a claim to evidence.
enum class FactStep : std::uint8_t { normalise, resolve, adjudicate, done };

constexpr auto names_of(FactStep /*unused*/) {
    return std::to_array<std::string_view>({"normalise", "resolve", "adjudicate", "done"});
}

/// All that a model has made of one claim so far.
struct Interpretation {
    FactStep next = FactStep::normalise;
    std::string model;
    std::vector<Verdict> verdicts;
    std::vector<Referent> referents;  ///< Other names are left to the rules.
    std::vector<Refusal> refusals;
};

/// "Ada Lee works_for Initech (ends)".
[[nodiscard]] std::string describe(const Assertion& assertion);

[[nodiscard]] std::string encode(const Interpretation& interpretation);
[[nodiscard]] Interpretation decode_interpretation(std::string_view json);

}  // namespace recount
