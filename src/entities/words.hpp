#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace recount::naming {

/// The groups of data/name_words.txt, which explains them.
enum class Group : std::uint8_t {
    none,
    his,
    her,
    title,
    suffix,
    form,
    ordinal,
    particle,
    descriptor,
    distinction,
    mailbox,
};

[[nodiscard]] Group group_of(std::string_view word);

/// Whether data/bare_nouns.txt lists it as a noun, or lists its singular.
[[nodiscard]] bool is_bare_noun(std::string_view word);
[[nodiscard]] bool is_determiner(std::string_view word);

/// The word that this one may stand for, as "bob" does for "robert"; else itself.
[[nodiscard]] std::string_view full_form(std::string_view word);

/// In lower-case ASCII, whatever its script.
[[nodiscard]] std::string in_latin(std::string_view word);

/// A code that words share if they sound alike. Digits stay.
[[nodiscard]] std::string sound_of(std::string_view word);

/// How many letters must be added, dropped, changed or swapped with their neighbour. Counts no further
/// than 4.
[[nodiscard]] std::size_t edits_between(std::string_view a, std::string_view b);

}  // namespace recount::naming
