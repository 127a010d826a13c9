#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "convert/calendar.hpp"
#include "convert/converter.hpp"
#include "convert/formats.hpp"
#include "convert/html/html.hpp"
#include "convert/mail/mbox.hpp"
#include "convert/mail/message.hpp"
#include "convert/mail/outlook.hpp"
#include "convert/media/media.hpp"
#include "convert/office/office.hpp"
#include "convert/pdf/pdf.hpp"

namespace recount {

std::span<const Converter> all_converters() {
    // Among equal matches the first wins: "CMakeLists.txt" is code before it is text.
    static const std::array converters = {
        pdf_converter,           markdown_converter,   json_lines_converter, html_converter,
        docx_converter,          pptx_converter,       xlsx_converter,       xls_converter,
        open_document_converter, epub_converter,       rtf_converter,        mail_converter,
        mbox_converter,          outlook_converter,    calendar_converter,   csv_converter,
        json_converter,          notebook_converter,   subtitles_converter,  xml_data_converter,
        source_code_converter,   plain_text_converter, image_converter,      audio_converter,
        video_converter,
    };
    return converters;
}

std::string Converter::id() const {
    return fmt::format("{}/{}", name, version);
}

Result<const Converter*> choose_converter(std::string_view name, Stream& bytes) {
    const Probe probe{.name = name, .extension = file_extension(name), .head = bytes.peek(Probe::head_bytes)};
    if (probe.head.empty()) {
        return &plain_text_converter;  // An empty file has no text, whatever its name promises.
    }
    const Converter* chosen = nullptr;
    Match best = Match::none;
    for (const Converter& converter : all_converters()) {
        if (const Match match = converter.recognise(probe); match > best) {
            best = match;
            chosen = &converter;
        }
    }
    if (chosen != nullptr) {
        return chosen;
    }
    const std::string kind = probe.extension.empty() ? "this kind of file" : "." + probe.extension + " files";
    return std::unexpected(Error{.code = ErrorCode::unavailable,
                                 .problem = fmt::format("There is no converter for {} yet.", kind)});
}

}  // namespace recount
