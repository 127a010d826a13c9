#include "entities/words.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>
#include <unordered_map>
#include <vector>

#include <unicode/translit.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/word_lists.hpp"
#include "domain/names.hpp"

namespace recount::naming {

constexpr auto names_of(Group /*unused*/) {
    return std::to_array<std::string_view>({"none", "his", "her", "title", "suffix", "form", "ordinal",
                                            "particle", "descriptor", "distinction", "mailbox"});
}

namespace {

constexpr unsigned char words_file[] = {
#embed "data/name_words.txt"
};
constexpr unsigned char variants_file[] = {
#embed "data/name_variants.txt"
};
constexpr unsigned char nouns_file[] = {
#embed "data/bare_nouns.txt"
};

bool is_listed_as(std::string_view word, std::string_view group) {
    static const auto groups = read_word_lists(as_text(nouns_file));
    const auto found = groups.find(word);
    return found != groups.end() && found->second == group;
}

std::unique_ptr<icu::Transliterator> open_transliterator() {
    UErrorCode status = U_ZERO_ERROR;
    std::unique_ptr<icu::Transliterator> opened(
        icu::Transliterator::createInstance("Any-Latin; Latin-ASCII; Lower", UTRANS_FORWARD, status));
    if (!opened) {
        fail(ErrorCode::unavailable, "ICU's transliteration data is missing.", "Install Recount again.");
    }
    return opened;
}

}  // namespace

Group group_of(std::string_view word) {
    static const auto groups = [] {
        std::unordered_map<std::string_view, Group> all;
        for (const auto& [listed, group] : read_word_lists(as_text(words_file))) {
            all.emplace(listed, from_name<Group>(group).value());
        }
        return all;
    }();
    const auto found = groups.find(word);
    return found == groups.end() ? Group::none : found->second;
}

bool is_bare_noun(std::string_view word) {
    return is_listed_as(word, "noun") ||
           (word.size() > 3 && word.ends_with('s') && is_listed_as(word.substr(0, word.size() - 1), "noun"));
}

bool is_determiner(std::string_view word) {
    return is_listed_as(word, "determiner");
}

std::string_view full_form(std::string_view word) {
    static const auto forms = [] {
        const auto listed = read_word_lists(as_text(variants_file));
        return std::unordered_map<std::string_view, std::string_view>(listed.begin(), listed.end());
    }();
    const auto found = forms.find(word);
    return found == forms.end() ? word : found->second;
}

std::string in_latin(std::string_view word) {
    // Transliterating takes a hundred times as long as all else that is done with a word.
    constexpr std::size_t most_cached = 50'000;
    thread_local const auto transliterator = open_transliterator();
    thread_local std::unordered_map<std::string, std::string> cache;
    if (cache.size() > most_cached) {
        cache.clear();
    }
    const auto [entry, is_new] = cache.try_emplace(std::string(word));
    if (is_new) {
        auto text = icu::UnicodeString::fromUTF8(word);
        transliterator->transliterate(text);
        text.toUTF8String(entry->second);
        std::erase_if(entry->second, [](char c) { return c == ' ' || c == '\''; });
    }
    return entry->second.empty() ? entry->first : entry->second;
}

std::string sound_of(std::string_view word) {
    //                                  abcdefghijklmnopqrstuvwxyz
    constexpr std::string_view sounds = ".pkt.fk..kklmn.pkrst.ffs.s";
    std::string code;
    for (std::size_t at = 0; at < word.size(); ++at) {
        const char letter = word[at];
        const char next = at + 1 < word.size() ? word[at + 1] : ' ';
        char sound = letter >= 'a' && letter <= 'z' ? sounds[static_cast<std::size_t>(letter - 'a')] : letter;
        if (letter == 'p' && next == 'h') {
            sound = 'f';
        } else if (letter == 'c' && std::string_view("eiyh").contains(next)) {
            sound = 's';
        }
        if ((sound != '.' || at == 0) && (!code.ends_with(sound) || is_digit(sound))) {
            code += sound;
        }
    }
    return code;
}

std::size_t edits_between(std::string_view a, std::string_view b) {
    constexpr std::size_t most = 4;
    if (std::max(a.size(), b.size()) - std::min(a.size(), b.size()) >= most) {
        return most;
    }
    thread_local std::array<std::vector<std::size_t>, 3> rows;
    auto& [older, old, row] = rows;
    for (auto& each : rows) {
        each.resize(b.size() + 1);
    }
    std::ranges::iota(row, 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(old);
        old.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return std::min(row.back(), most);
}

}  // namespace recount::naming
