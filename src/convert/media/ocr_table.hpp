#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "domain/representation.hpp"

namespace recount {

struct OcrParagraph {
    int page = 1;  ///< Of a TIFF file.
    Region region;
    std::vector<std::string> lines;  ///< Those that only wrap are joined.
};

/// What OCR found in one file.
struct OcrText {
    std::vector<OcrParagraph> paragraphs;
    int pages = 0;
    bool is_doubtful = false;  ///< Much of what looked like text was left out as unreadable.
};

/// Reads Tesseract's TSV output. Leaves and brickwork give it "words" too, so lines that it is unsure of are
/// left out.
[[nodiscard]] OcrText read_ocr_table(std::string_view table);

}  // namespace recount
