#include "convert/office/writer.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "convert/markup_escape.hpp"
#include "convert/sheet_layout.hpp"

namespace recount::office {
namespace {

using Kind = Block::Kind;
using markup::Place;

/// Contracts set whole clauses in heading styles.
constexpr std::size_t max_heading_bytes = 300;
constexpr std::size_t max_quote_bytes = 80;
constexpr std::size_t max_page_label_bytes = 20;

bool is_all_fixed_width(const Block& block) {
    return std::ranges::all_of(block.runs,
                               [](const Run& run) { return run.style.code || trim(run.text).empty(); });
}

void add_lines(markup::Inline& line, std::string_view text, markup::Style style) {
    for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;
         text.remove_prefix(end + 1)) {
        line.words(text.substr(0, end), style);
        line.line_break();
    }
    line.words(text, style);
}

std::string render(const Block& block, Place place, std::string_view label = {}) {
    // Prose in a typewriter face is not code.
    const bool may_be_code = block.kind == Kind::code || !is_all_fixed_width(block);
    markup::Inline line;
    if (!label.empty() && block.has_words()) {
        line.words(std::string(label) + " ");
    }
    for (const Run& run : block.runs) {
        markup::Style style = run.style;
        style.code = style.code && may_be_code;
        style.bold = style.bold && place != Place::heading;
        switch (run.kind) {
            case Run::Kind::text:
                add_lines(line, run.text, style);
                break;
            case Run::Kind::markdown:
                line.markdown(run.text);
                break;
            case Run::Kind::link_start:
                line.open_link(run.text);
                break;
            case Run::Kind::link_end:
                line.close_link();
                break;
        }
    }
    return line.take(place);
}

bool looks_like_code(std::string_view text) {
    text = trim(text);
    const auto calls = [](char a, char b) { return is_ascii_letter(a) && b == '('; };
    return text.find_first_of("{}=") != std::string_view::npos || text.starts_with("$ ") ||
           text.starts_with("#include") || text.contains("</") ||
           std::ranges::adjacent_find(text, calls) != text.end();
}

/// Whether Markdown has this kind of list number.
bool is_list_marker(std::string_view label) {
    return label.size() > 1 && label.size() < 10 &&
           label.find_first_not_of("0123456789") == label.size() - 1 &&
           (label.ends_with('.') || label.ends_with(')'));
}

/// A frame around text, or columns of a page, rather than data.
bool is_layout(const Table& table) {
    std::size_t filled = 0;
    for (const Table::Cell& cell : table.cells) {
        const auto count = std::ranges::count_if(cell.blocks, &Block::has_content);
        if (count > 2 && std::ranges::contains(cell.blocks, Kind::heading, &Block::kind)) {
            return true;
        }
        filled += count > 0 ? 1 : 0;
    }
    return filled <= 1;
}

void append_line(std::string& text, std::string_view separator, std::string_view line) {
    text.append(text.empty() || line.empty() ? "" : separator).append(line);
}

/// Without the marks of notes.
std::string words_of(const Block& block) {
    std::string text;
    for (const Run& run : block.runs) {
        text += run.kind == Run::Kind::text ? run.text : std::string_view();
    }
    return one_line(text);
}

/// Makes the comments on a paragraph say which one that is.
void quote_in_comments(Block& block) {
    if (!std::ranges::contains(block.inside, Kind::comment, &Block::kind) || !block.has_words()) {
        return;
    }
    const std::string text = words_of(block);
    const std::string_view start = utf8_prefix(text, max_quote_bytes);
    const bool is_whole = start.size() == text.size();
    const std::string quote =
        fmt::format("“{}{}”", is_whole ? start : start.substr(0, start.rfind(' ')), is_whole ? "" : " …");
    for (Block& aside : block.inside) {
        aside.add(aside.kind == Kind::comment ? quote : std::string_view());
    }
}

}  // namespace

void Writer::write(Blocks blocks) {
    for (Block& block : blocks) {
        write(std::move(block));
    }
}

void Writer::settle_kind(Block& block) const {
    if (block.kind == Kind::heading || block.kind == Kind::title) {
        block.kind = block.plain().size() > max_heading_bytes ? Kind::text : block.kind;
    } else if (block.kind == Kind::text && !block.runs.empty() && is_all_fixed_width(block)) {
        const std::string text = block.plain();
        block.kind =
            looks_like_code(text) || (!code_.empty() && !text.ends_with('.')) ? Kind::code : Kind::text;
    }
}

void Writer::write(Block block) {
    settle_kind(block);
    quote_in_comments(block);
    if (block.kind == Kind::note || block.kind == Kind::comment) {
        flush();
        write_aside(std::move(block));
        return;
    }
    if (block.kind == Kind::table) {
        flush();
        write_table(block.table);
    } else if (!code_.empty() && (block.kind == Kind::code || !block.has_words())) {
        code_.append(block.plain()).append("\n");
    } else if (block.has_words()) {
        if (block.kind != Kind::item || !code_.empty()) {
            flush();
        }
        if (block.kind == Kind::item) {
            write_item(block);
        } else if (block.kind == Kind::code) {
            code_ = block.plain() + "\n";
        } else if (block.kind == Kind::heading || block.kind == Kind::title) {
            write_heading(block);
        } else {
            const std::string text = render(block, Place::paragraph, block.label);
            draft_.block(block.kind == Kind::quote ? markup::prefix_lines(text, "> ", "> ") : text);
        }
    }
    std::ranges::move(block.inside, std::back_inserter(asides_));
    if (list_.empty() && code_.empty()) {
        flush();
    }
}

void Writer::flush() {
    draft_.block(std::exchange(list_, {}));
    list_levels_.clear();
    if (!code_.empty()) {
        draft_.code(std::exchange(code_, {}), "");
    }
    if (!asides_.empty()) {
        write(std::exchange(asides_, {}));
        flush();
    }
}

void Writer::write_heading(const Block& block) {
    const bool is_title = block.kind == Kind::title;
    // What the page shows is more often right than the file's properties, which copies inherit.
    if (is_title && std::exchange(may_name_, false)) {
        draft_.description().title = words_of(block);
    }
    may_name_ = false;
    has_title_ = has_title_ || is_title;
    draft_.heading(is_title ? 1 : block.level + (has_title_ ? 1 : 0),
                   render(block, Place::heading, block.label));
}

void Writer::write_item(const Block& block) {
    const bool is_numbered = is_list_marker(block.label);
    const std::size_t last_depth = list_levels_.size();
    while (!list_levels_.empty() && list_levels_.back() >= block.level) {
        list_levels_.pop_back();
    }
    if (list_levels_.empty()) {
        const bool is_first = is_numbered && block.label.size() == 2 && block.label.starts_with('1');
        if (is_first || is_numbered != is_list_numbered_ || list_.size() > Draft::part_bytes) {
            flush();
        }
        is_list_numbered_ = is_numbered;
    } else if (list_levels_.size() == last_depth && is_numbered &&
               block.label.substr(0, block.label.size() - 1) != "1") {
        list_ += '\n';  // Only a list that starts at 1 can follow a line of text directly.
    }
    const std::string text = render(block, Place::paragraph, is_numbered ? "" : block.label);
    list_.append(markup::list_item(is_numbered ? block.label : "-", text, list_levels_.size())).append("\n");
    list_levels_.push_back(block.level);
}

void Writer::write_table(Table& table) {
    if (is_layout(table)) {
        for (Table::Cell& cell : table.cells) {
            write(std::move(cell.blocks));
            flush();
        }
        return;
    }
    std::vector<Grid::Cell> cells;
    std::size_t width = 0;
    for (Table::Cell& cell : table.cells) {
        width = std::max(width, cell.column + cell.span.columns);
        if (std::string text = flatten(cell.blocks); !text.empty()) {
            cells.push_back(
                {.row = cell.row, .column = cell.column, .span = cell.span, .markdown = std::move(text)});
        }
    }
    std::span<Grid::Cell> body = cells;
    std::size_t header_rows = table.header_rows;
    if (body.size() > 2 && width > 1 && body.front().span.columns == width) {  // A title across the table.
        draft_.block(markup::guard_line(one_line(body.front().markdown), Place::paragraph));
        body = body.subspan(1);
        header_rows -= header_rows > 0 ? 1 : 0;
    }
    Grid grid;
    grid.set_header_rows(header_rows > 0 ? header_rows : sheet_layout::header_rows(body));
    for (Grid::Cell& cell : body) {
        grid.put(cell.row, cell.column, std::move(cell.markdown), cell.span);
    }
    std::move(grid).write(draft_);
}

void Writer::write_aside(Block aside) {
    if (aside.kind == Kind::note) {
        draft_.block(aside.label + ": " + one_line(flatten(aside.inside)));
        flush();
    } else if (!trim(plain(aside.inside)).empty()) {
        comments_.push_back(std::move(aside));
    }
}

void Writer::write_comments(int heading_level) {
    flush();
    draft_.heading(heading_level, comments_.empty() ? "" : "Comments");
    for (const Block& comment : std::exchange(comments_, {})) {
        std::string label = comment.label.empty() ? "Comment" : comment.label;
        append_line(label, " on ", comment.plain());
        draft_.turn({.speaker = {.name = comment.label}, .time = comment.time},
                    fmt::format("**{}:** ", markup::escape(label, Place::cell)), trim(plain(comment.inside)));
    }
}

/// As lines of inline Markdown, for where no blocks can stand.
std::string Writer::flatten(Blocks& blocks) {
    std::string text;
    for (Block& block : blocks) {
        if (block.kind == Kind::note || block.kind == Kind::comment) {
            asides_.push_back(std::move(block));
            continue;
        }
        quote_in_comments(block);
        const bool is_bullet = block.kind == Kind::item && block.label.empty();
        append_line(text, "\n", render(block, Place::cell, is_bullet ? "-" : block.label));
        append_line(text, "\n", flatten(block.table));
        append_line(text, "\n", flatten(block.inside));
    }
    return text;
}

std::string Writer::flatten(Table& table) {
    std::string text;
    std::size_t row = 0;
    for (Table::Cell& cell : table.cells) {
        if (const std::string words = one_line(flatten(cell.blocks)); !words.empty()) {
            append_line(text, std::exchange(row, cell.row) == cell.row ? " ; " : "\n", words);
        }
    }
    return text;
}

void Writer::write_running_text(Blocks blocks) {
    for (Block& block : blocks) {
        const std::string text = one_line(block.plain());
        const bool is_page_label = block.has_page_number && text.size() <= max_page_label_bytes;
        if (!text.empty() && !is_page_label && running_lines_.insert(text).second) {
            write(Block{.label = "Header or footer:", .runs = std::move(block.runs)});
        }
        for (Table::Cell& cell : block.table.cells) {
            write_running_text(std::move(cell.blocks));
        }
        write_running_text(std::move(block.inside));
    }
}

void Writer::write_slide(int number, std::string_view title, Blocks content, Blocks notes) {
    flush();
    draft_.locate({.slide = number});
    std::erase_if(notes, [](const Block& block) { return !block.has_content(); });
    const std::string name = one_line(title);
    if (name.empty() && notes.empty() && std::ranges::none_of(content, &Block::has_content)) {
        return;
    }
    if (number == 1 && may_name_ && !name.empty()) {
        draft_.description().title = utf8_prefix(name, max_heading_bytes);
    }
    draft_.heading(2, name.empty() ? fmt::format("Slide {}", number) : markup::escape(name, Place::heading));
    write(std::move(content));
    flush();
    if (!notes.empty()) {
        draft_.block("**Speaker notes:**");
        write(std::move(notes));
        flush();
    }
}

}  // namespace recount::office
