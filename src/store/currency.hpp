#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "domain/claim.hpp"
#include "store/store.hpp"

namespace recount {

enum class CurrencyReason : std::uint8_t {
    replaced,     ///< By a new version of its document.
    deleted,      ///< Its file is gone.
    reconverted,  ///< The same bytes have a new representation.
    reextracted,  ///< The same text has a new extraction.
    restored,
    withdrawn,  ///< By the user.
};

constexpr auto names_of(CurrencyReason /*unused*/) {
    return std::to_array<std::string_view>(
        {"replaced", "deleted", "reconverted", "reextracted", "restored", "withdrawn"});
}

// All of these run in the caller's transaction.

/// A part has become live, so its claims are due.
void queue_extraction(Store& store, PartId part);
/// Its claims cease to be testimony with it.
void end_claims(Store& store, PartId part, CurrencyReason reason);

/// Leaves current just those of the passage's occurrences that `extraction` made. False if it made none so
/// far.
bool make_current(Store& store, PassageKey passage, ExtractionId extraction);

}  // namespace recount
