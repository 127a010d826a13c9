#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/text.hpp"
#include "sources/families/takeout/takeout.hpp"

namespace recount::takeout {
namespace {

/// The inside of a JSON string, in which quotes and line ends may have been left raw.
std::string loose_string(std::string_view inside, JsonParser& parser) {
    std::string json = "\"";
    for (std::size_t at = 0; at < inside.size(); ++at) {
        if (inside[at] == '\\' && at + 1 < inside.size()) {
            json.append(inside.substr(at++, 2));
        } else if (inside[at] == '"' || static_cast<unsigned char>(inside[at]) < ' ') {
            json += fmt::format("\\u{:04x}", static_cast<int>(inside[at]));
        } else {
            json += inside[at];
        }
    }
    const Result<JsonValue> value = parser.parse(json + "\"");
    return std::string(value ? value->text() : inside);
}

/// Joins the "text" of each segment. The cell is only nearly JSON, so a text ends where what can follow one
/// does.
std::string comment_text(std::string_view cell, JsonParser& parser) {
    static const RE2 segment(
        R"re((?s)"text"\s*:\s*"((?:[^\\]|\\.)*?)"\s*(?:\}\s*(?:,\s*\{|\]\s*\}?\s*$|$)|,\s*"\w+"\s*:))re");
    std::string text;
    absl::string_view inside;
    bool has_segments = false;
    for (absl::string_view rest = cell;
         trim(cell).starts_with('{') && RE2::FindAndConsume(&rest, segment, &inside);) {
        text += loose_string(inside, parser);
        has_segments = true;
    }
    return has_segments ? text : std::string(cell);
}

/// Headers are translated and columns move, so a cell is found by its header's meaning or by its own shape.
std::string_view find_cell(const CsvRecord& row,
                           const std::function<bool(std::string_view header, std::string_view cell)>& fits) {
    for (std::size_t column = 0; column < std::min(row.header.size(), row.cells.size()); ++column) {
        if (fits(row.header[column], row.cells[column])) {
            return row.cells[column];
        }
    }
    return {};
}

/// A row can also have the ID of a post, which comes later, and of a parent, with which a reply's starts.
std::string_view id_by_shape(const CsvRecord& row) {
    std::string_view id;
    for (const std::string& cell : row.cells) {
        if (cell.starts_with(id.empty() ? "Ug" : id) && !cell.contains(' ')) {
            id = cell;
        }
    }
    return id;
}

void add_comment(RecordSink& sink, std::string_view id, std::string bytes, Message message,
                 std::string_view video) {
    message.speaker.role = Role::owner;
    const std::string fallback = key_of({message.time ? to_rfc3339(*message.time) : "", message.text});
    Post post{.id = fmt::format("youtube-comment/{}", id.empty() ? fallback : id),
              .bytes = std::move(bytes),
              .messages = {std::move(message)}};
    set_field(post.metadata, "video", video);
    sink.add(std::move(post));
}

}  // namespace

void read_subscriptions(const Takeout& /*takeout*/, ExportFile /*file*/, Stream& bytes, RecordSink& sink) {
    each_csv_record(bytes, sink, 3, [&](const CsvRecord& row) {
        const std::string_view url =
            find_cell(row, [](auto /*header*/, auto cell) { return cell.contains("youtube.com/"); });
        const std::string_view id = file_name(url);
        const std::string_view title = find_cell(row, [&](auto header, auto cell) {
            return cell != url && cell != id && header != "channel id" && !cell.empty();
        });
        sink.add_activity("YouTube subscriptions", {.key = std::string(id.empty() ? title : id),
                                                    .speaker = {.role = Role::owner},
                                                    .text = fmt::format("Subscribed to {}\n{}", title, url)});
    });
}

void read_comments(const Takeout& /*takeout*/, ExportFile /*file*/, Stream& bytes, RecordSink& sink) {
    JsonParser parser;
    each_csv_record(bytes, sink, 3, [&](const CsvRecord& row) {
        std::string_view id =
            find_cell(row, [](auto header, auto /*cell*/) { return meaning_of(header) == "comment_id"; });
        id = id.empty() ? id_by_shape(row) : id;
        const std::string_view text = find_cell(
            row, [](auto header, auto cell) { return header.ends_with(" text") || cell.starts_with("{\""); });
        const std::string_view time =
            find_cell(row, [](auto /*header*/, auto cell) { return cell.contains(':') && parse_time(cell); });
        const std::string_view video = find_cell(row, [](auto header, auto /*cell*/) {
            return header.contains("video") || header.contains("vidéo") || header.contains("vídeo");
        });
        add_comment(sink, id, row.bytes_without({}),
                    {.time = parse_time(time), .text = comment_text(text, parser)}, video);
    });
}

void read_old_comments(const Takeout& /*takeout*/, ExportFile /*file*/, Stream& bytes, RecordSink& sink) {
    static const RE2 stamp(R"((\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d))");
    static const RE2 ids(R"([?&]v=([\w-]+).*&lc=([\w.-]+))");
    const html::Document page(TextStream(bytes).read_all(sink.options().limits.whole_file_bytes));
    // Each item is a sentence with the links and the time, and then from the next line on the comment.
    for (const html::Node* item : page.root().find_all("li")) {
        const html::Node* line_end = item->find("br");
        std::string opening;
        std::string words;
        std::string video;
        std::string id;
        for (const html::Node& node : item->descendants()) {
            const bool is_opening = line_end == nullptr || &node <= line_end;
            (is_opening ? opening : words) += node.tag() == "br" ? "\n" : node.own_text();
            if (is_opening && id.empty()) {
                RE2::PartialMatch(node.attribute("href"), ids, &video, &id);
            }
        }
        std::string time;
        RE2::PartialMatch(opening, stamp, &time);
        add_comment(sink, id, opening + words, {.time = parse_time(time), .text = words}, video);
    }
}

}  // namespace recount::takeout
