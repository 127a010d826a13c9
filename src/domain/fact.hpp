#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/assertion.hpp"

namespace recount {

using EvidenceId = Id<struct EvidenceTag>;
using FactId = Id<struct FactTag>;
/// What evidence must share to be weighed together: a subject, a predicate and, unless that has one value at
/// a time, the value.
using SlotId = Id<struct SlotTag>;

enum class EvidenceState : std::uint8_t {
    current,
    ended,    ///< Its text is testimony no more, or the user dropped it.
    doubted,  ///< Its text stands, but today's extractor does not find it there.
    kept,     ///< It was doubted, and the user stood by it.
};

constexpr auto names_of(EvidenceState /*unused*/) {
    return std::to_array<std::string_view>({"current", "ended", "doubted", "kept"});
}

/// One piece of evidence, as adjudication weighs it.
struct Testimony {
    EvidenceId id;
    EvidenceState state = EvidenceState::current;
    SlotId slot;
    EntityName subject;  ///< After merges, as is the object.
    EntityName object;
    std::string predicate;
    std::string value;
    std::string phrase;
    std::string topic;
    Aspect aspect = Aspect::holds;
    Window window;
    Window former;
    bool is_by_model = false;

    std::string speaker;
    std::optional<Time> said;  ///< None where only a file's modification time is known.
    Time recorded;
    std::string document;       ///< Its public ID.
    Digest text;                ///< Of the Markdown that holds it, which copies of a file share.
    std::int64_t position = 0;  ///< Of its passage in the document.
    OccurrenceId occurrence;    ///< These rise through a passage.
};

enum class Stance : std::uint8_t {
    supports,
    contradicts,
    ends,  ///< It tells of a successor, or denies the fact at a later time.
};

constexpr auto names_of(Stance /*unused*/) {
    return std::to_array<std::string_view>({"supports", "contradicts", "ends"});
}

struct Link {
    EvidenceId evidence;
    Stance stance = Stance::supports;

    auto operator<=>(const Link&) const = default;
};

inline constexpr std::string_view open_ended = "9999-12-31";

/// All that is believed of a fact at one time.
struct Belief {
    bool is_believed = false;
    Time believed_from;  ///< Since when its window has been believed. A new count does not move this.
    std::string valid_from;
    std::string valid_to;
    /// The last day on which it can have held. It is known to be over more often than its end is known.
    std::string until{open_ended};
    std::int64_t support = 0;
    std::int64_t against = 0;
    std::vector<std::string> rivals;  ///< Public IDs.

    bool operator==(const Belief&) const = default;
};

enum class BeliefChange : std::uint8_t {
    created,
    recounted,
    disputed,  ///< Its rivals are others, or none.
    revised,
    ended,
    reopened,
    closed,  ///< It has no support left.
    moved,   ///< Its evidence is now another fact's, as after a merge.
};

constexpr auto names_of(BeliefChange /*unused*/) {
    return std::to_array<std::string_view>(
        {"created", "recounted", "disputed", "revised", "ended", "reopened", "closed", "moved"});
}

/// A relation or an observation.
struct Fact {
    FactId key;
    std::string id;  ///< "fct_" and 16 characters.
    EntityName subject;
    std::string predicate;
    EntityName object;  ///< Without a key for an observation.
    std::string value;
    std::string phrase;
    bool is_mutual = false;
    bool is_by_model = false;
    bool is_doubted = false;  ///< Only an earlier extractor supports it, and the user has yet to review it.
    Belief belief;
    std::optional<Time> invalidated_at;

    /// Without dates, which can be revised.
    [[nodiscard]] std::string statement() const;
    /// "now", "past" or "future", on that ISO date.
    [[nodiscard]] std::string_view holds(std::string_view today) const;
};

}  // namespace recount
