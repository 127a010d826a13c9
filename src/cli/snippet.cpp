#include <algorithm>
#include <utility>

#include "base/markdown.hpp"
#include "base/text.hpp"
#include "cli/render.hpp"
#include "domain/representation.hpp"

namespace recount {
namespace {

constexpr std::size_t snippet_bytes = 320;
constexpr std::size_t lead_bytes = 60;
constexpr std::string_view indent = "    ";

std::vector<Span> matches_of(JsonValue result) {
    std::vector<Span> spans;
    for (const JsonValue pair : result["matches"].items()) {
        const std::vector<JsonValue> ends = pair.items();
        spans.push_back({.start = static_cast<std::size_t>(count_of(ends.at(0))),
                         .end = static_cast<std::size_t>(count_of(ends.at(1)))});
    }
    return spans;
}

bool holds_match(Span span, const std::vector<Span>& matches) {
    return std::ranges::any_of(matches,
                               [&](Span match) { return match.start < span.end && match.end > span.start; });
}

/// Adds the brackets and target of each link in the line. An index such as "a[i](x)" is no link.
void add_link_marks(std::string_view line, std::size_t offset, const std::vector<Span>& matches,
                    std::vector<Span>& noise) {
    for (std::size_t from = 0, middle = 0; (middle = line.find("](", from)) != std::string_view::npos;) {
        const std::size_t open = line.substr(0, middle).rfind('[');
        const std::size_t close = line.find_first_of(") ", middle);
        if (close == std::string_view::npos) {
            return;
        }
        const Span target{.start = offset + middle, .end = offset + close + 1};
        if (open != std::string_view::npos && open >= from && line[close] == ')' &&
            !holds_match(target, matches) &&
            (open == 0 || !(is_ascii_letter(line[open - 1]) || is_digit(line[open - 1])))) {
            noise.push_back({.start = offset + open, .end = offset + open + 1});
            noise.push_back(target);
        }
        from = close + 1;
    }
}

/// The Markdown that says nothing once lines are run together, in order.
std::vector<Span> find_noise(std::string_view text, const std::vector<Span>& matches) {
    std::vector<Span> noise;
    Fence fence;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
        const std::string_view line = next_line(text, end);
        const bool was_code = static_cast<bool>(fence);
        if (!was_code || fence.is_closed_by(line)) {
            fence = was_code ? Fence() : Fence::opened_by(line);
        }
        if (was_code != static_cast<bool>(fence) || (!was_code && is_table_delimiter(line))) {
            noise.push_back({.start = start, .end = end});
        } else if (!was_code) {
            add_link_marks(line, start, matches, noise);
        }
    }
    return noise;
}

/// Moves `matches` along with the text. Noise that holds a match stays, as it is why the passage was found.
std::string without_noise(std::string_view text, std::vector<Span>& matches) {
    std::string readable(text);
    std::vector<Span> noise = find_noise(text, matches);
    std::ranges::reverse(noise);
    for (const Span cut : noise) {
        if (holds_match(cut, matches)) {
            continue;
        }
        const std::size_t size = cut.end - cut.start;
        readable.erase(cut.start, size);
        for (Span& match : matches) {
            match =
                match.start < cut.end ? match : Span{.start = match.start - size, .end = match.end - size};
        }
    }
    return readable;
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

}  // namespace

void render_snippet(JsonValue result, Terminal& out) {
    std::vector<Span> matches = matches_of(result);
    const std::string readable = without_noise(result["text"].text(), matches);
    const std::string_view text = readable;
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

}  // namespace recount
