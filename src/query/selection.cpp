#include "query/selection.hpp"

#include <algorithm>
#include <limits>
#include <unordered_set>

#include "base/text.hpp"
#include "store/claims.hpp"
#include "store/passages.hpp"

namespace recount {
namespace {

constexpr std::size_t default_count = 10;
constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

/// How many hits may be too long for the room that is left before the search for a shorter one ends.
constexpr int max_passed_over = 10;

/// The offset `count` characters after `at`, or the end.
std::size_t advance(std::string_view text, std::size_t at, std::size_t count) {
    for (; count > 0 && at < text.size(); --count) {
        (void)next_code_point(text, at);
    }
    return at;
}

/// At most `max_chars` characters with the most matches. It ends between words where it can.
Span best_slice(std::string_view text, std::span<const Span> matches, std::size_t max_chars) {
    const auto slice_from = [&](std::size_t start) {
        const std::size_t end = advance(text, start, max_chars);
        const std::size_t space = end < text.size() ? text.find_last_of(" \n", end) : end;
        return Span{.start = start, .end = space <= end && space > (start + end) / 2 ? space : end};
    };
    const auto matches_in = [&](Span slice) {
        return std::ranges::count_if(matches,
                                     [&](Span m) { return m.start >= slice.start && m.end <= slice.end; });
    };
    Span best = slice_from(0);
    for (const Span match : matches) {
        // The start of its sentence reads better than the word itself, so it is tried first.
        const std::size_t stop = text.substr(0, match.start).find_last_of(".!?\n");
        for (const std::size_t start : {text.find_first_not_of(" \n", stop + 1), match.start}) {
            if (const Span slice = slice_from(start); matches_in(slice) > matches_in(best)) {
                best = slice;
            }
        }
    }
    return best;
}

void cut(Passage& passage, const Query& query, std::size_t max_chars) {
    const Span slice = best_slice(passage.text, find_matches(query, passage.text), max_chars);
    passage.span = {.start = passage.span.start + slice.start, .end = passage.span.start + slice.end};
    passage.text = std::string(slice.of(passage.text));
}

std::optional<Hit> load_hit(Store& store, const Ranked& ranked) {
    if (ranked.occurrence.claim) {
        return Hit{.score = ranked.score,
                   .claim = ClaimReader(store).read(ranked.occurrence.claim),
                   .occurrence = ranked.occurrence.claim};
    }
    return load_passage(store, ranked.occurrence.key).transform([&](Passage passage) {
        return Hit{.passage = std::move(passage), .score = ranked.score};
    });
}

}  // namespace

std::size_t hit_limit(const SearchRequest& request) {
    return request.k.value_or(request.max_chars ? unlimited : default_count);
}

SearchAnswer select_hits(Store& store, const Query& query, const SearchRequest& request,
                         std::span<const Ranked> best_first) {
    SearchAnswer answer;
    std::size_t room = request.max_chars.value_or(unlimited);
    int passed_over = 0;
    std::unordered_set<std::string> texts;
    for (const Ranked& ranked : best_first) {
        std::optional<Hit> hit = load_hit(store, ranked);
        if (!hit || !texts.insert(hit->text()).second) {
            continue;
        }
        if (answer.hits.size() == hit_limit(request) || room == 0 || passed_over == max_passed_over) {
            answer.truncated = true;
            break;
        }
        const std::size_t size = count_code_points(hit->text());
        if (size > room) {
            answer.truncated = true;
            if (!answer.hits.empty() || hit->claim) {  // Half a claim would be another claim.
                ++passed_over;
                continue;
            }
            cut(hit->passage, query, room);
        }
        room -= std::min(size, room);
        hit->matches = find_matches(query, hit->text());
        answer.hits.push_back(std::move(*hit));
    }
    return answer;
}

}  // namespace recount
