#include "chunk/context.hpp"

#include "base/text.hpp"
#include "chunk/sizes.hpp"

namespace recount {
namespace {

void append(std::string& header, std::string_view separator, std::string_view text, std::size_t max_bytes) {
    if (const std::string line = one_line(utf8_prefix(text, max_bytes)); !line.empty()) {
        header.append(header.empty() ? "" : separator).append(line);
    }
}

}  // namespace

std::string context_header(const DocumentContext& document, const Chunk& chunk, const Piece& first,
                           std::string_view markdown) {
    std::string header;
    append(header, "", document.title, max_title_bytes);
    for (const std::string& heading : chunk.section) {
        if (heading != document.title) {
            append(header, " > ", heading, max_heading_bytes);
        }
    }
    if (const std::optional<Time> time = chunk.time ? chunk.time : document.stated_time) {
        append(header, "\n", to_spoken_date(*time), max_heading_bytes);
    }
    if (const Turn* turn = first.turn; turn != nullptr && first.span.start > turn->label_start) {
        const bool labelled = turn->label_start < turn->span.start;
        const std::string_view unnamed = labelled ? name_of(turn->speaker.role) : "";
        append(header, "\n", turn->speaker.name.empty() ? unnamed : turn->speaker.name, max_speaker_bytes);
    }
    if (first.span.start > first.table_header.start) {
        append(header, "\n", first.table_header.of(markdown), max_table_header_bytes);
    }
    return header;
}

bool fits_context_header(const DocumentContext& document, std::string_view heading) {
    return heading.size() <= (heading == document.title ? max_title_bytes : max_heading_bytes);
}

}  // namespace recount
