#include "cli/render_exports.hpp"

#include <span>

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::size_t most_named = 20;

void render_counts(JsonValue report, Terminal& out) {
    out.line(fmt::format("Exported to {}: {} written, {} unchanged, {} removed.",
                         one_line(report["folder"].text()), counted(count_of(report["written"]), "file"),
                         with_commas(count_of(report["unchanged"])),
                         with_commas(count_of(report["removed"]))));
}

void render_left_alone(JsonValue report, Console& console) {
    console.out.flush();
    const std::vector<JsonValue> files = report["left_alone"].items();
    for (const JsonValue file : std::span(files).first(std::min(files.size(), most_named))) {
        console.err.write("Left alone: ", Style::warning)
            .line(fmt::format("{}/{}. {}", one_line(report["folder"].text()), file["path"].text(),
                              file["reason"].text()));
    }
    if (files.size() > most_named) {
        console.err.line(fmt::format("And {} more, which --json lists.", files.size() - most_named));
    }
}

/// Where the collection only follows another command, it is mentioned if there is news.
void render_collection(JsonValue report, bool is_asked_for, Console& console) {
    const std::string place =
        fmt::format("collection {} at {}", one_line(report["collection"].text()), report["url"].text());
    if (is_asked_for || count_of(report["sent"]) + count_of(report["removed"]) > 0) {
        console.out.line(fmt::format(
            "Exported to the {}: {} sent as {}, {} unchanged, {} removed.", place,
            counted(count_of(report["sent"]), "document"), counted(count_of(report["points_sent"]), "point"),
            with_commas(count_of(report["unchanged"])), with_commas(count_of(report["removed"]))));
    }
    console.out.flush();
    if (const std::int64_t waiting = count_of(report["waiting"]); waiting > 0) {
        console.err.write(fmt::format("Not sent yet: {}", counted(waiting, "document")), Style::warning)
            .line(is_asked_for
                      ? ", for lack of vectors or because of a change just now. Run `recount work`, and "
                        "export again."
                      : ", for lack of vectors or because of a change just now. Run `recount work`.");
    }
    for (const JsonValue document : report["left_out"].items()) {
        console.err.write(fmt::format("Left out {}: ", one_line(document["source"].text())), Style::warning)
            .line(document["reason"].text());
    }
    if (report["error"]) {
        console.err.write(fmt::format("The {} is out of date: ", place), Style::warning)
            .line(report["error"].text());
    }
    if (!is_asked_for && count_of(report["sent"]) > 0) {
        render_notes(report["notes"], console);
    }
}

}  // namespace

void render_exported(JsonValue answer, Console& console) {
    if (answer["collection"]) {
        render_collection(answer, true, console);
    } else if (answer["folder"]) {
        render_counts(answer, console.out);
        render_left_alone(answer, console);
    } else if (answer["text"]) {
        console.out.write(answer["text"].text());
    } else {
        console.out.json_line(fmt::format(R"({{"skills":{}}})", answer["skills"].dump()));
    }
    render_notes(answer["notes"], console);
}

void render_refreshed(JsonValue answer, Console& console) {
    for (const JsonValue report : answer["exports"].items()) {
        if (report["collection"]) {
            render_collection(report, false, console);
            continue;
        }
        if (count_of(report["written"]) + count_of(report["removed"]) > 0) {
            render_counts(report, console.out);
        }
        render_left_alone(report, console);
        if (report["error"]) {
            console.err
                .write(fmt::format("{} is out of date: ", one_line(report["folder"].text())), Style::warning)
                .line(report["error"].text());
        }
    }
}

}  // namespace recount
