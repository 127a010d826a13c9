#include "convert/office/workbook.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "convert/office/writer.hpp"

namespace recount::office {
namespace {

std::string column_letters(std::size_t column) {
    return (column < 26 ? "" : column_letters((column / 26) - 1)) + static_cast<char>('A' + (column % 26));
}

}  // namespace

Worksheet::Worksheet(std::string_view name, Draft& draft, Budget& budget)
    : name_(one_line(utf8_prefix(name, 200))), draft_(draft), budget_(budget), cells_(draft) {}

void Worksheet::write_heading() {
    if (!std::exchange(has_heading_, true)) {
        draft_.locate({.sheet = name_});
        draft_.heading(2, markup::escape(name_, markup::Place::heading));
    }
}

void Worksheet::put(std::size_t row, std::size_t column, std::string_view text, CellSpan span) {
    budget_.spend(text.size());  // A file can name one long text in every cell.
    if (!trim(text).empty()) {
        write_heading();
        cells_.put(row, column, text, span);
    }
}

void Worksheet::add(Blocks blocks) {
    for (Block& block : blocks) {
        if (block.has_content()) {
            floating_.push_back(std::move(block));
        }
    }
}

void Worksheet::add_comment(std::size_t row, std::size_t column, Block comment) {
    const std::string text = plain(comment.inside);
    // Excel starts the text with its author's name.
    const std::size_t start = text.starts_with(comment.label + ":") ? comment.label.size() + 1 : 0;
    comment.inside = {paragraph(text.substr(start))};
    comment.add(fmt::format("{}{}", column_letters(column), row + 1));
    floating_.push_back(std::move(comment));
}

void Worksheet::finish() {
    cells_.finish();
    if (!floating_.empty()) {
        write_heading();
        Writer writer(draft_, Writer::Scope::excerpt);
        writer.write(std::move(floating_));
        writer.end_section();
    }
}

void SharedStrings::add(std::string_view text) {
    bytes_ += text;
    starts_.push_back(bytes_.size());
    if (bytes_.size() + (starts_.size() * sizeof(std::size_t)) > max_bytes_) {
        fail(ErrorCode::limit, "The workbook's text is too large to hold in memory.",
             "Save its sheets as CSV, or raise `limits.whole_file_mb`.");
    }
}

std::string_view SharedStrings::operator[](std::size_t index) const {
    return index < starts_.size() - 1
               ? std::string_view(bytes_).substr(starts_[index], starts_[index + 1] - starts_[index])
               : std::string_view();
}

}  // namespace recount::office
