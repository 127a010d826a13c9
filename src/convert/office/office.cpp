#include "convert/office/office.hpp"

#include <algorithm>
#include <string>

#include <fmt/format.h>

#include "base/decode.hpp"
#include "base/text.hpp"
#include "convert/compound_file.hpp"
#include "convert/html/html.hpp"
#include "convert/office/properties.hpp"
#include "convert/office/readers.hpp"
#include "convert/rtf/rtf.hpp"

namespace recount {
namespace office {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view xml_spreadsheet_sign = "urn:schemas-microsoft-com:office:spreadsheet";
/// Small export scripts write a sheet's records with no compound file around them.
constexpr std::string_view bare_workbook_sign = "\x09\x08";
constexpr std::string_view open_document_sign = "application/vnd.oasis.opendocument.";

bool is_xml_spreadsheet(std::string_view head) {
    return head.contains("<?xml") && head.contains("Workbook") && head.contains(xml_spreadsheet_sign) &&
           !head.contains("<html") && head.find('<') < 8;
}

/// With no page around it, so that it is not recognised as HTML.
bool is_html_table(std::string_view head) {
    return head.find('<') < 8 && ascii_lower(head).contains("<table");
}

bool is_flat_open_document(std::string_view head) {
    return head.contains("<office:document") && head.contains(open_document_sign) && head.find('<') < 8;
}

/// The first member of an OpenDocument or EPUB file is its type, and is not compressed.
bool has_type(std::string_view head, std::string_view type) {
    return head.starts_with(Zip::magic) && head.substr(0, 200).contains("mimetype") &&
           head.substr(0, 200).contains(type);
}

bool has_folder(std::string_view head, std::string_view folder) {
    const bool is_package = head.contains("[Content_Types].xml") || head.contains("_rels/");
    return head.starts_with(Zip::magic) && is_package && head.contains(folder);
}

Match match(const Probe& probe, std::string_view extensions, bool has_content) {
    if (has_content) {
        return Match::by_content;
    }
    return std::ranges::contains(split(extensions, ' '), probe.extension) ? Match::by_name : Match::none;
}

[[noreturn]] void fail_as_unread(std::string_view kind, std::string_view extension) {
    fail(ErrorCode::unavailable, fmt::format("There is no converter for {} yet.", kind),
         fmt::format("Save it as .{0}, with Office or with `soffice --convert-to {0} FILE`.", extension));
}

void read_compound(std::string_view bytes, const Input& input, Draft& draft) {
    const CompoundFile file(bytes);
    const CompoundFile::Entry& root = file.root();
    if (root["EncryptedPackage"]) {
        fail_as_encrypted();
    } else if (root["WordDocument"]) {
        fail_as_unread("Word 97-2003 files", "docx");
    } else if (root["PowerPoint Document"]) {
        fail_as_unread("PowerPoint 97-2003 files", "pptx");
    } else if (!root["Workbook"] && !root["Book"]) {
        fail(ErrorCode::bad_input, "The file is damaged, or is no Office document.",
             "Download or save it again.");
    }
    describe(read_summary(root["\5SummaryInformation"].read()), draft.description());
    read_xls(root[root["Workbook"] ? "Workbook" : "Book"].read(), input.options, draft);
}

void read_open_xml(Package& package) {
    const Member top(package, "");
    const std::vector<std::string> names = top.related("officeDocument");
    if (names.empty()) {
        fail(ErrorCode::bad_input, "The file is a zip, but holds no document.",
             "If it is an archive, give it a name that ends in .zip.");
    }
    if (file_extension(names.front()) == "bin") {
        fail_as_unread("binary workbooks", "xlsx");
    }
    describe(read_properties(top.related_xml("core-properties").root(), {}), package.draft().description());
    const Member main(package, names.front());
    if (!main.related("worksheet").empty() || main.name().starts_with("xl/")) {
        read_xlsx(main);
    } else if (!main.related("slide").empty() || main.name().starts_with("ppt/")) {
        read_pptx(main);
    } else {
        read_docx(main);
    }
}

void read_package(std::string_view bytes, const Input& input, Draft& draft) {
    Package package(bytes, input.options, draft);
    if (!bytes.starts_with(Zip::magic) && is_xml_spreadsheet(bytes.substr(0, Probe::head_bytes))) {
        read_xml_spreadsheet(package);
    } else if (package.has("META-INF/container.xml")) {
        read_epub(package);
    } else if (package.has("content.xml") || package.has("encrypted-package")) {
        read_open_document(package);
    } else {
        read_open_xml(package);
    }
    if (package.is_damaged() && !draft.has_text()) {
        fail(ErrorCode::bad_input,
             fmt::format("The file is damaged, and no text could be read. {}",
                         draft.description().warnings.front()),
             "Download or save it again.");
    }
}

void convert(const Input& input, Draft& draft) {
    const std::string bytes = input.bytes.read_all(input.options.limits.whole_file_bytes);
    const std::string_view head = std::string_view(bytes).substr(0, Probe::head_bytes);
    if (head.starts_with(CompoundFile::magic)) {
        read_compound(bytes, input, draft);
    } else if (head.starts_with(Zip::magic) || is_xml_spreadsheet(head) || is_flat_open_document(head)) {
        read_package(bytes, input, draft);
    } else if (head.starts_with(bare_workbook_sign)) {
        read_xls(bytes, input.options, draft);
    } else if (trim(head).starts_with(rtf::magic)) {
        rtf::write_document(bytes, input.options.zone, draft);
    } else if (is_html_table(head)) {
        html::write(decode_text(bytes, input.options.charset), draft);
    } else if (!bytes.empty()) {
        fail(ErrorCode::bad_input,
             fmt::format("The file is damaged, or is not the .{} file that its name says.",
                         file_extension(input.name)),
             "Download or save it again, or give it the right extension.");
    }
}

Match recognise_docx(const Probe& probe) {
    return match(probe, "docx docm dotx dotm", has_folder(probe.head, "word/"));
}

Match recognise_pptx(const Probe& probe) {
    return match(probe, "pptx pptm ppsx ppsm potx potm", has_folder(probe.head, "ppt/"));
}

Match recognise_xlsx(const Probe& probe) {
    return match(probe, "xlsx xlsm xltx xltm xlsb", has_folder(probe.head, "xl/"));
}

/// Banks and shops export text and HTML under the old extensions, and those have converters of their own.
Match recognise_xls(const Probe& probe) {
    const bool is_compound = probe.head.starts_with(CompoundFile::magic);
    const bool has_workbook = probe.head.contains("W\0o\0r\0k\0b\0o\0o\0k\0"sv) ||
                              probe.head.contains("\x09\x08\x10\0\0\x06\x05\0"sv);
    const bool is_text = !probe.head.contains('\0') || probe.head.starts_with("\xFF\xFE");
    const Match found =
        match(probe, "xls xlt doc dot ppt pps pot",
              (is_compound && has_workbook && probe.extension != "msg") || is_xml_spreadsheet(probe.head));
    return found == Match::by_name && is_text && !is_html_table(probe.head) ? Match::none : found;
}

Match recognise_open_document(const Probe& probe) {
    return match(probe, "odt ott odm ods ots odp otp odg fodt fods fodp",
                 has_type(probe.head, open_document_sign) || is_flat_open_document(probe.head));
}

Match recognise_epub(const Probe& probe) {
    return match(probe, "epub", has_type(probe.head, "application/epub+zip"));
}

Match recognise_rtf(const Probe& probe) {
    return match(probe, "rtf", probe.head.starts_with(rtf::magic));
}

}  // namespace
}  // namespace office

constexpr Converter docx_converter{
    .name = "docx", .recognise = office::recognise_docx, .convert = office::convert};
constexpr Converter pptx_converter{
    .name = "pptx", .recognise = office::recognise_pptx, .convert = office::convert};
constexpr Converter xlsx_converter{
    .name = "xlsx", .recognise = office::recognise_xlsx, .convert = office::convert};
constexpr Converter xls_converter{
    .name = "xls", .recognise = office::recognise_xls, .convert = office::convert};
constexpr Converter open_document_converter{
    .name = "opendocument", .recognise = office::recognise_open_document, .convert = office::convert};
constexpr Converter epub_converter{
    .name = "epub", .recognise = office::recognise_epub, .convert = office::convert};
constexpr Converter rtf_converter{
    .name = "rtf", .recognise = office::recognise_rtf, .convert = office::convert};

}  // namespace recount
