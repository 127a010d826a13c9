#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/passage.hpp"

namespace recount {

using ClaimId = Id<struct ClaimTag>;
using ExtractionId = Id<struct ExtractionTag>;
using OccurrenceId = Id<struct OccurrenceTag>;

/// "clm_", the document's 16 characters, and 8 of the claim's hash.
[[nodiscard]] std::string public_claim_id(std::string_view document_id, const Digest& claim);

/// The unit in which a source gave a time.
enum class Precision : std::uint8_t { unknown, instant, day, week, month, quarter, year, decade };

constexpr auto names_of(Precision /*unused*/) {
    return std::to_array<std::string_view>(
        {"unknown", "instant", "day", "week", "month", "quarter", "year", "decade"});
}

enum class TimeKind : std::uint8_t {
    none,
    event_time,            ///< Something happened within the window.
    effective_period,      ///< A state or arrangement lasted through it.
    measurement_period,    ///< A figure is for it.
    proposition_validity,  ///< The statement is true for it, as with "as of" or "valid until".
};

constexpr auto names_of(TimeKind /*unused*/) {
    return std::to_array<std::string_view>(
        {"none", "event_time", "effective_period", "measurement_period", "proposition_validity"});
}

/// A stretch of world time. Its bounds are inclusive ISO dates, or RFC 3339 times for an instant, and are
/// empty where unknown or open.
struct Window {
    std::string from;
    std::string to;
    Precision precision = Precision::unknown;
    TimeKind kind = TimeKind::none;

    [[nodiscard]] bool empty() const { return from.empty() && to.empty(); }
    bool operator==(const Window&) const = default;
};

/// A standalone sentence that a source asserts. It never changes, and is stored once however often it is
/// made.
struct Claim {
    std::string text;
    Window window;
};

struct Quote {
    Span span;  ///< In the representation's whole Markdown.
    std::string text;
};

/// One occurrence of a claim, with all that a citation needs.
struct CitedClaim {
    std::string id;
    Claim claim;
    std::string speaker;
    Role role = Role::other;
    std::optional<Time> asserted_at;
    std::string extractor;      ///< "rules" or "model".
    std::string basis;          ///< The version of its code, and of its prompts and model.
    std::string model;          ///< That answered.
    std::vector<Quote> quotes;  ///< The origin first.
    bool is_current = true;
    Passage passage;  ///< That holds the origin.
};

}  // namespace recount
