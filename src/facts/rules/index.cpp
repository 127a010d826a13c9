// Files each pattern under words of which any match must have one, so that few are tried on a claim.

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "facts/rules/grammar.hpp"

namespace recount::patterns {
namespace {

/// A match has at least one of these words. Empty where there is no such set.
using Keys = std::vector<WordId>;

class KeyFinder {
public:
    explicit KeyFinder(const Grammar& grammar) : grammar_(grammar), of_lists_(grammar.lists.size()) {
        for (const std::string_view word :
             split("be have a an the of in at to for by with as and , 's", ' ')) {
            common_.push_back(grammar.id_of(std::string(word)));
        }
    }

    Keys of(const Sequence& sequence) {
        Keys best;
        for (const Element& element : sequence) {
            Keys keys;
            if (element.kind == Element::Kind::word) {
                keys.push_back(element.index);
            } else if (element.kind == Element::Kind::list && !element.is_optional) {
                keys = of_list(element.index);
            }
            if (!keys.empty() && (best.empty() || cost(keys) < cost(best))) {
                best = std::move(keys);
            }
        }
        return best;
    }

private:
    [[nodiscard]] std::pair<std::ptrdiff_t, std::size_t> cost(const Keys& keys) const {
        return {std::ranges::count_if(common_,
                                      [&](WordId word) { return std::ranges::binary_search(keys, word); }),
                keys.size()};
    }

    const Keys& of_list(std::uint32_t index) {
        std::optional<Keys>& known = of_lists_[index];
        if (!known) {
            known = find(grammar_.lists[index]);
        }
        return *known;
    }

    Keys find(const List& list) {
        Keys keys;
        for (const Sequence& sequence : list.others) {
            const Keys more = of(sequence);
            if (more.empty()) {
                return {};
            }
            keys.append_range(more);
        }
        for (const auto& [word, tails] : list.by_word) {
            for (const Sequence& tail : tails) {
                const Keys later = std::ranges::contains(common_, word) ? of(tail) : Keys{};
                keys.append_range(later.empty() ? std::span(&word, 1) : std::span(later));
            }
        }
        std::ranges::sort(keys);
        keys.erase(std::ranges::unique(keys).begin(), keys.end());
        return list.names.empty() ? keys : Keys{};
    }

    const Grammar& grammar_;
    std::vector<std::optional<Keys>> of_lists_;
    Keys common_;
};

}  // namespace

void index_patterns(Grammar& grammar) {
    KeyFinder finder(grammar);
    grammar.patterns_by_word.resize(grammar.words.size() + 1);
    for (std::uint32_t index = 0; index < grammar.patterns.size(); ++index) {
        const Keys keys = finder.of(grammar.patterns[index].elements);
        for (const WordId word : keys.empty() ? Keys{0} : keys) {
            grammar.patterns_by_word[word].push_back(index);
        }
    }
}

}  // namespace recount::patterns
