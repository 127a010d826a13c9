#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/render.hpp"
#include "domain/representation.hpp"

namespace recount {
namespace {

constexpr std::size_t snippet_bytes = 320;
constexpr std::size_t lead_bytes = 60;
constexpr std::string_view indent = "    ";

std::string heading_of(JsonValue passage) {
    std::vector<std::string> steps = {one_line(passage["title"].text())};
    for (const JsonValue heading : passage["section"].items()) {
        if (heading.text() != steps.back() && heading.text() != day_of(passage["time"])) {
            steps.push_back(heading.scalar());
        }
    }
    std::erase(steps, "");
    return steps.empty() ? passage["source"].scalar() : join(steps, " › ");
}

std::string place_of(JsonValue passage) {
    std::string place = one_line(passage["source"].text());
    for (const std::string_view unit : {"page", "slide", "sheet"}) {
        place += passage[unit] ? fmt::format(", {} {}", unit, one_line(passage[unit].scalar())) : "";
    }
    if (const auto seconds = passage["seconds"].number()) {
        const auto whole = static_cast<std::int64_t>(*seconds);
        place += fmt::format(", at {}:{:02}", whole / 60, whole % 60);
    }
    return place + (passage["earlier_version"] ? ", an earlier version" : "");
}

std::vector<Span> matches_of(JsonValue result) {
    std::vector<Span> spans;
    for (const JsonValue pair : result["matches"].items()) {
        const std::vector<JsonValue> ends = pair.items();
        spans.push_back({.start = static_cast<std::size_t>(count_of(ends.at(0))),
                         .end = static_cast<std::size_t>(count_of(ends.at(1)))});
    }
    return spans;
}

/// The stretch with the most matches, cut between words where there are any.
Span best_window(std::string_view text, const std::vector<Span>& matches) {
    const auto matches_from = [&](Span first) {
        return std::ranges::count_if(matches, [&](Span other) {
            return other.start >= first.start && other.end <= first.start + snippet_bytes - lead_bytes;
        });
    };
    const std::size_t focus = matches.empty() ? 0 : std::ranges::max(matches, {}, matches_from).start;
    const std::size_t latest = text.size() - std::min(text.size(), snippet_bytes);
    std::size_t start = utf8_prefix(text, std::min(focus - std::min(focus, lead_bytes), latest)).size();
    if (const std::size_t space = text.find_first_of(" \n", start); start > 0 && space < focus) {
        start = space + 1;
    }
    std::size_t end = utf8_prefix(text, start + snippet_bytes + (lead_bytes / 2)).size();
    if (const std::size_t space = text.find_last_of(" \n", end);
        end < text.size() && space != std::string_view::npos && space + lead_bytes > end) {
        end = std::max(space, start);
    }
    return {.start = start, .end = end};
}

/// Writes words to lines that fit the terminal.
class Paragraph {
public:
    explicit Paragraph(Terminal& out)
        : out_(out), width_(std::min<std::size_t>(out.columns(), 110) - indent.size() - 1) {
        out_.write(indent);
    }

    void add(std::string_view text, Style style) {
        while (!text.empty()) {
            const std::string_view word(text.begin(), std::ranges::find_if(text, is_space));
            if (word.empty()) {
                after_space_ = column_ > 0;
            } else {
                add_word(word, style);
            }
            text.remove_prefix(std::max<std::size_t>(word.size(), 1));
        }
    }

private:
    void add_word(std::string_view word, Style style) {
        const std::size_t length = count_code_points(word);
        if (std::exchange(after_space_, false)) {
            const bool fits = column_ + length < width_;
            out_.write(fits ? " " : "\n").write(fits ? "" : indent);
            column_ = fits ? column_ + 1 : 0;
        }
        out_.write(word, style);
        column_ += length;
    }

    Terminal& out_;
    std::size_t width_;
    std::size_t column_ = 0;
    bool after_space_ = false;
};

void render_snippet(JsonValue result, Terminal& out) {
    const std::string_view text = result["text"].text();
    const std::vector<Span> matches = matches_of(result);
    const Span window = best_window(text, matches);
    Paragraph paragraph(out);
    paragraph.add(window.start > 0 ? "… " : "", Style::dim);
    std::size_t done = window.start;
    for (const Span match : matches) {
        if (match.start >= done && match.end <= window.end) {
            paragraph.add(text.substr(done, match.start - done), Style::plain);
            paragraph.add(match.of(text), Style::match);
            done = match.end;
        }
    }
    paragraph.add(text.substr(done, window.end - done), Style::plain);
    paragraph.add(window.end < text.size() ? " …" : "", Style::dim);
    out.line();
}

void render_document_head(JsonValue document, Terminal& out) {
    const auto row = [&](std::string_view label, std::string_view value) {
        out.write(fmt::format("{:<11} ", label), Style::dim).line(one_line(value));
    };
    row("id", document["id"].text());
    row("state", document["state"].text() == "current" ? "current" : "withdrawn: its file is gone or empty");
    if (document["time"]) {
        row("time", fmt::format("{} (from {})", document["time"].text(),
                                replace_all(document["time_source"].text(), "_", " ")));
    }
    for (const auto& [key, value] : document["metadata"].members()) {
        row(one_line(key), value.kind() == JsonValue::Kind::array ? value.dump() : value.scalar());
    }
    for (const JsonValue attachment : document["attachments"].items()) {
        row("attachment", fmt::format("{} {}", attachment["name"].text(), attachment["note"].text()));
    }
    for (const JsonValue warning : document["warnings"].items()) {
        row("warning", warning.text());
    }
    for (const JsonValue version : document["versions"].items()) {
        const bool is_shown = version["id"].text() == document["version"].text();
        row("version", fmt::format("{}, {}, by {}{}", version["id"].text(), day_of(version["recorded_at"]),
                                   version["converter"].text(), is_shown ? " (shown)" : ""));
    }
}

}  // namespace

void render_results(JsonValue answer, Console& console) {
    int rank = 0;
    for (const JsonValue result : answer["results"].items()) {
        console.out.write(rank > 0 ? "\n" : "");
        console.out.write(fmt::format("{:>2}. {}", ++rank, heading_of(result)), Style::bold);
        console.out.line(result["time"] ? fmt::format("  {}", day_of(result["time"])) : "");
        render_snippet(result, console.out);
        console.out.line(fmt::format("{}{}  {}", indent, place_of(result), result["id"].text()), Style::dim);
    }
    if (rank == 0) {
        console.out.line("Nothing was found.");
    }
    render_notes(answer["notes"], console);
    if (const std::int64_t pending = count_of(answer["pending"]["embed"])) {
        console.err.line(fmt::format("{} can be found by keyword only, until `recount work` has run.",
                                     counted(pending, "chunk")),
                         Style::dim);
    }
}

void render_shown(JsonValue answer, Console& console) {
    Terminal& out = console.out;
    out.line(heading_of(answer), Style::bold).line(place_of(answer));
    if (answer["kind"].text() == "passage") {
        out.line(fmt::format("Bytes {} to {} of {}{}", count_of(answer["start"]), count_of(answer["end"]),
                             answer[answer["earlier_version"] ? "earlier_version" : "document"].text(),
                             answer["time"] ? ", " + answer["time"].scalar() : ""),
                 Style::dim);
        out.line().line(answer["text"].text());
    } else {
        render_document_head(answer, out);
        out.line().line(trim(answer["markdown"].text()));
    }
}

}  // namespace recount
