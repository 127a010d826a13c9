#include "entities/keys.hpp"

#include <algorithm>
#include <limits>

#include "base/text.hpp"
#include "entities/likeness.hpp"
#include "entities/words.hpp"

namespace recount {
namespace {

constexpr std::size_t most_words = 4;
// MinHash bands of two rows. A single word has no other word to be found by, so it gets more.
constexpr std::uint64_t bands_of_one_word = 6;
constexpr std::uint64_t bands_of_several = 2;

/// The finaliser of SplitMix64.
constexpr std::uint64_t mix(std::uint64_t value) {
    value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27U)) * 0x94d049bb133111eb;
    return value ^ (value >> 31U);
}

/// Keys are stored, so this cannot be `std::hash`; and there are too many of them for SHA-256.
constexpr std::uint64_t hash_of(std::string_view text, std::uint64_t seed) {
    std::uint64_t hash = mix(seed + 1);
    for (const char c : text) {
        hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    }
    return mix(hash);
}

NameKey key_of(Tier tier, std::string_view text, std::uint64_t salt = 0) {
    return {static_cast<std::int64_t>(hash_of(text, salt + std::to_underlying(tier)))};
}

std::uint64_t min_hash(std::string_view text, std::uint64_t seed) {
    std::uint64_t lowest = std::numeric_limits<std::uint64_t>::max();
    for (std::size_t at = 0; at + 3 <= text.size(); ++at) {
        lowest = std::min(lowest, hash_of(text.substr(at, 3), seed));
    }
    return lowest;
}

std::string outer_words(const Name& name) {
    return name.words.front() + name.words.back();
}

/// Trigram and phonetic keys take in the numbers, since names with other numbers are never one.
std::vector<TieredKey> filed_keys(const Name& name) {
    std::vector<TieredKey> keys;
    if (name.is_address || name.words.empty()) {
        return keys;
    }
    for (const NameKey key : word_keys(name)) {
        keys.push_back({Tier::words, key});
    }
    // Both may be too common to find "Ann B. Lee" by.
    if (name.words.size() > 2) {
        keys.push_back({Tier::words, key_of(Tier::words, outer_words(name))});
    }
    const std::string text = " " + join(name.words, "") + " ";
    for (std::uint64_t band = 0; band < (name.words.size() == 1 ? bands_of_one_word : bands_of_several);
         ++band) {
        const std::uint64_t rows = mix(min_hash(text, 2 * band)) + min_hash(text, (2 * band) + 1);
        keys.push_back({Tier::trigrams, key_of(Tier::trigrams, name.numbers, rows)});
    }
    std::vector<std::string> sounds;
    sounds.reserve(name.words.size());
    for (const std::string& word : name.words) {
        sounds.push_back(naming::sound_of(naming::full_form(word)));
    }
    std::ranges::sort(sounds);
    keys.push_back({Tier::phonetics, key_of(Tier::phonetics, join(sounds, " "))});
    return keys;
}

}  // namespace

NameKey account_key(std::string_view account) {
    return key_of(Tier::account, account);
}

NameKey alias_key(std::string_view lemma) {
    return key_of(Tier::alias, lemma);
}

std::vector<NameKey> word_keys(const Name& name) {
    std::vector<NameKey> keys;
    for (const std::string& word : name.words) {
        if (word.size() > 1 && naming::group_of(word) == naming::Group::none) {
            keys.push_back(key_of(Tier::words, word));
        }
    }
    if (keys.size() > most_words) {
        keys.erase(keys.begin() + most_words - 1, keys.end() - 1);
    }
    if (const std::string acronym = acronym_of(name); !acronym.empty()) {
        keys.push_back(key_of(Tier::words, acronym));
    }
    return keys;
}

std::vector<TieredKey> similar_keys(const Name& name) {
    std::vector<TieredKey> keys = filed_keys(name);
    // So many names may have a word that the one which is that word alone would be crowded out.
    if (name.words.size() > 1) {
        keys.push_back({Tier::words, alias_key(name.words.front())});
        keys.push_back({Tier::words, alias_key(name.words.back())});
        keys.push_back({Tier::words, name.words.size() > 2 ? alias_key(outer_words(name))
                                                           : key_of(Tier::words, outer_words(name))});
    }
    return keys;
}

std::vector<NameKey> keys_of(const Mention& mention) {
    std::vector<NameKey> keys;
    if (!mention.account.empty()) {
        keys.push_back(account_key(mention.account));
    }
    for (const std::string_view text : {std::string_view(mention.name), std::string_view(mention.alias)}) {
        if (text.empty() || is_unnamed_owner(text)) {
            continue;
        }
        const Name name = read_name(text);
        keys.push_back(alias_key(name.lemma));
        for (const TieredKey& filed : filed_keys(name)) {
            keys.push_back(filed.key);
        }
    }
    return keys;
}

ContextKey partner_context(std::string_view predicate, bool is_subject, std::string_view partner) {
    constexpr std::uint64_t sign = std::uint64_t{1} << 63U;
    return {static_cast<std::int64_t>(hash_of(partner, hash_of(predicate, is_subject ? 1 : 0)) | sign)};
}

}  // namespace recount
