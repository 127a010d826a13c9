#pragma once

#include <cstdint>

/// What Recount and its PDF worker say to each other. Both come from one build, so records go as they lie in
/// memory. Recount puts a PDF in the shared file and sends one byte. The worker answers with frames:
/// `refusal` alone, or `facts`, any `bookmark`s, a `page` for each page, and `end`.
namespace recount::pdf::wire {

enum class Kind : std::uint32_t { refusal, facts, bookmark, page, end };

/// `size` bytes follow. Those of `facts` are the title, author and creation date, each ended by a NUL.
struct Frame {
    Kind kind = Kind::end;
    std::uint32_t size = 0;
};

enum class Refusal : std::uint32_t { damaged, encrypted };

/// An entry of the outline. Its title follows.
struct Bookmark {
    std::uint32_t page = 0;
    std::uint32_t depth = 0;
};

struct End {
    std::uint32_t repaired = 0;
};

/// Its glyphs follow, in the order of drawing, and then its shapes. Lengths are in points from the top left.
struct Page {
    float width = 0;
    float height = 0;
    float pictured = 0;  ///< The share that pictures cover. Measured only where there is little text.
    std::uint32_t damaged = 0;
    std::uint32_t glyphs = 0;
    std::uint32_t shapes = 0;
};

inline constexpr std::uint32_t max_glyphs = 1'000'000;
inline constexpr std::uint32_t max_shapes = 20'000;

inline constexpr std::uint16_t bold = 1;
inline constexpr std::uint16_t italic = 2;
inline constexpr std::uint16_t monospace = 4;
/// A further character of the glyph before, such as the second of a ligature.
inline constexpr std::uint16_t same_glyph = 8;
/// Invisible, as the text is that OCR lays over a scan.
inline constexpr std::uint16_t recognised = 16;

struct Glyph {
    float x = 0;  ///< Where it starts on its baseline.
    float y = 0;
    float advance = 0;
    float size = 0;
    char32_t character = 0;     ///< Zero where the font does not say.
    std::uint16_t degrees = 0;  ///< Clockwise from level.
    std::uint16_t style = 0;
};

enum class Ink : std::uint32_t { line, area, dot, drawing };

struct Shape {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;
    Ink ink = Ink::line;
    float grey = 0;  ///< Of an area: 0 is black and 1 is white.
};

}  // namespace recount::pdf::wire
