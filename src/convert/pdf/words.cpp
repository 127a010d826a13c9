#include "convert/pdf/words.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "convert/pdf/characters.hpp"

namespace recount::pdf {
namespace {

// Gaps, as shares of the font size.
constexpr float word_gap = 0.13F;
constexpr float phrase_gap = 0.8F;
/// Text that was drawn at different times is more likely to be in different columns.
constexpr float stranger_gap = 0.55F;

float gap_between(const Box& a, const Box& b) {
    return std::max(b.left - a.right, a.left - b.right);
}

bool follows(const Word& last, const Word& next) {
    const float size = std::max(last.size, next.size);
    return std::abs(next.baseline - last.baseline) < 0.6F * size &&
           size < 2.5F * std::min(last.size, next.size) &&
           gap_between(last.box, next.box) < phrase_gap * size;
}

/// A large first letter that stands beside the first lines of its paragraph.
bool is_initial(const Word& letter, const Word& next) {
    return letter.size > 1.9F * next.size && next.baseline < letter.baseline - next.size / 2 &&
           next.baseline > letter.box.top && std::abs(next.box.left - letter.box.right) < next.size &&
           count_code_points(letter.text) == 1 && count_letters(letter.text) == 1;
}

/// Pieces that were drawn one after another, side by side.
std::vector<Phrase> chains_of(std::vector<Word> pieces) {
    std::vector<Phrase> chains;
    std::vector<Word> chain;
    for (Word& piece : pieces) {
        if (chain.size() == 1 && is_initial(chain.front(), piece)) {
            piece.text.insert(0, chain.front().text);
            piece.box.left = chain.front().box.left;
            chain.clear();
        } else if (!chain.empty() && !follows(chain.back(), piece)) {
            chains.push_back(Phrase::of(std::exchange(chain, {})));
        }
        chain.push_back(std::move(piece));
    }
    if (!chain.empty()) {
        chains.push_back(Phrase::of(std::move(chain)));
    }
    return chains;
}

/// Only digits, since "10²" must not become "102", and Unicode lacks many raised letters.
void raise(Word& piece) {
    static constexpr std::array<std::string_view, 10> raised{"⁰", "¹", "²", "³", "⁴",
                                                             "⁵", "⁶", "⁷", "⁸", "⁹"};
    std::string text;
    for (const char c : piece.text) {
        text += is_digit(c) ? raised[c - '0'] : std::string_view(&c, 1);
    }
    piece.text = std::move(text);
}

/// How wide a gap may be within a word: more in a "S P A C E D" title.
float widest_letter_gap(std::span<const Word> pieces, float size) {
    std::vector<float> gaps;
    for (std::size_t i = 1; i < pieces.size(); ++i) {
        const Word& last = pieces[i - 1];
        if (last.text.size() == 1 && pieces[i].text.size() == 1 && !last.has_space_after &&
            is_ascii_letter(last.text[0]) && (last.style & (wire::italic | wire::monospace)) == 0) {
            gaps.push_back(pieces[i].box.left - last.box.right);
        }
    }
    const bool is_spaced = gaps.size() >= 4 && 2 * gaps.size() > pieces.size();
    return (is_spaced ? std::max(median(gaps), 0.0F) : 0) + word_gap * size;
}

bool is_same_word(const Word& word, const Word& piece, float letter_gap) {
    const float gap = piece.box.left - word.box.right;
    if (word.has_space_after && gap > 0.03F * piece.size) {
        return false;
    }
    if (word.has_space_after && word.text.size() > 1 && gap < -0.03F * piece.size) {
        return false;  // The words of an OCR layer may overlap.
    }
    if (word.text == "•") {
        return false;
    }
    return gap < letter_gap || (gap < piece.size / 2 && is_unspaced(first_character(piece.text)) &&
                                is_unspaced(last_character(word.text)));
}

Phrase fuse(std::vector<Word> pieces) {
    const auto left_of = [](const Word& piece) { return piece.box.left; };
    if (!std::ranges::is_sorted(pieces, {}, left_of)) {
        std::ranges::stable_sort(pieces, {}, left_of);
    }
    const auto copies = std::ranges::unique(pieces, [](const Word& a, const Word& b) {
        return b.box.left - a.box.left < std::min(0.2F * a.size, a.box.width() / 2) &&
               std::abs(a.baseline - b.baseline) < 0.2F * a.size && a.text == b.text;
    });
    pieces.erase(copies.begin(), copies.end());
    Phrase phrase = Phrase::of(std::move(pieces));
    // Program listings spread their letters over a grid, in which a space is much wider than a gap.
    const float letter_gap = phrase.share(wire::monospace) > 0.9F
                                 ? 0.3F * phrase.size
                                 : widest_letter_gap(phrase.words, phrase.size);
    std::vector<Word> words;
    words.reserve(phrase.words.size());
    for (Word& piece : phrase.words) {
        if (piece.size < 0.85F * phrase.size && piece.baseline < phrase.baseline - 0.2F * phrase.size) {
            raise(piece);
        }
        if (words.empty() || !is_same_word(words.back(), piece, letter_gap)) {
            words.push_back(std::move(piece));
            continue;
        }
        Word& word = words.back();
        word.style = piece.box.width() > word.box.width() ? piece.style : word.style;
        if (piece.size > word.size) {
            word.size = piece.size;
            word.baseline = piece.baseline;
        }
        word.box.include(piece.box);
        word.has_space_after = piece.has_space_after;
        word.text += piece.text;
    }
    return Phrase::of(std::move(words));
}

}  // namespace

std::vector<Phrase> phrases_of(std::span<const wire::Glyph> glyphs) {
    std::vector<Phrase> phrases;
    for (Row& row : rows_of(chains_of(pieces_of(glyphs)))) {
        std::vector<Word> pieces;
        Phrase last;
        for (Phrase& chain : row.phrases) {
            const float size = std::min(last.size, chain.size);
            const float gap = chain.box.left - last.box.right;
            const bool is_level = std::abs(chain.baseline - last.baseline) < 0.2F * size;
            // One text laid over another stays apart, unless it is the same text again.
            const bool is_overlay =
                chain.is_prose() && gap < -2 * size && chain.box.left - last.box.left > size;
            if (!pieces.empty() && (is_overlay || gap > (is_level ? stranger_gap : word_gap) * size)) {
                phrases.push_back(fuse(std::exchange(pieces, {})));
            }
            std::vector<Word> words = std::move(chain.words);
            if (pieces.empty() || chain.box.right > last.box.right) {
                last = std::move(chain);
            }
            std::ranges::move(words, std::back_inserter(pieces));
        }
        phrases.push_back(fuse(std::move(pieces)));
    }
    return phrases;
}

}  // namespace recount::pdf
