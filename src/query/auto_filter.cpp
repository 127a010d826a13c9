#include "query/auto_filter.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "base/text.hpp"
#include "entities/name.hpp"
#include "entities/words.hpp"
#include "store/analyser/english.hpp"

namespace recount {
namespace {

constexpr std::size_t most_fields = 200;
constexpr std::size_t most_values = 20'000;  ///< Of each field.
constexpr std::size_t longest_value = 120;
constexpr std::size_t longest_query = 2000;
constexpr std::size_t longest_run = 10;  ///< In words.
constexpr std::size_t year_digits = 4;

using Words = std::vector<std::string>;

bool is_whole_number(std::string_view word) {
    return !word.empty() && word.size() < 16 && std::ranges::all_of(word, is_digit);
}

/// Without the punctuation around it, a possessive, or the "FY" of a year.
std::string_view bare_word(std::string_view word) {
    constexpr std::string_view around = "\"'()[],.;:?!";
    word.remove_prefix(std::min(word.find_first_not_of(around), word.size()));
    word = word.substr(0, word.find_last_not_of(around) + 1);
    word.remove_suffix(word.ends_with("'s") ? 2 : 0);
    return ascii_lower(word).starts_with("fy") && is_whole_number(word.substr(2)) ? word.substr(2) : word;
}

bool is_year(std::string_view word) {
    return word.size() == year_digits && is_whole_number(word);
}

/// Queries have these for other reasons than a field whose value they are.
bool is_common_word(std::string_view word) {
    return is_stop_word(word) || word == "true" || word == "false" || word == "yes" || word == "no";
}

/// "2022-2024" is read as "2022 to 2024", and "Q3-2024" and "Acme/Bolt" as two words.
Words words_of(std::string_view query) {
    std::string plain = replace_all(replace_all(utf8_prefix(query, longest_query), "’", "'"), "–", "-");
    for (const std::string_view mark : {"/", ",", "—"}) {
        plain = replace_all(plain, mark, " ");
    }
    plain = one_line(plain);
    Words words;
    for (const std::string_view written : split(plain, ' ')) {
        const std::string_view word = bare_word(written);
        const std::vector<std::string_view> ends = split(word, '-');
        if (ends.size() == 2 && !ends.front().empty() && is_year(bare_word(ends.back()))) {
            words.emplace_back(bare_word(ends.front()));
            if (is_year(words.back())) {
                words.emplace_back("to");
            }
            words.emplace_back(bare_word(ends.back()));
        } else if (!word.empty()) {
            words.emplace_back(word);
        }
    }
    return words;
}

/// "Harbourline" of "Harbourline Logistics Inc."; empty where there is no shorter name.
std::string short_lemma(const Name& name) {
    Words words = name.words;
    while (!words.empty() && naming::group_of(words.back()) == naming::Group::descriptor) {
        words.pop_back();
    }
    return words.size() == name.words.size() ? "" : join(words, "");
}

/// A number's sign and point are part of it.
std::string lemma_of(std::string_view text) {
    return parse_number(text) ? std::string(text) : read_name(text).lemma;
}

/// "2022..2023" of "2022.." and "..2023", in either order. Empty for other values, and for ranges that are
/// apart.
std::string closed_range(std::string_view from, std::string_view to) {
    if (from.starts_with("..")) {
        std::swap(from, to);
    }
    if (!from.ends_with("..") || !to.starts_with("..")) {
        return "";
    }
    const auto least = parse_integer(from.substr(0, from.size() - 2));
    const auto most = parse_integer(to.substr(2));
    return least && most && *least <= *most ? fmt::format("{}..{}", *least, *most) : "";
}

bool names_key(const Filter& filter, const std::string& key) {
    return std::ranges::any_of(filter.where, [&](const auto& condition) {
        const std::string_view written = condition.first;
        return written == key || trim(written.substr(0, written.find_first_of("<>"))) == key;
    });
}

}  // namespace

/// One query, from left to right.
class AutoFilter::Reading {
public:
    Reading(const AutoFilter& known, std::string_view query) : known_(known), words_(words_of(query)) {}

    std::vector<NamedFilter> filters() && {
        while (at_ < words_.size()) {
            at_ += take_longest_run();
        }
        return std::move(filters_);
    }

private:
    /// Returns how many words were used up.
    std::size_t take_longest_run() {
        if (const std::size_t count = take_range()) {
            return count;
        }
        for (std::size_t count = std::min(longest_run, words_.size() - at_); count > 0; --count) {
            const std::vector<const Candidate*> named =
                named_by(join(std::span(words_).subspan(at_, count), " "));
            for (const Candidate* candidate : named) {
                add(candidate->facet, candidate->value);
            }
            if (!named.empty()) {
                return count;
            }
        }
        return 1;
    }

    /// "2022 to 2024", "between 2022 and 2024", "since 2022" and the like, where an end is a stored value.
    std::size_t take_range() {
        if (!is_whole_number(words_[at_])) {
            return 0;
        }
        const std::string& first = words_[at_];
        const std::string link = word_at(1);
        const bool has_two_ends =
            is_whole_number(word_at(2)) && (link == "to" || link == "through" || link == "until" ||
                                            (link == "and" && word_at(-1) == "between"));
        const std::string range = has_two_ends ? first + ".." + word_at(2) : open_range(first);
        std::vector<const Candidate*> named = named_by(first);
        if (named.empty() && has_two_ends) {
            named = named_by(word_at(2));
        }
        if (range.empty() || named.empty()) {
            return 0;
        }
        add(named.front()->facet, range);
        return has_two_ends ? 3 : 1;
    }

    /// Empty unless the word before the number makes it one.
    [[nodiscard]] std::string open_range(std::string_view digits) const {
        const std::int64_t number = parse_integer(digits).value_or(0);
        const std::string word = word_at(-1);
        if (word == "since" || word == "after") {
            return fmt::format("{}..", number + (word == "after" ? 1 : 0));
        }
        return word == "until" || word == "before" ? fmt::format("..{}", number - (word == "before" ? 1 : 0))
                                                   : "";
    }

    /// The values of one field. Whole names go before shortened ones.
    [[nodiscard]] std::vector<const Candidate*> named_by(const std::string& text) const {
        const Spelling spelling(text);
        std::vector<const Candidate*> named;
        const auto [first, last] = known_.by_lemma_.equal_range(lemma_of(text));
        for (const auto& [lemma, candidate] : std::ranges::subrange(first, last)) {
            const bool has_other_form =
                candidate.spelling.key() == spelling.key() && !candidate.spelling.is_same(spelling);
            if (!has_other_form && is_meant(text, candidate)) {
                named.push_back(&candidate);
            }
        }
        const auto rank = [&](const Candidate* one) {
            return std::tuple(!follows_name(one->facet), one->is_shortened, one->facet);
        };
        if (!named.empty()) {
            const auto best = rank(*std::ranges::min_element(named, {}, rank));
            std::erase_if(named, [&](const Candidate* one) { return rank(one) != best; });
        }
        return named;
    }

    /// Small numbers and common words stand in queries for other reasons too.
    [[nodiscard]] bool is_meant(std::string_view text, const Candidate& candidate) const {
        if (follows_name(candidate.facet)) {
            return true;
        }
        if (parse_number(text)) {
            return text.size() >= year_digits;
        }
        const std::string lower = ascii_lower(text);
        if (std::ranges::all_of(split(lower, ' '), is_common_word) || text.size() == 1) {
            return text.size() > 1 && std::ranges::none_of(text, [](char c) { return c >= 'a' && c <= 'z'; });
        }
        return !candidate.is_shortened || text.contains(' ') || text != fold_case(text);
    }

    /// As in "revision 3", or "status open" for `ticket_status`.
    [[nodiscard]] bool follows_name(std::size_t facet) const {
        const std::string& key = known_.facets_[facet].key;
        return at_ > 0 && word_at(-1) == key.substr(key.find_last_of("_- ") + 1);
    }

    /// In lower case; empty outside the query.
    [[nodiscard]] std::string word_at(std::ptrdiff_t offset) const {
        const std::ptrdiff_t index = static_cast<std::ptrdiff_t>(at_) + offset;
        return index >= 0 && index < std::ssize(words_) ? fold_case(words_[static_cast<std::size_t>(index)])
                                                        : "";
    }

    void add(std::size_t index, const std::string& value) {
        const Facet& facet = known_.facets_[index];
        auto filter = std::ranges::find(filters_, facet.key, &NamedFilter::key);
        if (filter == filters_.end()) {
            filter = filters_.insert(filter, {.key = facet.key, .name = facet.name});
        }
        std::vector<std::string>& values = filter->values;
        // The two ends of "after 2021 and before 2024" must both hold, while values are alternatives.
        if (const std::string both = values.empty() ? "" : closed_range(values.back(), value);
            !both.empty()) {
            values.back() = both;
        } else if (!std::ranges::contains(values, value)) {
            values.push_back(value);
        }
    }

    const AutoFilter& known_;
    Words words_;
    std::size_t at_ = 0;
    std::vector<NamedFilter> filters_;
};

AutoFilter::AutoFilter(Store& store, const Filter& given) {
    const auto snapshot = store.snapshot();
    facets_ = list_facets(store, {});
    std::erase_if(facets_, [&](const Facet& facet) { return names_key(given, facet.key); });
    facets_.resize(std::min(facets_.size(), most_fields));
    for (std::size_t index = 0; index < facets_.size(); ++index) {
        for (const FacetValue& stored : list_facet_values(store, facets_[index].key, {}, most_values)) {
            if (stored.value.size() > longest_value) {
                continue;
            }
            Candidate candidate{.facet = index, .value = stored.value, .spelling = Spelling(stored.value)};
            by_lemma_.emplace(lemma_of(stored.value), candidate);
            if (std::string shorter = short_lemma(read_name(stored.value)); !shorter.empty()) {
                candidate.is_shortened = true;
                by_lemma_.emplace(std::move(shorter), std::move(candidate));
            }
        }
    }
}

std::vector<NamedFilter> AutoFilter::read(std::string_view query) const {
    return Reading(*this, query).filters();
}

}  // namespace recount
