#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "claims/excerpt.hpp"

namespace recount {

/// Where the quote's words stand in one utterance, whatever its letter case, spacing and punctuation. With
/// `preferred`, the first place that overlaps one of those wins.
[[nodiscard]] std::optional<Span> find_quote(const Excerpt& excerpt, std::string_view quote,
                                             std::span<const Span> preferred = {});

[[nodiscard]] bool overlaps(Span left, Span right);

/// The utterance that holds all of the span, or null.
[[nodiscard]] const Utterance* utterance_of(const Excerpt& excerpt, Span span);

/// Moves to the drops each claim that says more than its evidence: a name, a number or a date that is in
/// neither its cited spans, its header nor a speaker's name; a lost or added negation; or mostly other words.
/// The extraction is of the last of `excerpts`, and its citations count back from there.
void pass_gates(Extraction& extraction, std::span<const Excerpt> excerpts);

}  // namespace recount
