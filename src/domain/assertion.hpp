#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "domain/claim.hpp"
#include "domain/entity.hpp"

namespace recount {

/// What a claim says of a fact.
enum class Aspect : std::uint8_t {
    holds,     ///< "works at", and all that simply happened: "won", "founded", "was born".
    begins,    ///< "joined", "moved to".
    ends,      ///< "left", "no longer", "used to".
    past,      ///< "worked at": it held once, and the claim does not say that it ended.
    denies,    ///< "does not work at".
    corrects,  ///< Its window replaces `Assertion::former`. An empty one clears that.
    disputes,  ///< It holds, and so the observation with the value `Assertion::topic` cannot.
};

constexpr auto names_of(Aspect /*unused*/) {
    return std::to_array<std::string_view>(
        {"holds", "begins", "ends", "past", "denies", "corrects", "disputes"});
}

/// A claim's share in one fact. With an object it is a relation, and without one an observation.
struct Assertion {
    Party subject;
    std::string predicate;  ///< A name or synonym in the vocabulary, or anything else as "other:name".
    Party object;
    /// Of an observation: what tells it from others with its predicate, such as "34" or "run marathon".
    /// Equal values are one fact, whatever their case.
    std::string value;
    /// Of an observation: the statement after the subject's name, without dates: "is 34 years old",
    /// "'s email is mara@example.org", "ran a marathon".
    std::string phrase;
    Aspect aspect = Aspect::holds;
    /// When it began or ended (an event's time), or how long it lasted (an effective period).
    Window window;
    std::vector<Party> context;  ///< A few others that the claim names.
    /// Of an observation that is to be weighed against another of its predicate: that one's topic or value.
    std::string topic;
    Window former;

    [[nodiscard]] bool is_relation() const { return !object.name.empty(); }
};

}  // namespace recount
