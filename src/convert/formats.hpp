#pragma once

#include "convert/converter.hpp"

namespace recount {

// Each is defined in the file of its name, and listed in `all_converters()`.
extern const Converter csv_converter;
extern const Converter json_converter;
extern const Converter json_lines_converter;
extern const Converter markdown_converter;
extern const Converter notebook_converter;
extern const Converter plain_text_converter;
extern const Converter source_code_converter;
extern const Converter subtitles_converter;
extern const Converter xml_data_converter;

}  // namespace recount
