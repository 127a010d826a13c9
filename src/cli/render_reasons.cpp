#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/render.hpp"

namespace recount {
namespace {

/// Routine lines are shown only to make up the fewest.
constexpr std::size_t fewest_reasons = 3;
constexpr std::size_t most_reasons = 12;

/// Whether it names an option, a setting or a command.
bool gives_advice(std::string_view text) {
    return text.contains(" --") || text.contains('=') || text.contains('`');
}

/// The length of the first of a file's warnings. One ends after its advice or its count, and so never at the
/// stop of "Dr. Osei".
std::size_t first_warning_in(std::string_view text) {
    for (std::size_t stop = text.find(". "); stop != std::string_view::npos;
         stop = text.find(". ", stop + 1)) {
        const std::string_view head = text.substr(0, stop);
        const std::string_view next = text.substr(stop + 2, text.find(". ", stop + 2) - (stop + 2));
        if (std::ranges::count(head, '(') == std::ranges::count(head, ')') &&
            (gives_advice(head) || head.ends_with(')')) && !gives_advice(next)) {
            return stop + 1;
        }
    }
    return text.size();
}

/// Without each " (12)", which holds for one file alone.
std::string without_counts(std::string text) {
    for (std::size_t open = text.find(" ("); open != std::string::npos; open = text.find(" (", open + 1)) {
        const std::size_t close = text.find_first_not_of("0123456789", open + 2);
        if (close != std::string::npos && close > open + 2 && text[close] == ')') {
            text.erase(open, close + 1 - open);
        }
    }
    return text;
}

struct ReasonLine {
    std::string text;
    std::string_view example;
    std::int64_t files = 0;
};

void add_line(std::vector<ReasonLine>& lines, std::string_view text, JsonValue reason) {
    const std::string plain = without_counts(std::string(text));
    auto line =
        std::ranges::find_if(lines, [&](const ReasonLine& one) { return without_counts(one.text) == plain; });
    if (line == lines.end()) {
        line = lines.insert(line, {.text = std::string(text), .example = reason["example"].text()});
    } else if (line->text != text) {
        line->text = plain;
    }
    line->files += count_of(reason["count"]);
}

/// A file can have several warnings, and each gets a line that it shares with all files that have it.
std::vector<ReasonLine> lines_for(JsonValue reasons, std::string_view status) {
    const bool are_warnings = status == "processed" || status == "prepared";
    std::vector<ReasonLine> lines;
    for (const JsonValue reason : reasons.items()) {
        for (std::string_view rest = reason["reason"].text();
             reason["status"].text() == status && !rest.empty();) {
            const std::size_t size = are_warnings ? first_warning_in(rest) : rest.size();
            add_line(lines, rest.substr(0, size), reason);
            rest = trim(rest.substr(size));
        }
    }
    return lines;
}

}  // namespace

void render_reasons(JsonValue reasons, std::string_view status, std::string_view label, Terminal& out) {
    const auto is_routine = [&](const ReasonLine& line) {
        return !gives_advice(line.text) && (status == "skipped" || line.text.starts_with("Left out: "));
    };
    std::vector<ReasonLine> lines = lines_for(reasons, status);
    std::ranges::stable_sort(
        lines, {}, [&](const ReasonLine& line) { return std::pair(is_routine(line), -line.files); });
    const auto notable = static_cast<std::size_t>(std::ranges::find_if(lines, is_routine) - lines.begin());
    std::size_t shown = std::clamp(notable, fewest_reasons, most_reasons);
    shown = lines.size() <= shown + 1 ? lines.size() : shown;  // The last is no longer than a pointer to it.
    for (const ReasonLine& line : std::span(lines).first(shown)) {
        out.write(fmt::format("{:<11}", label), status == "failed" ? Style::warning : Style::bold);
        out.write(one_line(file_name(line.example)));
        out.write(line.files > 1 ? fmt::format(" and {} more: ", with_commas(line.files - 1)) : ": ");
        out.line(one_line(line.text), Style::dim);
    }
    if (shown < lines.size()) {
        out.line(
            fmt::format("{:<11}See `recount list materials --where status={}` for the rest.", "", status));
    }
}

}  // namespace recount
