#include "convert/markup.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <unicode/uchar.h>

#include "base/text.hpp"
#include "convert/markup_escape.hpp"

namespace recount::markup {
namespace {

using Run = Inline::Run;

Style emphasis_of(Style style) {
    style.code = false;
    return style;
}

void append_run(std::vector<Run>& runs, Run run) {
    if (!runs.empty() && runs.back().style == run.style && runs.back().link == run.link &&
        runs.back().is_markdown == run.is_markdown) {
        runs.back().text += run.text;
    } else if (!run.text.empty()) {
        runs.push_back(std::move(run));
    }
}

/// Calls `visit` with each stretch of runs that have the same `key`.
template <typename Runs, typename Key, typename Visit>
void for_each_group(Runs runs, Key key, Visit visit) {
    for (std::size_t start = 0, end = 0; start < runs.size(); start = end) {
        while (end < runs.size() && key(runs[end]) == key(runs[start])) {
            ++end;
        }
        visit(runs.subspan(start, end - start));
    }
}

/// Gives the spaces between two runs a style or link only if both runs have it.
std::vector<Run> move_spaces_out(std::span<const Run> runs) {
    std::vector<Run> moved;
    std::string spaces;
    for (const Run& run : runs) {
        const std::string_view core = trim(run.text);
        if (core.empty()) {
            spaces += run.text;
            continue;
        }
        spaces.append(run.text, 0, static_cast<std::size_t>(core.data() - run.text.data()));
        if (!moved.empty() && !spaces.empty()) {
            const Run& last = moved.back();
            Style shared =
                emphasis_of(last.style) == emphasis_of(run.style) ? emphasis_of(run.style) : Style{};
            shared = last.style == run.style ? run.style : shared;
            append_run(moved, last.link == run.link ? Run{spaces, shared, run.link} : Run{spaces});
        }
        append_run(moved, {std::string(core), run.style, run.link, run.is_markdown});
        spaces.assign(core.data() + core.size(), run.text.data() + run.text.size());
    }
    return moved;
}

enum class Edge : std::uint8_t { space, punctuation, letter };

Edge edge_at(const Run& run, std::size_t offset) {
    if (run.style.code || run.is_markdown) {
        return Edge::punctuation;
    }
    while (offset > 0 && U8_IS_TRAIL(run.text[offset])) {
        --offset;
    }
    const auto c = static_cast<UChar32>(next_code_point(run.text, offset));
    if (u_isUWhiteSpace(c) != 0) {
        return Edge::space;
    }
    return u_isalnum(c) != 0 ? Edge::letter : Edge::punctuation;
}

/// Whether CommonMark takes a marker between the two as emphasis on the inner side.
bool can_flank(Edge inner, Edge outer, Style style) {
    const bool is_double = style.struck && (style.bold || style.italic);
    return inner != Edge::space && ((inner == Edge::letter && !is_double) || outer != Edge::letter);
}

/// `runs` lie inside one link or between links.
std::vector<Run> drop_impossible_emphasis(std::span<Run> runs) {
    std::vector<Run> kept;
    const auto emphasis = [](const Run& run) { return emphasis_of(run.style); };
    for_each_group(runs, emphasis, [&](std::span<Run> group) {
        const auto end = static_cast<std::size_t>(group.end() - runs.begin());
        const Edge before = kept.empty() ? Edge::space : edge_at(kept.back(), kept.back().text.size() - 1);
        const Edge after = end == runs.size() ? Edge::space : edge_at(runs[end], 0);
        const Style style = group.front().style;
        const bool possible = (kept.empty() || emphasis(kept.back()) == Style{}) &&
                              can_flank(edge_at(group.front(), 0), before, style) &&
                              can_flank(edge_at(group.back(), group.back().text.size() - 1), after, style);
        for (Run& run : group) {
            run.style = possible ? run.style : Style{.code = run.style.code};
            append_run(kept, std::move(run));
        }
    });
    return kept;
}

void append_code(std::string& line, std::string_view code) {
    std::size_t longest = 0;
    std::size_t ticks = 0;
    for (const char c : code) {
        ticks = c == '`' ? ticks + 1 : 0;
        longest = std::max(longest, ticks);
    }
    const std::string_view pad = longest > 0 ? " " : "";
    line.append(longest + 1, '`').append(pad).append(code).append(pad).append(longest + 1, '`');
}

void append_text(std::string& line, const Run& run) {
    if (run.style.code) {
        append_code(line, run.text);
    } else if (run.is_markdown) {
        line += run.text;
    } else {
        if (line.ends_with(']') && run.text.starts_with('(')) {
            line += '\\';
        }
        append_escaped(line, run.text, run.link != 0);
    }
}

void append_styled(std::string& line, std::span<Run> source) {
    const std::vector<Run> runs = drop_impossible_emphasis(source);
    const auto emphasis = [](const Run& run) { return emphasis_of(run.style); };
    for_each_group(std::span(runs), emphasis, [&](std::span<const Run> group) {
        const Style style = group.front().style;
        const std::size_t tildes = style.struck ? 2 : 0;
        const std::size_t stars = (style.bold ? 2 : 0) + (style.italic ? 1 : 0);
        line.append(tildes, '~').append(stars, '*');
        for (const Run& run : group) {
            append_text(line, run);
        }
        line.append(stars, '*').append(tildes, '~');
    });
}

/// The length of the white space or invisible character at the start of `text`, and which of the two it is.
std::pair<std::size_t, bool> leading_blank(std::string_view text) {
    if (static_cast<unsigned char>(text.front()) < 0x80) {
        return {is_space(text.front()) ? 1 : 0, true};
    }
    for (const std::string_view invisible : {"\u00AD", "\u200B", "\uFEFF"}) {
        if (text.starts_with(invisible)) {
            return {invisible.size(), false};
        }
    }
    return {text.starts_with("\u00A0") ? 2 : 0, true};
}

}  // namespace

void Inline::add(std::string_view text, Style style, bool is_markdown) {
    has_text_ = has_text_ || !trim(text).empty();
    append_run(runs_, {std::string(text), style, in_link_ ? targets_.size() : 0, is_markdown});
}

void Inline::text(std::string_view text, Style style) {
    for (std::size_t end = 0; (end = text.find_first_of("\r\n")) != std::string_view::npos;) {
        add(text.substr(0, end), style, false);
        line_break();
        text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
    }
    add(text, style, false);
}

void Inline::words(std::string_view text, Style style) {
    std::string collapsed;
    collapsed.reserve(text.size());
    bool after_space = runs_.empty() || runs_.back().text.ends_with(' ');
    while (!text.empty()) {
        const auto [size, is_visible] = leading_blank(text);
        if (size == 0) {
            collapsed += text.front();
            after_space = false;
        } else if (is_visible && !std::exchange(after_space, true)) {
            collapsed += ' ';
        }
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    add(collapsed, style, false);
}

void Inline::markdown(std::string_view markdown) {
    add(markdown, {}, true);
}

void Inline::image(std::string_view alt, std::string_view target) {
    const std::string label = one_line(alt);
    if (label.empty()) {
        return;
    }
    if (const std::string safe = safe_target(target); safe.empty()) {
        words(" " + label + " ");
    } else {
        std::string image = "![";
        append_escaped(image, label, true);
        markdown(image + "](" + safe + ")");
    }
}

void Inline::line_break() {
    if (in_link_) {
        words(" ");
    } else {
        end_line();
    }
}

void Inline::open_link(std::string_view target) {
    std::string safe = safe_target(target);
    in_link_ = !safe.empty();
    if (in_link_ && (targets_.empty() || targets_.back() != safe)) {
        targets_.push_back(std::move(safe));
    }
}

void Inline::end_line() {
    std::vector<Run> runs = move_spaces_out(runs_);
    std::string& line = lines_.emplace_back();
    const auto link_of = [](const Run& run) { return run.link; };
    for_each_group(std::span(runs), link_of, [&](std::span<Run> group) {
        const std::size_t link = group.front().link;
        if (link == 0) {
            append_styled(line, group);
            return;
        }
        if (line.ends_with('!')) {  // It would make an image of the link.
            line.insert(line.size() - 1, 1, '\\');
        }
        line += '[';
        append_styled(line, group);
        line.append("](").append(targets_[link - 1]).append(")");
    });
    runs_.clear();
    targets_.clear();
}

std::string Inline::take(Place place) {
    if (empty()) {
        runs_.clear();
        lines_.clear();
        return {};
    }
    end_line();
    // Two spaces keep a line break when the Markdown is rendered.
    const std::string_view line_end = place == Place::paragraph ? "  \n" : place == Place::cell ? "\n" : " ";
    std::string markdown;
    bool after_gap = false;
    for (const std::string& line : lines_) {
        if (!line.empty() && !markdown.empty()) {
            markdown += after_gap && place == Place::paragraph ? "\n\n" : line_end;
        }
        markdown += guard_line(line, place);
        after_gap = line.empty();
    }
    lines_.clear();
    in_link_ = has_text_ = false;
    return markdown;
}

std::string prefix_lines(std::string_view markdown, std::string_view first, std::string_view rest) {
    std::string prefixed;
    std::string_view prefix = first;
    for (const std::string_view line : split(markdown, '\n')) {
        prefixed.append(line.empty() ? prefix.substr(0, prefix.find_last_not_of(' ') + 1) : prefix);
        prefixed.append(line).append("\n");
        prefix = rest;
    }
    prefixed.resize(prefixed.empty() ? 0 : prefixed.size() - 1);
    return prefixed;
}

std::string list_item(std::string_view marker, std::string_view markdown, std::size_t depth) {
    constexpr std::size_t max_depth = 16;
    const std::string first = std::string(4 * std::min(depth, max_depth), ' ').append(marker).append(" ");
    return prefix_lines(markdown, first, std::string(first.size(), ' '));
}

std::string capture(const std::function<void(Draft&)>& write) {
    std::string markdown;
    Draft draft([&](const Description& /*unused*/, const Part& part) { markdown += part.markdown; });
    write(draft);
    draft.finish();
    markdown.resize(markdown.find_last_not_of('\n') + 1);
    return markdown;
}

}  // namespace recount::markup
