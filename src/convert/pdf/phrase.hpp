#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace recount::pdf {

/// In points, with y growing downwards.
struct Box {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;

    [[nodiscard]] float width() const { return right - left; }
    [[nodiscard]] float height() const { return bottom - top; }
    [[nodiscard]] float centre() const { return (left + right) / 2; }
    [[nodiscard]] float middle() const { return (top + bottom) / 2; }
    [[nodiscard]] bool holds_centre_of(const Box& other) const;
    void include(const Box& other);
};

struct Word {
    Box box;
    float baseline = 0;
    float size = 0;
    std::uint16_t style = 0;  ///< The bits of `wire::Glyph::style`.
    bool has_space_after = false;
    bool is_mirrored = false;  ///< It lies on a right-to-left page, which is flipped for layout.
    std::uint32_t order = 0;   ///< Of drawing.
    std::string text;          ///< As it is seen from left to right, also in Arabic or Hebrew.
};

/// Words on one baseline, from left to right. At first a wide gap ends a phrase, so that none crosses from
/// one column or cell into the next. Once those are known, the phrases of a row are joined into a line.
struct Phrase {
    Box box;
    float baseline = 0;  ///< This and the size are those of most of its text.
    float size = 0;
    std::uint32_t order = 0;
    std::vector<Word> words;
    int table = -1;  ///< It has no words if it holds the place of this table of the page.

    /// `words` must not be empty.
    [[nodiscard]] static Phrase of(std::vector<Word> words);
    [[nodiscard]] bool is_table() const { return table >= 0; }
    /// The share of its text that has the style.
    [[nodiscard]] float share(std::uint16_t style) const;
    /// Long enough to be a line of running text.
    [[nodiscard]] bool is_prose() const;
};

/// Phrases at one height, from left to right.
struct Row {
    Box box;
    float baseline = 0;
    float size = 0;
    std::vector<Phrase> phrases;

    [[nodiscard]] bool is_table() const { return phrases.front().is_table(); }
};

/// From the top down. A table's place is a row of its own.
[[nodiscard]] std::vector<Row> rows_of(std::vector<Phrase> phrases);
[[nodiscard]] Phrase joined(Row row);

/// The middle value, or `fallback` if there are none.
[[nodiscard]] float median(std::vector<float> values, float fallback = 0);

}  // namespace recount::pdf
