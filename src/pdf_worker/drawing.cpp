#include "pdf_worker/drawing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <string>

#include <PDFDoc.h>
#include <SplashOutputDev.h>
#include <splash/SplashBitmap.h>

namespace recount::pdf {
namespace {

/// 300 dots to the inch, or fewer for a page that is larger than A3, as a photo often is that was made a PDF.
double resolution_of(double width_points, double height_points) {
    constexpr double most_pixels = 18e6;
    constexpr double longest_side = 30'000;  // Tesseract takes no more.
    const double pixels_per_point =
        std::min(std::sqrt(most_pixels / std::max(1.0, width_points * height_points)),
                 longest_side / std::max({1.0, width_points, height_points}));
    return std::min(300.0, 72 * pixels_per_point);
}

}  // namespace

void draw_page(PDFDoc& document, int number) {
    std::array<unsigned char, splashMaxColorComps> white{};
    white.fill(0xFF);
    SplashOutputDev canvas(splashModeMono8, 1, white.data());
    canvas.startDoc(&document);
    const double resolution =
        resolution_of(document.getPageCropWidth(number), document.getPageCropHeight(number));
    document.displayPage(&canvas, number, resolution, resolution, 0, false, true, false);

    const SplashBitmap& bitmap = *canvas.getBitmap();
    const std::string head =
        "P5\n" + std::to_string(bitmap.getWidth()) + " " + std::to_string(bitmap.getHeight()) + "\n255\n";
    (void)std::fputs(head.c_str(), stdout);
    (void)std::fwrite(bitmap.getDataPtr(), bitmap.getRowSize(), bitmap.getHeight(), stdout);
}

}  // namespace recount::pdf
