#include "claims/gates.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "claims/date_gate.hpp"
#include "claims/words.hpp"

namespace recount {
namespace {

using gates::Word;
using gates::words_of;

/// Forms of one word mostly agree this far: "moves", "moved".
constexpr std::size_t stem_bytes = 4;
constexpr std::ptrdiff_t negation_reach = 3;  ///< In words.
constexpr std::size_t longest_claim = 2000;

/// The number that the word is or spells; else empty.
std::string_view number_of(const Word& word) {
    const std::string_view group = word.is_number ? std::string_view(word.key) : gates::group_of(word.key);
    return !group.empty() && is_digit(group.front()) ? group : "";
}

class Vocabulary {
public:
    void add(const std::vector<Word>& words) {
        std::string_view before;
        for (const Word& word : words) {
            const std::string_view number = number_of(word);
            keys_.insert(word.key);
            keys_.emplace(number);
            if (!word.is_number && number.size() == 1 && before.size() == 2 && before.back() == '0') {
                keys_.insert(std::string{before.front(), number.front()});  // "Twenty-five"
            }
            before = word.is_number ? "" : number;
            has_negation_ = has_negation_ || gates::group_of(word.key) == "negation";
        }
    }

    [[nodiscard]] bool has(std::string_view key) const { return keys_.contains(key); }
    [[nodiscard]] bool has_form_of(std::string_view key) const {
        return has_start(key.substr(0, stem_bytes));
    }

    /// As it stands, as a plural or genitive in "s", or, in Cyrillic or Greek, with another ending. Any more
    /// latitude in Latin letters would pass Maria for Mario.
    [[nodiscard]] bool has_name(const std::string& key) const {
        const std::string_view whole = key;
        const auto lead = static_cast<unsigned char>(key.front());
        const bool inflects = lead >= 0xCE && lead <= 0xD3 && key.size() >= 8;  // Four letters of two bytes.
        return has(key) || has(key + "s") || (key.ends_with('s') && has(whole.substr(0, key.size() - 1))) ||
               (inflects && has_start(whole.substr(0, key.size() - 2)));
    }

    [[nodiscard]] bool has_negation() const { return has_negation_; }

private:
    [[nodiscard]] bool has_start(std::string_view stem) const {
        const auto next = keys_.lower_bound(stem);
        return next != keys_.end() && next->starts_with(stem);
    }

    std::set<std::string, std::less<>> keys_;
    bool has_negation_ = false;
};

/// A plain word has a capital where it starts a sentence. Elsewhere it is a name, as "US" is.
bool is_name(const Word& word, std::string_view text) {
    if (!word.has_capital) {
        return false;
    }
    const std::string_view before = trim(text.substr(0, word.span.start));
    const bool starts = before.empty() || !is_ascii_letter(before.back());
    return !starts || gates::group_of(word.key).empty() || word.key == "may" || word.key == "will";
}

/// Why a word of the claim is not grounded; empty if all are.
std::string check_words(std::string_view text, const std::vector<Word>& words, const Vocabulary& evidence) {
    std::size_t carrying = 0;
    std::size_t foreign = 0;
    for (const Word& word : words) {
        const std::string_view number = number_of(word);
        const bool is_plain = !gates::group_of(word.key).empty();
        if (!number.empty() && !evidence.has(number) && word.key != "one") {
            return "a number that the source lacks: " + std::string(word.span.of(text));
        }
        if (is_name(word, text) && !evidence.has_name(word.key)) {
            return "a name that the source lacks: " + std::string(word.span.of(text));
        }
        if (!is_plain && !word.is_number) {
            ++carrying;
            foreign += evidence.has_form_of(word.key) ? 0 : 1;
        }
    }
    // Irregular verbs change their stems, so a few foreign words prove nothing.
    return foreign >= 3 && foreign * 2 > carrying ? "mostly words that the source lacks" : "";
}

/// Whether the origin denies something that the claim states.
bool loses_negation(std::string_view text, const Vocabulary& claim) {
    const std::vector<Word> origin = words_of(text);
    const auto carries = [](const Word& word) { return gates::group_of(word.key).empty(); };
    for (auto word = origin.begin(); word != origin.end() && !claim.has_negation(); ++word) {
        if (gates::group_of(word->key) != "negation") {
            continue;
        }
        const auto last = word + std::min(negation_reach + 1, origin.end() - word);
        const auto denied = std::find_if(word, last, carries);
        // The "No" of "No, I sold them" denies what somebody else said.
        if (denied != last && claim.has_form_of(denied->key) &&
            text.find_first_of(",.!?;:|", word->span.end) > denied->span.start) {
            return true;
        }
    }
    return false;
}

/// The spans that a proposal cites, the origin first; nothing if one lies outside the utterances.
std::optional<std::vector<gates::Cited>> cited_by(const Proposal& proposal,
                                                  std::span<const Excerpt> excerpts) {
    std::vector<Support> citations{{.span = proposal.origin}};
    citations.append_range(proposal.support);
    std::vector<gates::Cited> cited;
    for (const Support& citation : citations) {
        const Excerpt* excerpt = citation.excerpts_back < excerpts.size()
                                     ? &excerpts[excerpts.size() - 1 - citation.excerpts_back]
                                     : nullptr;
        const Utterance* utterance = excerpt != nullptr ? utterance_of(*excerpt, citation.span) : nullptr;
        if (utterance == nullptr) {
            return std::nullopt;
        }
        cited.push_back({.text = citation.span.of(excerpt->text), .utterance = utterance});
    }
    return cited;
}

/// The header is all that stands around the words: title, sections, date and who speaks.
Vocabulary header_of(const Excerpt& excerpt) {
    Vocabulary header;
    header.add(words_of(excerpt.header));
    for (const Utterance& utterance : excerpt.utterances) {
        header.add(words_of(utterance.speaker));
    }
    return header;
}

/// Whether the speaker says "I" or "my", and the claim is of another speaker alone, whom no cited word names.
bool swaps_speaker(const Vocabulary& claim, std::span<const gates::Cited> cited, const Excerpt& excerpt) {
    const auto is_named = [](const Utterance& utterance, const Vocabulary& in) {
        return std::ranges::any_of(words_of(utterance.speaker), [&](const Word& word) {
            return gates::group_of(word.key).empty() && in.has(word.key);
        });
    };
    const std::vector<Word> origin = words_of(cited.front().text);
    const auto has = [&](std::string_view group) {
        return std::ranges::any_of(origin,
                                   [&](const Word& word) { return gates::group_of(word.key) == group; });
    };
    if (is_named(*cited.front().utterance, claim) || !has("speaker") || has("listener")) {
        return false;
    }
    Vocabulary said;
    for (const gates::Cited& one : cited) {
        said.add(words_of(one.text));
    }
    return std::ranges::any_of(excerpt.utterances, [&](const Utterance& other) {
        return is_named(other, claim) && !is_named(other, said);
    });
}

std::string refusal_of(Proposal& proposal, std::span<const Excerpt> excerpts, Vocabulary evidence) {
    const std::string& text = proposal.claim.text;
    const auto cited = cited_by(proposal, excerpts);
    if (!cited) {
        return "a quote that is not one speaker's words";
    }
    std::vector<Word> words = words_of(text);
    if (words.empty() || text.size() > longest_claim) {
        return words.empty() ? "an empty claim" : "too long for one claim";
    }
    for (const gates::Cited& one : *cited) {
        evidence.add(words_of(one.text));
        evidence.add(words_of(one.utterance->speaker));
    }
    const gates::DateVerdict dates = gates::check_dates(proposal.claim, *cited, excerpts.back().header);
    if (!dates.refusal.empty()) {
        return dates.refusal;
    }
    std::erase_if(words, [&](const Word& word) {
        return std::ranges::any_of(dates.written, [&](Span date) { return overlaps(date, word.span); });
    });
    if (std::string refusal = check_words(text, words, evidence); !refusal.empty()) {
        return refusal;
    }
    Vocabulary claim;
    claim.add(words);
    if (swaps_speaker(claim, *cited, excerpts.back())) {
        return "one speaker's words, given to another";
    }
    if (claim.has_negation() && !evidence.has_negation()) {
        return "a negation that the source lacks";
    }
    return loses_negation(cited->front().text, claim) ? "it states what the source denies" : "";
}

}  // namespace

bool overlaps(Span left, Span right) {
    return left.start < right.end && right.start < left.end;
}

const Utterance* utterance_of(const Excerpt& excerpt, Span span) {
    const auto holder = std::ranges::find_if(excerpt.utterances, [&](const Utterance& utterance) {
        return utterance.span.start <= span.start && span.start < span.end && span.end <= utterance.span.end;
    });
    return holder == excerpt.utterances.end() ? nullptr : &*holder;
}

std::optional<Span> find_quote(const Excerpt& excerpt, std::string_view quote,
                               std::span<const Span> preferred) {
    const std::vector<Word> wanted = words_of(quote);
    const std::vector<Word> words = words_of(excerpt.text);
    std::optional<Span> first;
    for (std::span<const Word> rest = words; !wanted.empty();) {
        const auto found = std::ranges::search(rest, wanted, {}, &Word::key, &Word::key);
        if (found.empty()) {
            break;
        }
        rest = {found.begin() + 1, rest.end()};
        Span span{.start = found.front().span.start, .end = found.back().span.end};
        const Utterance* utterance = utterance_of(excerpt, span);
        if (utterance == nullptr) {
            continue;
        }
        span.end = std::min(excerpt.text.find_first_not_of(".!?%", span.end), utterance->span.end);
        if (std::ranges::any_of(preferred, [&](Span one) { return overlaps(one, span); })) {
            return span;
        }
        first = first.value_or(span);
    }
    return first;
}

void pass_gates(Extraction& extraction, std::span<const Excerpt> excerpts) {
    const Vocabulary header = extraction.claims.empty() ? Vocabulary() : header_of(excerpts.back());
    std::vector<Proposal> kept;
    for (Proposal& proposal : extraction.claims) {
        const auto is_same = [&](const Proposal& earlier) {
            return earlier.origin == proposal.origin && earlier.claim.text == proposal.claim.text;
        };
        std::string refusal =
            std::ranges::any_of(kept, is_same) ? "a repeat" : refusal_of(proposal, excerpts, header);
        if (refusal.empty()) {
            kept.push_back(std::move(proposal));
        } else {
            extraction.drops.push_back({.span = proposal.origin,
                                        .reason = std::move(refusal),
                                        .text = std::move(proposal.claim.text)});
        }
    }
    extraction.claims = std::move(kept);
    std::ranges::stable_sort(extraction.claims, {},
                             [](const Proposal& proposal) { return proposal.origin.start; });
    std::ranges::stable_sort(extraction.drops, {}, [](const Drop& drop) { return drop.span.start; });
}

}  // namespace recount
