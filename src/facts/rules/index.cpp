// Works out which words each list and pattern can match, so that most are ruled out without being tried.

#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "facts/rules/grammar.hpp"

namespace recount::patterns {
namespace {

using Kind = Element::Kind;

class Indexer {
public:
    explicit Indexer(Grammar& grammar)
        : grammar_(grammar), is_done_(grammar.lists.size()), needs_(grammar.lists.size()) {
        for (const std::string_view word :
             split("be have a an the of in at to for by with as and , 's", ' ')) {
            common_.push_back(grammar.id_of(std::string(word)));
        }
    }

    const List& list(std::uint32_t index) {
        if (!is_done_[index]) {
            is_done_[index] = true;
            add_members(grammar_.lists[index]);
            add_starts(grammar_.lists[index]);
            needs_[index] = need_of(grammar_.lists[index]);
        }
        return grammar_.lists[index];
    }

    /// Sets of words of which a match has one each, the most telling first.
    std::vector<WordSet> needs_of(const Sequence& sequence) {
        std::vector<WordSet> needs;
        for (const Element& element : sequence) {
            if (element.kind == Kind::word) {
                needs.emplace_back().add(element.index);
            } else if (element.kind == Kind::list && !element.is_optional) {
                list(element.index);
                needs.push_back(needs_[element.index]);
            }
        }
        std::erase_if(needs, [](const WordSet& need) { return need.empty(); });
        std::ranges::stable_sort(needs, {}, [&](const WordSet& need) {
            return std::ranges::count_if(common_, [&](WordId word) { return need.has(word); });
        });
        return needs;
    }

private:
    void add_members(List& outer) {
        for (const auto& [word, tails] : outer.by_word) {
            if (tails.back().empty()) {
                outer.members.add(word);
            }
        }
        for (const Sequence& other : outer.others) {
            if (other.size() == 1 && other[0].kind == Kind::list) {
                const List& inner = list(other[0].index);
                outer.members.add(inner.members);
                outer.names.add(inner.names);
                outer.classes.insert_range(inner.classes);
            } else if (other.size() == 1 && other[0].kind == Kind::of_class) {
                outer.classes.insert(static_cast<Class>(other[0].index));
            }
        }
    }

    /// Returns whether the sequence can start in no other way.
    bool add_starts(const Sequence& sequence, WordSet& starts) {
        for (const Element& element : sequence) {
            if (element.kind == Kind::word) {
                starts.add(element.index);
                return true;
            }
            if (element.kind == Kind::list) {
                const List& inner = list(element.index);
                starts.add(inner.starts);
                if (inner.starts.empty() || !element.is_optional) {
                    return !inner.starts.empty();
                }
            } else if (element.kind == Kind::of_class || element.kind == Kind::describing ||
                       element.kind == Kind::gap) {
                break;
            }
        }
        return false;
    }

    void add_starts(List& outer) {
        WordSet starts = outer.names;
        for (const WordId word : outer.by_word | std::views::keys) {
            starts.add(word);
        }
        if (std::ranges::all_of(outer.others,
                                [&](const Sequence& other) { return add_starts(other, starts); })) {
            outer.starts = std::move(starts);
        }
    }

    WordSet need_of(const List& outer) {
        WordSet need = outer.names;
        for (const Sequence& other : outer.others) {
            const std::vector<WordSet> needs = needs_of(other);
            if (needs.empty()) {
                return {};
            }
            need.add(needs[0]);
        }
        for (const auto& [word, tails] : outer.by_word) {
            for (const Sequence& tail : tails) {
                const auto later =
                    std::ranges::contains(common_, word) ? needs_of(tail) : std::vector<WordSet>();
                if (later.empty()) {
                    need.add(word);
                } else {
                    need.add(later[0]);
                }
            }
        }
        return need;
    }

    Grammar& grammar_;
    std::vector<bool> is_done_;
    std::vector<WordSet> needs_;
    std::vector<WordId> common_;
};

}  // namespace

void index_patterns(Grammar& grammar) {
    Indexer indexer(grammar);
    for (std::uint32_t index = 0; index < grammar.lists.size(); ++index) {
        indexer.list(index);
    }
    grammar.patterns_by_word.resize(grammar.words.size() + 1);
    for (std::uint32_t index = 0; index < grammar.patterns.size(); ++index) {
        Pattern& pattern = grammar.patterns[index];
        pattern.needs = indexer.needs_of(pattern.elements);
        for (WordId word = 0; word <= grammar.words.size(); ++word) {
            if (pattern.needs.empty() ? word == 0 : pattern.needs[0].has(word)) {
                grammar.patterns_by_word[word].push_back(index);
            }
        }
    }
}

}  // namespace recount::patterns
