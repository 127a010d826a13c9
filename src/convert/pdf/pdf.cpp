#include "convert/pdf/pdf.hpp"

#include "base/text.hpp"
#include "convert/pdf/document.hpp"
#include "convert/pdf/workers.hpp"

namespace recount {
namespace {

Match recognise_pdf(const Probe& probe) {
    // Viewers allow other bytes before the signature, but so does a note that mentions it.
    const bool is_named = probe.extension == "pdf";
    if (trim(probe.head).starts_with("%PDF-") || (is_named && probe.head.contains("%PDF-"))) {
        return Match::by_content;
    }
    return is_named ? Match::by_name : Match::none;
}

void convert_pdf(const Input& input, Draft& draft) {
    pdf::ask_worker(input, [&](pdf::Reply& reply, const pdf::PageDrawer& draw) {
        pdf::write_document(reply, draw, input.options, draft);
    });
}

}  // namespace

const Converter pdf_converter{
    .name = "pdf", .version = 1, .recognise = recognise_pdf, .convert = convert_pdf};

}  // namespace recount
