#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "convert/pdf/characters.hpp"
#include "convert/pdf/words.hpp"

namespace recount::pdf {
namespace {

bool is_blank(char32_t c) {
    return c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == 0xA0 || (c >= 0x2000 && c <= 0x200A) ||
           c == 0x202F || c == 0x3000;
}

bool is_private(char32_t character) {
    return character >= 0xE000 && character <= 0xF8FF;
}

/// The combining form of an accent that is drawn as a glyph of its own, as TeX does; else zero.
char32_t combining_form(char32_t character) {
    constexpr std::u32string_view accents = U"`´ˆ˜¯˘˙¨˚˝ˇ¸˛";
    constexpr std::u32string_view combining =
        U"\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030A\u030B\u030C\u0327\u0328";
    const std::size_t index =
        character < '`' || (character > '`' && character < 0xA8) ? accents.size() : accents.find(character);
    return index < accents.size() ? combining[index] : 0;
}

bool overlap(const wire::Glyph& accent, const wire::Glyph& letter) {
    const float centre = accent.x + accent.advance / 2;
    return is_letter(letter.character) && centre > letter.x && centre < letter.x + letter.advance &&
           std::abs(accent.y - letter.y) < letter.size / 2;
}

class Cutter {
public:
    void add(const wire::Glyph& glyph, std::string_view text) {
        if (!continues(glyph)) {
            pieces_.push_back({.box = {.left = glyph.x,
                                       .top = glyph.y - 0.75F * glyph.size,
                                       .right = glyph.x,
                                       .bottom = glyph.y + 0.2F * glyph.size},
                               .baseline = glyph.y,
                               .size = glyph.size,
                               .style = glyph.style,
                               .order = static_cast<std::uint32_t>(pieces_.size())});
        } else if (glyph.character == last_.character && glyph.advance > 0.2F * glyph.size &&
                   glyph.x - last_.x < 0.3F * glyph.advance) {
            return;  // Printed twice, to look bold.
        }
        Word& piece = pieces_.back();
        piece.text += text;
        piece.box.right = std::max(piece.box.right, glyph.x + glyph.advance);
        last_ = glyph;
    }

    void add_space(const wire::Glyph& space) {
        // Tables are often padded with spaces that lie anywhere.
        if (!pieces_.empty() && std::abs(space.x - pieces_.back().box.right) < 0.3F * space.size) {
            pieces_.back().has_space_after = true;
        }
    }

    void add_mark(char32_t mark) {
        if (!pieces_.empty()) {
            append_code_point(pieces_.back().text, mark);
        }
    }

    std::vector<Word> take() { return std::move(pieces_); }

private:
    [[nodiscard]] bool continues(const wire::Glyph& glyph) const {
        if (pieces_.empty()) {
            return false;
        }
        const Word& piece = pieces_.back();
        return !piece.has_space_after && piece.style == glyph.style &&
               std::abs(glyph.size - piece.size) < 0.1F * piece.size &&
               std::abs(glyph.y - piece.baseline) < 0.15F * piece.size &&
               glyph.x > last_.x - 0.05F * piece.size && glyph.x - piece.box.right < 0.1F * piece.size;
    }

    std::vector<Word> pieces_;
    wire::Glyph last_;
};

/// The characters of one glyph, in the order in which they are seen.
void spell(std::span<const wire::Glyph> glyph, std::string& text) {
    text.clear();
    const bool is_backwards = is_right_to_left(glyph.front().character);
    for (std::size_t i = 0; i < glyph.size(); ++i) {
        const wire::Glyph& part = glyph[is_backwards ? glyph.size() - 1 - i : i];
        if (is_blank(part.character)) {
            text += text.empty() ? "" : " ";
        } else if (is_readable(part)) {
            append_code_point(text, part.character == 0x2010 ? U'-' : part.character);
        } else if (is_private(part.character) && part.character >= 0xF000 && part.character <= 0xF0FF) {
            // Where Word puts the characters of symbol fonts. Most in running text are bullets.
            text += part.character == 0xF020 ? "" : "•";
        }
    }
}

}  // namespace

bool is_readable(const wire::Glyph& glyph) {
    const char32_t c = glyph.character;
    const bool is_invisible = (c >= 0x202A && c <= 0x202E) || c == 0x200B || c == 0xFEFF;
    const bool is_invalid = (c >= 0xD800 && c <= 0xDFFF) || (c >= 0xFFFD && c <= 0xFFFF) || c > 0x10FFFF;
    return c > ' ' && (c < 0x7F || (c > 0xA0 && !is_private(c) && !is_invisible && !is_invalid));
}

std::vector<Word> pieces_of(std::span<const wire::Glyph> glyphs) {
    Cutter cutter;
    std::string text;
    char32_t waiting_accent = 0;
    for (std::size_t start = 0, end = 1; start < glyphs.size(); start = end++) {
        while (end < glyphs.size() && (glyphs[end].style & wire::same_glyph) != 0) {
            ++end;
        }
        const wire::Glyph& glyph = glyphs[start];
        const char32_t accent = combining_form(glyph.character);
        if (accent != 0 && end < glyphs.size() && overlap(glyph, glyphs[end])) {
            waiting_accent = accent;
            continue;
        }
        if (accent != 0 && start > 0 && overlap(glyph, glyphs[start - 1])) {
            cutter.add_mark(accent);
            continue;
        }
        spell(glyphs.subspan(start, end - start), text);
        if (waiting_accent != 0) {
            text = text == "ı" ? "i" : text;
            append_code_point(text, std::exchange(waiting_accent, 0));
        }
        if (!text.empty()) {
            cutter.add(glyph, text);
        } else if (is_blank(glyph.character)) {
            cutter.add_space(glyph);
        }
    }
    return cutter.take();
}

}  // namespace recount::pdf
