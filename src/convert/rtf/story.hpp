#pragma once

#include <string>
#include <vector>

#include "convert/office/block.hpp"
#include "convert/rtf/tokens.hpp"

namespace recount::rtf {

/// What holds for a paragraph when it ends.
struct ParagraphFormat {
    office::Block::Kind kind = office::Block::Kind::text;
    int heading_level = 0;
    bool is_in_list = false;
    int list_level = 0;
    bool is_in_table = false;
};

/// Gathers the paragraphs and tables of the body, a note or a text box. RTF has no tables as such, only
/// paragraphs that end as cells, and rows that say where their cells' edges are.
class Story {
public:
    /// The paragraph that is being read.
    [[nodiscard]] office::Block& paragraph();
    /// The number or bullet that the file shows before that paragraph.
    void set_label(std::string_view label);
    void end_paragraph(const ParagraphFormat& format);
    /// Whether it was a word about tables.
    bool read_table_word(const Token& word, const ParagraphFormat& format);

    /// Those that are complete.
    [[nodiscard]] office::Blocks take_blocks();
    [[nodiscard]] office::Blocks finish(const ParagraphFormat& format);

private:
    struct CellFormat {
        std::int64_t right_edge = 0;
        bool joins_left = false;
        bool joins_above = false;
    };

    struct Row {
        std::vector<CellFormat> formats;
        std::vector<office::Blocks> cells;
        bool is_header = false;
    };

    office::Block take_paragraph(const ParagraphFormat& format);
    void end_row();
    void end_table();
    [[nodiscard]] std::vector<std::int64_t> column_edges() const;

    office::Block paragraph_;
    std::optional<std::string> label_;
    bool follows_inner_cell_ = false;
    office::Blocks blocks_;
    office::Blocks cell_;
    CellFormat next_format_;
    Row row_;
    std::vector<Row> rows_;
};

}  // namespace recount::rtf
