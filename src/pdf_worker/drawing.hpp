#pragma once

class PDFDoc;

namespace recount::pdf {

/// Writes a page to standard output as a PGM file, fine enough for OCR.
void draw_page(PDFDoc& document, int number);

}  // namespace recount::pdf
