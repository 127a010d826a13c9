#include "entities/likeness.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "entities/words.hpp"

namespace recount {
namespace {

using naming::Group;
using naming::group_of;
using WordViews = std::vector<std::string_view>;

/// Of two words, the closest first.
enum class Match : std::uint8_t { equal, slip, initial, near, none };

std::string without_doubles(std::string_view word) {
    std::string single(word);
    single.erase(std::ranges::unique(single).begin(), single.end());
    return single;
}

/// `is_alone`: it is the whole name, so that nothing else speaks for the match.
Match match_words(std::string_view a, std::string_view b, bool is_alone) {
    if (a == b) {
        return Match::equal;
    }
    const auto [shortest, longest] = std::minmax({a.size(), b.size()});
    if (naming::full_form(a) == naming::full_form(b)) {
        return Match::slip;
    }
    if (shortest == 1) {
        return a[0] == b[0] && !is_alone ? Match::initial : Match::none;
    }
    const std::size_t edits = naming::edits_between(a, b);
    if (edits > 3 || longest < (is_alone ? 5 : 4)) {
        return Match::none;
    }
    // Another ending is often another name: Christian and Christina.
    if (edits == 1 && a.back() == b.back() &&
        (longest >= 7 || without_doubles(a) == without_doubles(b) || std::ranges::is_permutation(a, b))) {
        return Match::slip;
    }
    const bool sounds_alike = edits * 2 < longest && (!is_alone || (edits < 3 && a[0] == b[0])) &&
                              naming::sound_of(a) == naming::sound_of(b);
    return edits == 1 || (edits == 2 && shortest >= (is_alone ? 9 : 7)) || sounds_alike ? Match::near
                                                                                        : Match::none;
}

WordViews telling_words(const Name& name) {
    WordViews words(name.words.begin(), name.words.end());
    std::erase_if(words, [](std::string_view word) { return group_of(word) == Group::particle; });
    return words.empty() ? WordViews(name.words.begin(), name.words.end()) : words;
}

/// For each word of the longer name, how it matches one of the shorter, and which.
struct Alignment {
    std::vector<Match> matches;
    std::vector<std::size_t> partners;  ///< Of the words that match, in the order of the longer name.

    [[nodiscard]] std::ptrdiff_t count(Match match) const { return std::ranges::count(matches, match); }
};

Alignment align(const WordViews& shorter, const WordViews& longer) {
    struct Pair {
        Match match;
        std::size_t in_shorter;
        std::size_t in_longer;
    };
    std::vector<Pair> pairs;
    for (std::size_t s = 0; s < shorter.size(); ++s) {
        for (std::size_t l = 0; l < longer.size(); ++l) {
            if (const Match match = match_words(shorter[s], longer[l], shorter.size() == 1);
                match != Match::none) {
                pairs.push_back({match, s, l});
            }
        }
    }
    std::ranges::stable_sort(pairs, {}, &Pair::match);
    Alignment alignment{.matches = std::vector(longer.size(), Match::none),
                        .partners = std::vector(longer.size(), shorter.size())};
    for (const Pair& pair : pairs) {
        if (alignment.matches[pair.in_longer] == Match::none &&
            !std::ranges::contains(alignment.partners, pair.in_shorter)) {
            alignment.matches[pair.in_longer] = pair.match;
            alignment.partners[pair.in_longer] = pair.in_shorter;
        }
    }
    std::erase(alignment.partners, shorter.size());
    return alignment;
}

/// Where the longer name has words to spare.
Likeness compare_part(const WordViews& longer, const Alignment& alignment) {
    bool only_describe = true;
    bool has_description = false;
    for (std::size_t at = 0; at < longer.size(); ++at) {
        const Group group = group_of(longer[at]);
        if (alignment.matches[at] != Match::none) {
            has_description = has_description || group == Group::descriptor || group == Group::distinction;
        } else if (group == Group::distinction) {
            return Likeness::different;
        } else {
            only_describe = only_describe && group == Group::descriptor;
        }
    }
    const auto matched = std::ssize(alignment.partners);
    const auto head = std::ranges::find(alignment.matches, Match::none) - alignment.matches.begin();
    // Without its first word, an organisation's name is only its kind.
    if ((head == 0 && has_description) ||
        (head == 0 && alignment.matches.back() == Match::none && matched == 1)) {
        return Likeness::different;
    }
    if (alignment.count(Match::equal) + alignment.count(Match::initial) < matched ||
        !std::ranges::is_sorted(alignment.partners)) {
        return matched > 1 && alignment.count(Match::near) < 2 ? Likeness::similar : Likeness::different;
    }
    if (head == matched) {
        return only_describe ? Likeness::abridged : Likeness::start;
    }
    return Likeness::part;
}

Likeness compare_words(const WordViews& shorter, const WordViews& longer) {
    const Alignment alignment = align(shorter, longer);
    const auto initials = alignment.count(Match::initial);
    if (alignment.partners.size() < shorter.size() || initials == std::ssize(shorter)) {
        return Likeness::different;
    }
    if (shorter.size() < longer.size()) {
        return compare_part(longer, alignment);
    }
    const auto near = alignment.count(Match::near);
    if (near > 0 || alignment.count(Match::slip) > 1) {
        return near + initials <= 2 ? Likeness::similar : Likeness::different;
    }
    return initials > 0 ? Likeness::part : Likeness::variant;
}

Likeness compare_spellings(const Name& a, const Name& b) {
    if (a.lemma == acronym_of(b) || b.lemma == acronym_of(a)) {
        return Likeness::abridged;
    }
    const WordViews first = telling_words(a);
    const WordViews second = telling_words(b);
    const Likeness likeness =
        first.size() <= second.size() ? compare_words(first, second) : compare_words(second, first);
    // A slip, and a space in another place.
    const bool is_respaced = likeness == Likeness::different && a.words.size() != b.words.size() &&
                             a.lemma.size() >= 10 &&
                             naming::edits_between(join(a.words, ""), join(b.words, "")) <= 1;
    return is_respaced ? Likeness::similar : likeness;
}

double match_typed_word(std::string_view typed, std::string_view word) {
    if (word.starts_with(typed)) {
        return typed == word ? 1 : 0.7;
    }
    if (is_digit(typed[0]) || typed.size() < 3) {
        return 0;
    }
    if (match_words(typed, word, false) <= Match::slip && word.size() > 1) {
        return 0.8;
    }
    const std::size_t edits = naming::edits_between(typed, word);
    return edits * 3 <= typed.size() && edits < 3 ? 0.7 - (0.1 * static_cast<double>(edits)) : 0;
}

}  // namespace

Likeness compare_names(const Name& a, const Name& b) {
    const bool titles_clash =
        a.title != b.title && a.title != Name::Title::none && b.title != Name::Title::none;
    if (titles_clash) {
        return Likeness::different;
    }
    if (a.lemma == b.lemma) {
        return Likeness::same;
    }
    if (a.numbers != b.numbers || a.is_address || b.is_address || a.words.empty() || b.words.empty()) {
        return Likeness::different;
    }
    const Likeness likeness = compare_spellings(a, b);
    // Names that differ in their own script can be one in Latin letters.
    const bool is_blurred = (a.is_transliterated || b.is_transliterated) && likeness == Likeness::variant;
    return is_blurred ? Likeness::similar : likeness;
}

double match_typed(const Name& typed, const Name& name) {
    if (typed.words.empty() || name.words.empty()) {
        return 0;
    }
    if (typed.lemma == name.lemma) {
        return 1;
    }
    double sum = 0;
    for (const std::string& wanted : typed.words) {
        double best = 0;
        for (const std::string& word : name.words) {
            best = std::max(best, match_typed_word(wanted, word));
        }
        if (best == 0) {
            return compare_names(typed, name) == Likeness::different ? 0 : 0.3;
        }
        sum += best;
    }
    // Each word that was not asked for costs a little.
    return sum / (static_cast<double>(typed.words.size()) + (0.02 * static_cast<double>(name.words.size())));
}

std::string acronym_of(const Name& name) {
    std::string acronym;
    for (const std::string& word : name.words) {
        if (word != "of" && word != "for" && word != "the" && group_of(word) != Group::particle) {
            acronym += word[0];
        }
    }
    return acronym.size() >= 3 ? acronym : "";
}

}  // namespace recount
