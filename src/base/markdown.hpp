#pragma once

#include <string>
#include <string_view>

namespace recount {

// What one line of Markdown is, as far as the line alone tells. Lines may come with their "\n".

/// The line at `offset`, with its "\n". Moves `offset` past it.
[[nodiscard]] std::string_view next_line(std::string_view text, std::size_t& offset);

/// Columns of white space before the text; a tab counts four.
[[nodiscard]] std::size_t indentation(std::string_view line);

/// 1 to 6 for "# Heading"; else 0.
[[nodiscard]] int heading_level(std::string_view line);
/// 1 for "===" and 2 for "---", which make a heading of the line above; else 0.
[[nodiscard]] int underline_level(std::string_view line);
/// A heading's words on one line, without its marks, link targets, images and emphasis.
[[nodiscard]] std::string heading_text(std::string_view line);

[[nodiscard]] bool is_rule(std::string_view line);
/// The "|---|---|" under a table's header.
[[nodiscard]] bool is_table_delimiter(std::string_view line);
/// The bytes up to the end of a list item's bullet or number; 0 for any other line.
[[nodiscard]] std::size_t list_marker_size(std::string_view line);

/// The fence around a block of code.
struct Fence {
    char mark = 0;
    std::size_t length = 0;  ///< 0 where there is no fence.
    std::size_t indent = 0;

    [[nodiscard]] static Fence opened_by(std::string_view line);
    [[nodiscard]] bool is_closed_by(std::string_view line) const;
    explicit operator bool() const { return length != 0; }
};

}  // namespace recount
