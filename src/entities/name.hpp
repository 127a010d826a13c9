#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace recount {

/// A name, read for comparing.
struct Name {
    enum class Title : std::uint8_t { none, his, her };

    /// What its spellings share. It has no case, accents, punctuation, spaces, titles or legal form, and
    /// "Last, First" is turned round.
    std::string lemma;
    std::vector<std::string> words;  ///< Those of the lemma, in Latin letters.
    std::string numbers;             ///< Its digits, Roman numerals, "jr" and "sr".
    Title title = Title::none;
    bool is_address = false;
    bool is_transliterated = false;
    bool is_adorned = false;  ///< Whether a title or suffix was dropped, or the order changed.
};

[[nodiscard]] Name read_name(std::string_view text);

/// Whether it can be an entity's name. A bare noun, a pronoun, a number or a whole paragraph cannot.
[[nodiscard]] bool can_name(std::string_view text);

/// Whether it is how claims name an owner who has no name.
[[nodiscard]] bool is_unnamed_owner(std::string_view text);

/// Whether an entity that is shown as `current` is better shown as `offered`.
[[nodiscard]] bool is_better_name(std::string_view offered, std::string_view current);

/// The account that says who is meant: the one given, or the name if that is an address. Empty without any,
/// and for an address that many people write from.
[[nodiscard]] std::string account_of(std::string_view name, std::string_view given);

/// "slack" of "slack:U01". All addresses are one family.
[[nodiscard]] std::string_view family_of_account(std::string_view account);

/// "ent_" and 16 characters. `distinction` is empty for the first entity with a lemma.
[[nodiscard]] std::string public_entity_id(std::string_view lemma, std::string_view distinction);

}  // namespace recount
