#include "convert/draft.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/stop.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::size_t max_warnings = 20;
constexpr std::size_t max_language_bytes = 64;

void append_cell(std::string& line, std::string_view cell) {
    line += ' ';
    for (const char c : trim(cell)) {
        if (c == '|') {
            line += "\\|";
        } else if (c == '\n') {
            line += "<br>";
        } else if (c != '\r') {
            line += c;
        }
    }
}

void append_row(std::string& line, std::span<const std::string> cells, std::size_t width) {
    for (std::size_t i = 0; i < std::max(width, cells.size()); ++i) {
        const std::string_view cell = i < cells.size() ? std::string_view(cells[i]) : "";
        if (i < width) {
            line += i == 0 ? "|" : " |";
            append_cell(line, cell);
        } else if (!trim(cell).empty()) {
            line += " ;";
            append_cell(line, cell);
        }
    }
    line += " |\n";
}

/// Without empty lines before it or white space after it. The first line keeps its indentation.
std::string_view trim_block(std::string_view text) {
    const std::string_view core = trim(text);
    const std::size_t line_start = std::string_view(text.begin(), core.begin()).rfind('\n') + 1;
    return core.empty() ? core : std::string_view(text.begin() + line_start, core.end());
}

}  // namespace

void Draft::warn(std::string sentence) {
    auto& warnings = description_.warnings;
    if (warnings.size() == max_warnings) {
        warnings.emplace_back("There are more warnings.");
    } else if (warnings.size() < max_warnings && !std::ranges::contains(warnings, sentence)) {
        warnings.push_back(std::move(sentence));
    }
}

void Draft::locate(Location location) {
    location_ = std::move(location);
}

void Draft::open_block() {
    std::string& markdown = part_.markdown;
    while (!markdown.empty() && !markdown.ends_with("\n\n")) {
        markdown += '\n';
    }
    boundary();
}

void Draft::verbatim(std::string_view text) {
    const Location last = part_.source_map.empty() ? Location{} : part_.source_map.back().location;
    if (location_ != last) {
        part_.source_map.push_back({.start = part_.markdown.size(), .location = location_});
    }
    has_text_ = has_text_ || !trim(text).empty();
    part_.markdown += text;
}

void Draft::block(std::string_view markdown) {
    if (const std::string_view text = trim_block(markdown); !text.empty()) {
        open_block();
        verbatim(text);
        part_.markdown += '\n';
    }
}

void Draft::heading(int level, std::string_view markdown) {
    if (!trim(markdown).empty()) {
        block(std::string(static_cast<std::size_t>(std::clamp(level, 1, 6)), '#') + " " + one_line(markdown));
    }
}

void Draft::code(std::string_view text, std::string_view language) {
    std::size_t longest_run = 2;
    std::size_t run = 0;
    for (const char c : text) {
        run = c == '`' ? run + 1 : 0;
        longest_run = std::max(longest_run, run);
    }
    const std::string fence(longest_run + 1, '`');
    language = utf8_prefix(language, max_language_bytes);
    if (const std::string_view lines = trim_block(text); !lines.empty()) {
        block(fence + replace_all(one_line(language), "`", "") + "\n" + std::string(lines) + "\n" + fence);
    }
}

void Draft::turn(Turn turn, std::string_view label, std::string_view words) {
    words = trim_block(words);
    if (words.empty()) {
        return;
    }
    open_block();
    turn.label_start = part_.markdown.size();
    verbatim(label);
    turn.span = {.start = part_.markdown.size(), .end = part_.markdown.size() + words.size()};
    verbatim(words);
    part_.markdown += '\n';
    part_.turns.push_back(std::move(turn));
}

void Draft::table(std::span<const std::string> header) {
    table_width_ = std::max<std::size_t>(header.size(), 1);
    table_head_.clear();
    append_row(table_head_, header, table_width_);
    append_row(table_head_, std::vector<std::string>(table_width_, "---"), table_width_);
    block(table_head_);
}

void Draft::row(std::span<const std::string> cells) {
    // A head that fills a part by itself must not come before every row.
    if (is_part_full() && part_.markdown.size() >= 2 * table_head_.size()) {
        block(table_head_);
    }
    std::string line;
    append_row(line, cells, table_width_);
    verbatim(line);
}

void Draft::boundary() {
    if (is_part_full()) {
        hand_on();
    }
}

void Draft::finish() {
    if (has_text_ && !part_.markdown.empty()) {
        hand_on();
    }
}

void Draft::hand_on() {
    throw_if_stopped();
    sink_(description_, std::exchange(part_, {}));
}

}  // namespace recount
