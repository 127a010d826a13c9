#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/claim.hpp"

namespace recount {

/// Settles whether a bare "on Friday" or "in March" is the last one or the next.
enum class Tense : std::uint8_t { unknown, past, future };

struct DateExpression {
    Span span;  ///< With the word that leads it in, as in "since 2019" or "on Friday".
    /// Empty where it cannot be resolved: it is vague ("recently"), or relative and there is no anchor.
    Window window;
    bool is_relative = false;  ///< Whether the window depends on the anchor.
    /// What a claim has in its place, in ISO form: "on 2022-01-21", "in 2022-01", "since 2019". It writes no
    /// date but the window's bounds, or their months or years. Empty with an empty window.
    std::string wording;
};

/// The expressions of time in English text, in order and without overlap. Usable from several threads.
[[nodiscard]] std::vector<DateExpression> find_dates(std::string_view text, std::optional<Time> anchor,
                                                     Tense tense = Tense::unknown);

}  // namespace recount
