#include "pipeline/stored_values.hpp"

#include <algorithm>

#include "base/fold.hpp"
#include "base/text.hpp"
#include "store/facets.hpp"

namespace recount {
namespace {

// For each field.
constexpr std::size_t most_known = 10'000;
constexpr std::size_t most_shown = 40;
/// A longer value is a sentence, which no other document repeats.
constexpr std::size_t longest_known = 120;

std::set<std::string> words_in(std::string_view text) {
    std::string plain = ascii_lower(fold_text(text));
    std::ranges::replace_if(
        plain,
        [](char c) { return static_cast<unsigned char>(c) < 0x80 && !is_ascii_letter(c) && !is_digit(c); },
        ' ');
    std::set<std::string> words;
    for (const std::string_view word : split(plain, ' ')) {
        words.emplace(word);
    }
    words.erase("");
    return words;
}

}  // namespace

bool has_free_spelling(const FieldDeclaration& field) {
    return field.is_for_model() && field.type != FieldType::integer && field.allowed.empty();
}

StoredValues::StoredValues(Store& store, std::span<const FieldDeclaration> fields) {
    for (const FieldDeclaration& field : fields) {
        if (!has_free_spelling(field)) {
            continue;
        }
        for (const FacetValue& stored : list_facet_values(store, fold_case(field.name), {}, most_known)) {
            if (stored.value.size() <= longest_known) {
                by_name_[field.name].emplace_back(stored.value, Spelling(stored.value),
                                                  words_in(stored.value));
            }
        }
    }
}

std::span<const StoredValues::Entry> StoredValues::entries_of(const FieldDeclaration& field) const {
    const auto found = by_name_.find(field.name);
    return found == by_name_.end() ? std::span<const Entry>() : found->second;
}

std::vector<std::string> StoredValues::likeliest(const FieldDeclaration& field, std::string_view text) const {
    const std::span<const Entry> entries = entries_of(field);
    std::map<std::string_view, double> uses;
    for (const Entry& entry : entries) {
        for (const std::string& word : entry.words) {
            ++uses[word];
        }
    }
    const std::set<std::string> said = words_in(text);
    std::vector<std::pair<double, const Entry*>> ranked;
    for (const Entry& entry : entries) {
        // A word that many values have, such as "inc", says little.
        double found = 0;
        double all = 0;
        for (const std::string& word : entry.words) {
            found += said.contains(word) ? 1 / uses[word] : 0;
            all += 1 / uses[word];
        }
        ranked.emplace_back(all > 0 ? found / all : 0, &entry);
    }
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& one) { return one.first; });
    std::vector<std::string> values;
    for (const auto& [share, entry] : std::span(ranked).first(std::min(most_shown, ranked.size()))) {
        values.push_back(entry->value);
    }
    return values;
}

std::string StoredValues::spelling_of(const FieldDeclaration& field, std::string_view value) const {
    const std::span<const Entry> entries = entries_of(field);
    const Spelling spelling(value);
    auto found = std::ranges::find(entries, value, &Entry::value);
    if (found == entries.end()) {
        found = std::ranges::find_if(entries,
                                     [&](const Entry& entry) { return entry.spelling.is_same(spelling); });
    }
    return found == entries.end() ? "" : found->value;
}

}  // namespace recount
