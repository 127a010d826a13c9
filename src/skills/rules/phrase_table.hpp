#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace recount::skills {

/// A word or a phrase of the vocabulary. 0 is any other word.
using PhraseId = std::uint32_t;

/// Phrases by a 64-bit key. It is flat and keeps no strings, because it is filled at every start and asked
/// about every word, where a std::unordered_map took a third of the time.
class PhraseTable {
public:
    /// FNV-1a.
    [[nodiscard]] static std::uint64_t key_of(std::string_view word) {
        std::uint64_t key = 0xcbf29ce484222325;
        for (const char c : word) {
            key = (key ^ static_cast<unsigned char>(c)) * 0x100000001b3;
        }
        return key;
    }
    [[nodiscard]] static std::uint64_t key_of(PhraseId phrase, PhraseId next_word) {
        return (std::uint64_t{phrase} << 32U) | next_word;
    }

    [[nodiscard]] PhraseId find(std::uint64_t key) const { return slots_[place_of(key)].phrase; }

    void insert(std::uint64_t key, PhraseId phrase) {
        slots_[place_of(key)] = {key, phrase};
        if (2 * ++count_ > slots_.size()) {
            for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
                if (slot.phrase != 0) {
                    slots_[place_of(slot.key)] = slot;
                }
            }
        }
    }

private:
    struct Slot {
        std::uint64_t key = 0;
        PhraseId phrase = 0;
    };

    [[nodiscard]] std::size_t place_of(std::uint64_t key) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t place = ((key * 0x9e3779b97f4a7c15) >> 32U) & mask;
        while (slots_[place].phrase != 0 && slots_[place].key != key) {
            place = (place + 1) & mask;
        }
        return place;
    }

    std::vector<Slot> slots_ = std::vector<Slot>(std::size_t{1} << 15U);
    std::size_t count_ = 0;
};

}  // namespace recount::skills
