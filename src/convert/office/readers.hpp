#pragma once

#include <string_view>

#include "convert/converter.hpp"
#include "convert/office/package.hpp"

/// One reader for each format. An Office Open XML reader takes the package's main member.
namespace recount::office {

void read_docx(const Member& document);
void read_pptx(const Member& presentation);
void read_xlsx(const Member& workbook);
/// Of the "Workbook" stream of a compound file.
void read_xls(std::string_view workbook, const ConvertOptions& options, Draft& draft);
/// The XML spreadsheet of Excel 2003, which many programs export under the name ".xls".
void read_xml_spreadsheet(Package& package);
/// Text, spreadsheet, presentation or drawing.
void read_open_document(Package& package);
void read_epub(Package& package);

}  // namespace recount::office
