#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <OutputDev.h>

#include "convert/pdf/wire.hpp"
#include "pdf_worker/fonts.hpp"

class GfxSubpath;

namespace recount::pdf {

/// Notes the glyphs and the simple shapes that Poppler draws on a page, and paints nothing.
class PageRecorder final : public OutputDev {
public:
    /// Pictures cost time even when they are not decoded, so they are seen only on request.
    explicit PageRecorder(bool sees_pictures) : sees_pictures_(sees_pictures) {}

    wire::Page head;
    std::vector<wire::Glyph> glyphs;
    std::vector<wire::Shape> shapes;

    bool upsideDown() override { return true; }
    bool useDrawChar() override { return true; }
    bool interpretType3Chars() override { return false; }
    bool needNonText() override { return sees_pictures_; }

    void startPage(int number, GfxState* state, XRef* xref) override;
    void beginString(GfxState* state, const std::string& bytes) override;
    void drawChar(GfxState* state, double x, double y, double dx, double dy, double origin_x, double origin_y,
                  CharCode code, int byte_count, const Unicode* text, int length) override;
    void beginActualText(GfxState* state, const std::string& text) override;
    void endActualText(GfxState* state) override;

    void stroke(GfxState* state) override;
    void fill(GfxState* state) override;
    void eoFill(GfxState* state) override { fill(state); }

    void drawImage(GfxState* state, Object* ref, Stream* bytes, int width, int height,
                   GfxImageColorMap* colours, bool interpolate, const int* mask, bool is_inline) override;
    void drawImageMask(GfxState* state, Object* ref, Stream* bytes, int width, int height, bool invert,
                       bool interpolate, bool is_inline) override;

private:
    void add_glyph(wire::Glyph glyph, std::span<const Unicode> text);
    void add_shape(const wire::Shape& shape);
    void add_picture(const GfxState& state);
    [[nodiscard]] bool is_visible(const GfxState& state, const wire::Glyph& glyph) const;

    bool sees_pictures_;
    XRef* objects_ = nullptr;
    std::map<std::shared_ptr<GfxFont>, FontTraits> fonts_;
    FontTraits font_;
    wire::Glyph pen_;  ///< The size, direction and style of the string being drawn.
    /// What the page says that the glyphs being drawn stand for, and the stretch that they cover.
    std::optional<std::vector<Unicode>> actual_text_;
    std::optional<wire::Glyph> actual_place_;
};

}  // namespace recount::pdf
