#pragma once

#include "convert/converter.hpp"

namespace recount {

// Each of these goes by what a file holds, so a workbook that is named ".docx" is still read as a workbook.

extern const Converter docx_converter;
extern const Converter pptx_converter;
extern const Converter xlsx_converter;
/// Also the `.doc` and `.ppt` files of the same age, which it only explains that it cannot read.
extern const Converter xls_converter;
extern const Converter open_document_converter;
extern const Converter epub_converter;
extern const Converter rtf_converter;

}  // namespace recount
