#include "chunk/pack.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>

namespace recount {
namespace {

/// FNV-1a, mixed once more. Stored chunks depend on it, so it cannot be `std::hash`.
std::uint64_t fingerprint(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325U;
    for (const char c : text) {
        hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3U;
    }
    return (hash ^ (hash >> 32U)) * 0x9E3779B97F4A7C15U;
}

/// The pieces but the first, ordered by the strength of the boundary before each.
std::vector<std::size_t> weakest_first(std::string_view markdown, std::span<const Piece> pieces) {
    // Where a piece repeats, as in a form, those after it break the tie.
    constexpr std::size_t lookahead = 16;
    std::vector<std::uint64_t> prints(pieces.size() + lookahead);
    std::ranges::transform(pieces, prints.begin(),
                           [&](const Piece& piece) { return fingerprint(piece.span.of(markdown)); });
    std::vector<std::size_t> order(pieces.size() - 1);
    std::ranges::iota(order, std::size_t{1});
    std::ranges::stable_sort(order, [&](std::size_t left, std::size_t right) {
        if (pieces[left].depth != pieces[right].depth) {
            return pieces[left].depth > pieces[right].depth;
        }
        return std::ranges::lexicographical_compare(std::span(prints).subspan(left, lookahead),
                                                    std::span(prints).subspan(right, lookahead));
    });
    return order;
}

/// The weight of any range of pieces, with what lies between them.
class Scale {
public:
    Scale(std::string_view markdown, std::span<const Piece> pieces) : pieces_(pieces) {
        ends_.reserve(pieces.size());
        Span gap{.start = pieces.front().span.start};
        for (const Piece& piece : pieces) {
            gap.end = piece.span.start;
            ends_.push_back((ends_.empty() ? 0 : ends_.back()) + weigh(gap.of(markdown)) + piece.weight);
            gap.start = piece.span.end;
        }
    }

    [[nodiscard]] bool fits(std::size_t first, std::size_t last, std::size_t tokens) const {
        return ends_[last] - ends_[first] + pieces_[first].weight <= tokens * weight_per_token;
    }

private:
    std::span<const Piece> pieces_;
    std::vector<std::size_t> ends_;
};

}  // namespace

std::vector<std::span<const Piece>> pack(std::string_view markdown, std::span<const Piece> pieces,
                                         ChunkSize size) {
    if (pieces.empty()) {
        return {};
    }
    const Scale scale(markdown, pieces);
    if (scale.fits(0, pieces.size() - 1, size.max)) {
        return {pieces};
    }
    // For the piece at either end of a group, the piece at its other end.
    std::vector<std::size_t> other_end(pieces.size());
    std::ranges::iota(other_end, std::size_t{0});
    for (const std::size_t boundary : weakest_first(markdown, pieces)) {
        const std::size_t first = other_end[boundary - 1];
        const std::size_t last = other_end[boundary];
        const Turn* before = pieces[boundary - 1].turn;
        const Turn* after = pieces[boundary].turn;
        const bool parts_turns = before != nullptr && after != nullptr && before != after;
        if (scale.fits(first, last, parts_turns ? size.across_turns : size.target)) {
            other_end[first] = last;
            other_end[last] = first;
        }
    }
    std::vector<std::span<const Piece>> groups;
    for (std::size_t first = 0; first < pieces.size(); first = other_end[first] + 1) {
        groups.push_back(pieces.subspan(first, other_end[first] + 1 - first));
    }
    return groups;
}

}  // namespace recount
