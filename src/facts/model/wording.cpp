#include "facts/model/wording.hpp"

#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "base/word_lists.hpp"

namespace recount::facts {
namespace {

using gates::Word;

constexpr unsigned char word_file[] = {
#embed "data/fact_words.txt"
};

/// Forms of one word mostly agree this far: "moves", "moved".
constexpr std::size_t stem_bytes = 4;

/// The number that the word is or spells; else empty.
std::string_view number_of(const Word& word) {
    const std::string_view group = word.is_number ? std::string_view(word.key) : gates::group_of(word.key);
    return !group.empty() && is_digit(group.front()) ? group : "";
}

bool carries_meaning(const Word& word) {
    return gates::group_of(word.key).empty() || !number_of(word).empty();
}

bool is_form_of(const Word& word, const Word& other) {
    if (!number_of(word).empty()) {
        return number_of(word) == number_of(other);
    }
    return word.key == other.key || word.key + "s" == other.key ||
           (!word.has_capital && word.key.size() >= stem_bytes &&
            other.key.starts_with(std::string_view(word.key).substr(0, stem_bytes)));
}

}  // namespace

Wording::Wording(std::string_view text) : text_(text), words_(gates::words_of(text)) {}

std::optional<std::size_t> Wording::find(std::string_view words) const {
    const auto found = std::ranges::find_end(words_, gates::words_of(words), {}, &Word::key, &Word::key);
    return found.empty() ? std::nullopt : std::optional<std::size_t>(found.begin() - words_.begin());
}

std::string Wording::spelling_of(std::string_view name) const {
    const std::optional<std::size_t> place = find(name);
    if (!place) {
        return {};
    }
    // Signs can be part of a name, as in "C++". A full stop at the end of the claim is not.
    if (text_.contains(name) && !(name.ends_with('.') && text_.ends_with(name))) {
        return std::string(name);
    }
    const std::size_t last = *place + gates::words_of(name).size() - 1;
    return std::string(Span{.start = words_[*place].span.start, .end = words_[last].span.end}.of(text_));
}

bool Wording::is_indefinite(std::string_view name) const {
    const std::optional<std::size_t> place = find(name);
    const std::vector<Word> words = gates::words_of(name);
    if (!place || std::ranges::any_of(words, &Word::has_capital)) {
        return false;
    }
    const auto counts = [&](std::size_t at) { return group_at(at) == "indefinite" || words_[at].is_number; };
    return counts(*place) || (*place > 0 && counts(*place - 1));
}

std::optional<std::size_t> Wording::find_form(const Word& word) const {
    const auto found =
        std::ranges::find_last_if(words_, [&](const Word& own) { return is_form_of(word, own); });
    return found.empty() ? std::nullopt : std::optional<std::size_t>(found.begin() - words_.begin());
}

bool Wording::grounds(const Wording& other) const {
    std::size_t found = 0;
    std::size_t foreign = 0;
    for (const Word& word : other.words_ | std::views::filter(carries_meaning)) {
        const bool is_found = find_form(word).has_value();
        if (!is_found && (word.has_capital || !number_of(word).empty())) {
            return false;
        }
        // "Is 34 years old" may be said for "is 34".
        found += is_found ? (number_of(word).empty() ? 1 : 2) : 0;
        foreign += is_found ? 0 : 1;
    }
    return found >= foreign && (has("negation") || !other.has("negation"));
}

std::size_t Wording::place_of(const Wording& other) const {
    for (const Word& word : other.words_ | std::views::reverse | std::views::filter(carries_meaning)) {
        if (const std::optional<std::size_t> place = find_form(word)) {
            return *place;
        }
    }
    return words_.size();
}

std::size_t Wording::count_shared(const Wording& other) const {
    return static_cast<std::size_t>(std::ranges::count_if(
        other.words_, [&](const Word& word) { return carries_meaning(word) && find_form(word); }));
}

std::string_view Wording::group_at(std::size_t place) const {
    static const auto groups = read_word_lists(as_text(word_file));
    const Word& word = words_[place];
    const auto found = groups.find(word.key);
    if (found == groups.end()) {
        return gates::group_of(word.key) == "negation" ? "negation" : "";
    }
    // "Will" and "May" are names.
    return word.has_capital && (place > 0 || word.key == "will" || word.key == "may") ? "" : found->second;
}

bool Wording::has(std::string_view group) const {
    return std::ranges::any_of(std::views::iota(0UZ, words_.size()),
                               [&](std::size_t place) { return group_at(place) == group; });
}

bool Wording::is_negated(std::size_t place) const {
    for (std::size_t before = std::min(place, words_.size()); before-- > 0;) {
        const std::size_t next = before + 1 < words_.size() ? words_[before + 1].span.start : 0;
        if (group_at(before) == "turn" || text_.find(';', words_[before].span.end) < next) {
            return false;
        }
        if (group_at(before) == "negation") {
            return true;
        }
    }
    return false;
}

bool Wording::is_unreal(std::size_t place, std::string_view speaker) const {
    const std::string lead = std::string(speaker) + " said";
    const std::size_t first =
        fold_case(text_).starts_with(fold_case(lead)) ? gates::words_of(lead).size() : 0;
    return has("hedge") || text_.ends_with('?') ||
           std::ranges::any_of(
               std::views::iota(0UZ, std::min(place, words_.size())),
               [&](std::size_t before) { return before >= first && group_at(before) == "unreal"; });
}

std::set<std::string> Wording::numbers() const {
    std::set<std::string> numbers;
    for (const Word& word : words_) {
        numbers.emplace(number_of(word));
    }
    numbers.erase("");
    return numbers;
}

std::set<std::string_view> Wording::roles() const {
    std::set<std::string_view> roles;
    for (const std::string_view role : {"winning", "taking_part", "enjoying"}) {
        if (has(role)) {
            roles.insert(role);
        }
    }
    return roles;
}

}  // namespace recount::facts
