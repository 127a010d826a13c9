#pragma once

#include <optional>
#include <vector>

#include "facts/rules/sentence.hpp"

namespace recount::patterns {

struct Capture {
    Slot slot = Slot::subject;
    std::size_t first = 0;
    std::size_t end = 0;
};

struct Match {
    std::vector<Capture> captures;
    const Date* date = nullptr;  ///< That a `<date>` met.
    std::size_t end = 0;
};

/// The first way in which the elements fit the tokens from `start` on. It never ends in the middle of a noun
/// phrase, as after "Acme" in "Acme's rival" or "the Acme booth".
[[nodiscard]] std::optional<Match> match(const Grammar& grammar, const Sequence& elements, Tokens tokens,
                                         std::size_t start);

/// How many tokens an alternative of the list takes up at `index`; 0 if none fits.
[[nodiscard]] std::size_t size_at(const Grammar& grammar, Known list, Tokens tokens, std::size_t index);

/// Whether the word alone is an alternative of the list.
[[nodiscard]] bool has_word(const Grammar& grammar, Known list, WordId word);

}  // namespace recount::patterns
