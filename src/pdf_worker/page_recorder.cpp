#include "pdf_worker/page_recorder.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <GfxFont.h>
#include <GfxState.h>
#include <UTF.h>

namespace recount::pdf {
namespace {

/// How far from level or upright, in points, a straight line may run.
constexpr float slack = 0.8F;

struct Point {
    double x = 0;
    double y = 0;
};

Point point_of(const GfxState& state, const GfxSubpath& path, int index) {
    Point point;
    state.transform(path.getX(index), path.getY(index), &point.x, &point.y);
    return point;
}

wire::Shape between(Point a, Point b) {
    return {.left = static_cast<float>(std::min(a.x, b.x)),
            .top = static_cast<float>(std::min(a.y, b.y)),
            .right = static_cast<float>(std::max(a.x, b.x)),
            .bottom = static_cast<float>(std::max(a.y, b.y))};
}

float thickness(const wire::Shape& shape) {
    return std::min(shape.right - shape.left, shape.bottom - shape.top);
}

float length(const wire::Shape& shape) {
    return std::max(shape.right - shape.left, shape.bottom - shape.top);
}

/// The bounds of a filled path, and what it looks like.
wire::Shape filled_shape(const GfxState& state, const GfxSubpath& path) {
    Point last = point_of(state, path, 0);
    Point least = last;
    Point most = last;
    bool is_square = true;
    for (int i = 1; i < path.getNumPoints(); ++i) {
        const Point point = point_of(state, path, i);
        is_square = is_square && !path.getCurve(i) && thickness(between(last, point)) < slack;
        least = {.x = std::min(least.x, point.x), .y = std::min(least.y, point.y)};
        most = {.x = std::max(most.x, point.x), .y = std::max(most.y, point.y)};
        last = point;
    }
    wire::Shape shape = between(least, most);
    if (length(shape) < 7 && thickness(shape) > std::max(2.0F, 0.85F * length(shape))) {
        shape.ink = wire::Ink::dot;
    } else if (thickness(shape) > 3.1F) {
        shape.ink = is_square ? wire::Ink::area : wire::Ink::drawing;
    }
    return shape;
}

}  // namespace

void PageRecorder::startPage(int /*number*/, GfxState* state, XRef* xref) {
    objects_ = xref;
    if (state != nullptr) {
        head.width = static_cast<float>(state->getPageWidth());
        head.height = static_cast<float>(state->getPageHeight());
    }
}

void PageRecorder::beginString(GfxState* state, const std::string& /*bytes*/) {
    const auto [known, is_new] = fonts_.try_emplace(state->getFont());
    if (is_new && known->first && objects_ != nullptr) {
        known->second = traits_of(*known->first, *objects_);
    }
    font_ = known->second;
    Point along;
    const double size = state->getFontSize();
    state->textTransformDelta(font_.is_vertical ? 0 : size, font_.is_vertical ? -size : 0, &along.x,
                              &along.y);
    state->transformDelta(along.x, along.y, &along.x, &along.y);
    const long degrees = std::lround(std::atan2(along.y, along.x) * 180 / std::numbers::pi);
    constexpr int filled_and_stroked = 2;
    constexpr int invisible = 3;
    pen_ = {.size = static_cast<float>(std::abs(state->getTransformedFontSize()) * font_.scale),
            .degrees = static_cast<std::uint16_t>((degrees + 360) % 360),
            .style = font_.style};
    if (state->getRender() == filled_and_stroked) {
        pen_.style |= wire::bold;
    } else if (state->getRender() == invisible) {
        pen_.style = wire::recognised;  // The font of an OCR layer says nothing of the print.
    }
}

/// Text that runs out of its clip, as in a narrow spreadsheet cell, is kept. A cropped figure's text is not.
bool PageRecorder::is_visible(const GfxState& state, const wire::Glyph& glyph) const {
    Point least;
    Point most;
    state.getClipBBox(&least.x, &least.y, &most.x, &most.y);
    const bool is_inside = glyph.x > least.x - glyph.size && glyph.x < most.x + glyph.size &&
                           glyph.y > least.y - glyph.size && glyph.y < most.y + glyph.size;
    return is_inside || (!glyphs.empty() && glyphs.back().y == glyph.y &&
                         std::abs(glyph.x - glyphs.back().x) < 2 * glyph.size);
}

// NOLINTNEXTLINE(readability-function-size): Poppler sets the parameters.
void PageRecorder::drawChar(GfxState* state, double x, double y, double dx, double dy, double /*origin_x*/,
                            double /*origin_y*/, CharCode code, int /*byte_count*/, const Unicode* text,
                            int length) {
    // Character spacing is part of the advance, but pages use it for the gaps between words and columns too.
    Point spacing;
    state->textTransformDelta(state->getCharSpace() * state->getHorizScaling(), 0, &spacing.x, &spacing.y);
    Point start;
    Point advance;
    state->transform(x, y, &start.x, &start.y);
    state->transformDelta(dx - spacing.x, dy - spacing.y, &advance.x, &advance.y);
    wire::Glyph glyph = pen_;
    glyph.x = static_cast<float>(start.x);
    glyph.y = static_cast<float>(start.y);
    glyph.advance = static_cast<float>(std::sqrt(advance.x * advance.x + advance.y * advance.y));
    if (!is_visible(*state, glyph)) {
        return;
    }
    if (actual_text_) {
        actual_place_ = actual_place_.value_or(glyph);
        const float reach = std::hypot(glyph.x - actual_place_->x, glyph.y - actual_place_->y);
        actual_place_->advance = std::max(actual_place_->advance, reach + glyph.advance);
        return;
    }
    static constexpr std::array<Unicode, 1> unknown{0};
    const auto stated =
        text == nullptr || length == 0 ? std::span<const Unicode>(unknown) : std::span(text, length);
    const std::vector<Unicode> mended = true_characters(*state->getFont(), font_, code, stated);
    add_glyph(glyph, mended.empty() ? stated : mended);
}

void PageRecorder::add_glyph(wire::Glyph glyph, std::span<const Unicode> text) {
    for (const Unicode character : text) {
        if (glyphs.size() == wire::max_glyphs) {
            head.damaged = 1;
            return;
        }
        glyph.character = character;
        glyphs.push_back(glyph);
        glyph.style |= wire::same_glyph;
    }
}

void PageRecorder::beginActualText(GfxState* /*state*/, const std::string& text) {
    actual_text_ = TextStringToUCS4(text);
    actual_place_.reset();
}

void PageRecorder::endActualText(GfxState* /*state*/) {
    if (actual_text_ && actual_place_) {
        add_glyph(*actual_place_, *actual_text_);
    }
    actual_text_.reset();
}

void PageRecorder::add_shape(const wire::Shape& shape) {
    if (shapes.size() < wire::max_shapes) {
        shapes.push_back(shape);
    }
}

void PageRecorder::stroke(GfxState* state) {
    const GfxPath& paths = *state->getPath();
    for (int i = 0; i < paths.getNumSubpaths(); ++i) {
        const GfxSubpath& path = *paths.getSubpath(i);
        bool is_drawing = false;
        for (int j = 1; j < path.getNumPoints(); ++j) {
            const wire::Shape step = between(point_of(*state, path, j - 1), point_of(*state, path, j));
            if (thickness(step) >= slack || path.getCurve(j) || path.getCurve(j - 1)) {
                is_drawing = true;
            } else if (length(step) > slack) {
                add_shape(step);
            }
        }
        if (is_drawing) {
            wire::Shape shape = filled_shape(*state, path);
            shape.ink = shape.ink == wire::Ink::dot ? shape.ink : wire::Ink::drawing;
            add_shape(shape);
        }
    }
}

void PageRecorder::fill(GfxState* state) {
    GfxGray grey = 0;
    state->getFillGray(&grey);
    const GfxPath& paths = *state->getPath();
    for (int i = 0; i < paths.getNumSubpaths(); ++i) {
        wire::Shape shape = filled_shape(*state, *paths.getSubpath(i));
        shape.grey = static_cast<float>(colToDbl(grey));
        add_shape(shape);
    }
}

void PageRecorder::add_picture(const GfxState& state) {
    const auto& matrix = state.getCTM();
    const double area = std::abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]);
    head.pictured += static_cast<float>(area / std::max(1.0F, head.width * head.height));
}

// The base class steps over an inline picture's bytes.
// NOLINTNEXTLINE(readability-function-size): Poppler sets the parameters.
void PageRecorder::drawImage(GfxState* state, Object* ref, Stream* bytes, int width, int height,
                             GfxImageColorMap* colours, bool interpolate, const int* mask, bool is_inline) {
    add_picture(*state);
    OutputDev::drawImage(state, ref, bytes, width, height, colours, interpolate, mask, is_inline);
}

// NOLINTNEXTLINE(readability-function-size): Poppler sets the parameters.
void PageRecorder::drawImageMask(GfxState* state, Object* ref, Stream* bytes, int width, int height,
                                 bool invert, bool interpolate, bool is_inline) {
    add_picture(*state);
    OutputDev::drawImageMask(state, ref, bytes, width, height, invert, interpolate, is_inline);
}

}  // namespace recount::pdf
