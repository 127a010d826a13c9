#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "domain/mention.hpp"
#include "entities/name.hpp"

namespace recount {

/// What nominated an entity, the strongest first.
enum class Tier : std::uint8_t { account, alias, words, trigrams, phonetics, profile };

constexpr auto names_of(Tier /*unused*/) {
    return std::to_array<std::string_view>({"account", "alias", "words", "trigrams", "phonetics", "profile"});
}

struct TieredKey {
    Tier tier;
    NameKey key;
};

// Names that are alike are likely to share a key, so finding them takes a few look-ups, however many there
// are.

[[nodiscard]] NameKey account_key(std::string_view account);
[[nodiscard]] NameKey alias_key(std::string_view lemma);

/// Of the words that it may be shortened to.
[[nodiscard]] std::vector<NameKey> word_keys(const Name& name);

/// Where names like this one are filed.
[[nodiscard]] std::vector<TieredKey> similar_keys(const Name& name);

/// All that a mention is filed under.
[[nodiscard]] std::vector<NameKey> keys_of(const Mention& mention);

/// For being at one end of a predicate, with this partner at the other.
[[nodiscard]] ContextKey partner_context(std::string_view predicate, bool is_subject,
                                         std::string_view partner);

}  // namespace recount
