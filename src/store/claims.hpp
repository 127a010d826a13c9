#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/claim.hpp"
#include "domain/filter.hpp"
#include "store/store.hpp"

namespace recount {

/// From this column and the next three: both bounds, the precision and the kind.
[[nodiscard]] Window window_at(const sql::Row& row, int column);

/// Reads occurrences with their quotes. It keeps the last part and passage, so reading in order is cheap.
/// For use inside one snapshot.
class ClaimReader {
public:
    explicit ClaimReader(Store& store) : store_(store) {}

    /// Also one that is no longer current, whose passage then has only its document.
    [[nodiscard]] CitedClaim read(OccurrenceId id);

private:
    Store& store_;
    PartId part_;
    std::string markdown_;
    std::optional<Passage> passage_;
};

/// The current claims of each document's current representation, by source and then by offset.
/// A speaker or role in the filter is the claim's own, and a date is that of when it was said.
void each_claim(Store& store, const Filter& filter, const std::function<void(const CitedClaim&)>& visit);

[[nodiscard]] std::vector<CitedClaim> claims_of(Store& store, PassageKey passage);
/// A current occurrence if there is one, else the newest.
[[nodiscard]] OccurrenceId find_claim(Store& store, std::string_view public_id);

struct CurrencyChange {
    bool is_current = false;
    std::string reason;
    Time recorded;
};

/// From its extraction on.
[[nodiscard]] std::vector<CurrencyChange> currency_of(Store& store, OccurrenceId id);

}  // namespace recount
