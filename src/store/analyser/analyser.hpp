#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "domain/representation.hpp"

namespace recount {

enum class TermKind : std::uint8_t {
    word,
    character,  ///< Of a script without spaces.
    // The rest are other readings of the same text.
    pair,      ///< Two such characters in a row.
    part,      ///< "header" in "parseHeader".
    compound,  ///< "parse_header" or "E-4711" as one word.
};

/// Whether such terms, in order, spell out the text. Phrases are made of them.
[[nodiscard]] constexpr bool is_in_sequence(TermKind kind) {
    return kind == TermKind::word || kind == TermKind::character;
}

struct Term {
    std::string text;  ///< Its only ASCII characters are lower-case letters, digits and "+#.".
    Span span;
    TermKind kind = TermKind::word;
};

// All of this is usable from several threads.

/// Differs whenever the terms of some text may.
[[nodiscard]] std::string analyser_version();

[[nodiscard]] std::vector<Term> analyse(std::string_view text);

/// The same terms, each followed by a space: those in sequence, and then the rest.
[[nodiscard]] std::string analyse_for_index(std::string_view text);

}  // namespace recount
