#include "convert/plain_text.hpp"

#include <algorithm>
#include <array>

#include "base/markdown.hpp"
#include "base/text.hpp"
#include "convert/formats.hpp"

namespace recount {
namespace {

/// Pages and pictures may be written in ASCII, but their words are not there to be read as they stand.
bool is_drawing(const Probe& probe) {
    constexpr auto extensions = std::to_array<std::string_view>(
        {"pdf", "svg", "ps", "eps", "ai", "pbm", "pgm", "ppm", "xpm", "xbm", "dxf", "stl"});
    const std::string_view head = trim(probe.head);
    return std::ranges::contains(extensions, probe.extension) || head.starts_with("%PDF-") ||
           head.starts_with("%!PS") || head.starts_with("<svg") ||
           (head.starts_with("<?xml") && head.contains("<svg"));
}

Match recognise_plain(const Probe& probe) {
    if (probe.extension == "txt" || probe.extension == "text") {
        return Match::by_name;
    }
    return looks_like_text(probe.head) && !is_drawing(probe) ? Match::fallback : Match::none;
}

void convert_plain(const Input& input, Draft& draft) {
    TextInput text(input, draft);
    write_plain_text(text, draft);
}

}  // namespace

const Converter plain_text_converter{
    .name = "text", .version = 1, .recognise = recognise_plain, .convert = convert_plain};

void write_plain_text(TextInput& text, Draft& draft) {
    LineWriter writer(draft);
    for (std::string_view line = text.read_line(); !line.empty(); line = text.read_line()) {
        const bool starts_part = writer.end_part_if_due();
        writer.write(starts_part || text.at_line_start() ? escape_line(line) : line);
    }
}

std::string escape_line(std::string_view line) {
    std::string escaped(line);
    if (heading_level(line) != 0 || Fence::opened_by(line)) {
        escaped.insert(line.find_first_of("#`~"), 1, '\\');
    }
    return escaped;
}

}  // namespace recount
