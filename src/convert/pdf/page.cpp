#include "convert/pdf/page.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "convert/pdf/characters.hpp"
#include "convert/pdf/wording.hpp"
#include "convert/pdf/words.hpp"

namespace recount::pdf {
namespace {

/// Fewer glyphs than this in another direction are labels, and not a text with a layout of its own.
constexpr std::size_t layer_glyphs = 400;

/// Makes level what runs at an angle.
class Turn {
public:
    explicit Turn(int degrees)
        : cos_(std::cos(static_cast<float>(degrees) * std::numbers::pi_v<float> / 180)),
          sin_(std::sin(static_cast<float>(degrees) * std::numbers::pi_v<float> / 180)) {}

    [[nodiscard]] Box point(float x, float y) const {
        const float along = x * cos_ + y * sin_;
        const float down = y * cos_ - x * sin_;
        return {.left = along, .top = down, .right = along, .bottom = down};
    }

    [[nodiscard]] Box box(const Box& from) const {
        Box box = point(from.left, from.top);
        box.include(point(from.right, from.top));
        box.include(point(from.left, from.bottom));
        box.include(point(from.right, from.bottom));
        return box;
    }

private:
    float cos_;
    float sin_;
};

Box flipped(const Box& box) {
    return {.left = -box.right, .top = box.top, .right = -box.left, .bottom = box.bottom};
}

void flip(Phrase& phrase) {
    phrase.box = flipped(phrase.box);
    std::ranges::reverse(phrase.words);
    for (Word& word : phrase.words) {
        word.box = flipped(word.box);
        word.is_mirrored = true;
    }
}

bool reads_right_to_left(std::span<const wire::Glyph> glyphs) {
    std::ptrdiff_t lead = 0;
    for (const wire::Glyph& glyph : glyphs) {
        lead += is_right_to_left(glyph.character) ? 1 : -static_cast<int>(is_letter(glyph.character));
    }
    return lead > 0;
}

/// Browsers draw a list's bullets as shapes.
void add_bullet(std::vector<Phrase>& phrases, const Box& dot) {
    const auto item = std::ranges::find_if(phrases, [&](const Phrase& phrase) {
        const float gap = phrase.box.left - dot.right;
        return gap > 0 && gap < 1.5F * phrase.size && dot.top > phrase.box.top &&
               dot.bottom < phrase.baseline + 1 && dot.width() < phrase.size / 2;
    });
    if (item != phrases.end()) {
        Word bullet = item->words.front();
        bullet.text = "•";
        bullet.box.left = item->box.left = dot.left;
        bullet.box.right = dot.right;
        item->words.insert(item->words.begin(), std::move(bullet));
    }
}

/// OCR fits a size to each word or line, so small differences mean nothing.
void even_out_sizes(std::vector<wire::Glyph>& glyphs) {
    std::vector<float> sizes;
    for (const wire::Glyph& glyph : glyphs) {
        if ((glyph.style & wire::recognised) != 0) {
            sizes.push_back(glyph.size);
        }
    }
    const float usual = median(std::move(sizes));
    for (wire::Glyph& glyph : glyphs) {
        if ((glyph.style & wire::recognised) != 0 &&
            (glyph.size < 1.4F * usual || !is_letter(glyph.character))) {
            glyph.size = usual;
        }
    }
}

Layer layer_of(std::vector<wire::Glyph> glyphs, int degrees, const DrawnPage& drawn) {
    const Turn turn(degrees);
    for (wire::Glyph& glyph : glyphs) {
        const Box start = turn.point(glyph.x, glyph.y);
        glyph.x = start.left;
        glyph.y = start.top;
    }
    const bool is_flipped = reads_right_to_left(glyphs);
    const auto place = [&](const Box& box) { return is_flipped ? flipped(turn.box(box)) : turn.box(box); };
    Layer layer{.degrees = degrees,
                .bounds = place({.right = drawn.head.width, .bottom = drawn.head.height}),
                .phrases = phrases_of(glyphs)};
    if (is_flipped) {
        std::ranges::for_each(layer.phrases, flip);
    }
    std::vector<wire::Shape> shapes = degrees % 90 == 0 ? drawn.shapes : std::vector<wire::Shape>();
    constexpr int max_bullets = 100;  // More are the points of a chart.
    const bool has_bullets = std::ranges::count(shapes, wire::Ink::dot, &wire::Shape::ink) <= max_bullets;
    for (wire::Shape& shape : shapes) {
        const Box box =
            place({.left = shape.left, .top = shape.top, .right = shape.right, .bottom = shape.bottom});
        shape = {box.left, box.top, box.right, box.bottom, shape.ink, shape.grey};
        if (has_bullets && shape.ink == wire::Ink::dot) {
            add_bullet(layer.phrases, box);
        }
    }
    layer.ruling = ruling_of(shapes);
    return layer;
}

/// A label is given the height of one line at its foot. A slanted one belongs near its start.
void add_labels(Page& page, const std::vector<Phrase>& phrases, int degrees) {
    const Turn back(page.main.degrees - degrees);
    const Box& bounds = page.main.bounds;
    const bool is_flipped = !page.main.phrases.empty() && page.main.phrases.front().words.front().is_mirrored;
    for (const Phrase& phrase : phrases) {
        Box box = phrase.box;
        float lean = 0;
        if ((page.main.degrees - degrees) % 90 != 0) {
            box.right = box.left + phrase.size;
            lean = phrase.box.width() / 4;
        }
        box = is_flipped ? flipped(back.box(box)) : back.box(box);
        box.left += lean;
        box.right += lean;
        const float margin = 0.07F * bounds.width();
        if (box.right < bounds.left + margin || box.left > bounds.right - margin) {
            page.stamps.push_back(text_of(phrase));
            continue;
        }
        box.top = box.bottom - phrase.size;
        page.labels.push_back(Phrase::of({{.box = box,
                                           .baseline = box.bottom - 0.2F * phrase.size,
                                           .size = phrase.size,
                                           .order = phrase.order,
                                           .text = text_of(phrase)}}));
    }
}

/// A scan's lines are never quite level.
int direction_of(const wire::Glyph& glyph) {
    const int square = (glyph.degrees + 45) / 90 * 90;
    return std::abs(square - glyph.degrees) <= 5 ? square % 360 : glyph.degrees;
}

bool needs_ocr(const DrawnPage& drawn) {
    const auto readable = std::ranges::count_if(drawn.glyphs, is_readable);
    const auto unreadable =
        std::ssize(drawn.glyphs) - readable - std::ranges::count(drawn.glyphs, U' ', &wire::Glyph::character);
    // Letters may be drawn as outlines, too.
    const auto outlines = std::ranges::count(drawn.shapes, wire::Ink::drawing, &wire::Shape::ink);
    return unreadable > readable || (readable == 0 && (drawn.head.pictured > 0 || outlines > 0)) ||
           (drawn.head.pictured > 0.8F && readable < 60);
}

}  // namespace

Page page_of(DrawnPage drawn, int number) {
    Page page{.number = number, .needs_ocr = needs_ocr(drawn), .is_damaged = drawn.head.damaged != 0};
    even_out_sizes(drawn.glyphs);
    std::map<int, std::vector<wire::Glyph>> directions;
    for (const wire::Glyph& glyph : drawn.glyphs) {
        directions[direction_of(glyph)].push_back(glyph);
    }
    if (directions.empty()) {
        return page;
    }
    const auto main =
        std::ranges::max_element(directions, {}, [](const auto& entry) { return entry.second.size(); });
    page.main = layer_of(std::move(main->second), main->first, drawn);
    directions.erase(main);
    for (auto& [degrees, glyphs] : directions) {
        if (glyphs.size() >= layer_glyphs) {
            page.others.push_back(layer_of(std::move(glyphs), degrees, drawn));
        } else {
            add_labels(page, layer_of(std::move(glyphs), degrees, {.head = drawn.head}).phrases, degrees);
        }
    }
    return page;
}

}  // namespace recount::pdf
