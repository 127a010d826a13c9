#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "domain/filter.hpp"
#include "store/store.hpp"

namespace recount {

/// A filter as an SQL condition with `?` parameters.
struct Condition {
    using Parameter = std::variant<std::int64_t, double, std::string>;

    std::string text;
    std::vector<Parameter> parameters;

    /// Valid for as long as this is.
    [[nodiscard]] std::vector<sql::Value> values() const;
};

// All fail with `ErrorCode::usage` for a key that is neither built in nor any document's.

/// Over `documents d`. A speaker or role matches where any live passage has it.
[[nodiscard]] Condition document_condition(Store& store, const Filter& filter);

/// Over `passages p`, its part `t` and its document `d`. It does not ask whether the part is live, and does
/// not leave out backstage chunks.
[[nodiscard]] Condition passage_condition(Store& store, const Filter& filter);

/// Over `occurrences o` and its document `d`.
[[nodiscard]] Condition claim_condition(Store& store, const Filter& filter);

}  // namespace recount
