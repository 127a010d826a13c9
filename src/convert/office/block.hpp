#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/time.hpp"
#include "convert/grid.hpp"
#include "convert/markup.hpp"

/// What word processors and presentations have in common. Each format's reader makes Blocks, and the one
/// Writer makes Markdown of them.
namespace recount::office {

struct Font {
    markup::Style style;  ///< `code` stands for a typeface of fixed width.
    bool is_raised = false;
    bool is_hidden = false;
};

[[nodiscard]] bool is_fixed_width(std::string_view typeface);
/// What the character `code` shows in a typeface such as Symbol or Wingdings. Empty for any other typeface.
[[nodiscard]] std::string symbol(std::string_view typeface, unsigned code);

struct Run {
    enum class Kind : std::uint8_t { text, markdown, link_start, link_end };

    Kind kind = Kind::text;
    std::string text;  ///< A link's target, for its start.
    markup::Style style;
};

struct Block;
using Blocks = std::vector<Block>;

struct Table {
    struct Cell {
        std::size_t row = 0;
        std::size_t column = 0;
        CellSpan span;
        Blocks blocks;
    };

    /// Cells come row by row, from left to right.
    void add(Cell cell);
    /// Makes the last cell that starts in `column` reach down to `row`.
    void extend_down(std::size_t row, std::size_t column);

    std::vector<Cell> cells;
    std::size_t header_rows = 0;                        ///< Zero if the file does not say.
    std::map<std::size_t, std::size_t> last_in_column;  ///< Indexes of `cells`.
};

/// A paragraph, a table, or something said beside the text.
struct Block {
    enum class Kind : std::uint8_t { text, title, heading, item, code, quote, table, note, comment };

    Kind kind = Kind::text;
    int level = 0;          ///< A heading's counts from 1. An item lies inside the last one of a lower level.
    std::string label;      ///< A heading's, item's or note's number as shown, or who wrote a comment.
    std::vector<Run> runs;  ///< A paragraph's text, or what a comment is about.
    Table table;
    Blocks inside;  ///< The content of a note or comment; else the notes, comments and boxes anchored here.
    std::optional<Time> time;
    bool has_page_number = false;

    /// "\n" breaks the line.
    void add(std::string_view text, const Font& font = {});
    void add_markdown(std::string markdown);
    void start_link(std::string_view target);
    void end_link();
    void add_note(int number, Blocks content);
    void anchor(Blocks blocks);
    /// Puts a paragraph into a list. A heading only takes the number.
    void make_item(int depth, std::string number);

    [[nodiscard]] std::string plain() const;
    [[nodiscard]] bool has_words() const;
    /// Words, a table, or either of them inside.
    [[nodiscard]] bool has_content() const;
};

[[nodiscard]] Block paragraph(std::string_view text);
[[nodiscard]] Block comment(std::string_view author, std::optional<Time> time, Blocks content);
[[nodiscard]] Block as_block(Table table);
/// The paragraphs' text, a line each.
[[nodiscard]] std::string plain(const Blocks& blocks);

/// Gives `block` the kind that a paragraph style of this name stands for, if it stands for one.
bool apply_style_name(std::string_view name, Block& block);
/// Where the code of a Word field, such as `HYPERLINK "https://example.org"`, links to.
[[nodiscard]] std::string field_link(std::string_view code);
[[nodiscard]] bool is_page_field(std::string_view code);

/// A picture stands as its description.
void add_picture(std::string_view description, Block& paragraph, Draft& draft);
void warn_of_object(Draft& draft);
void warn_of_hidden_text(Draft& draft);

}  // namespace recount::office
