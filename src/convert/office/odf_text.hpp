#pragma once

#include <map>
#include <string>
#include <string_view>

#include "convert/office/block.hpp"
#include "convert/office/odf_styles.hpp"
#include "convert/office/package.hpp"

namespace recount::office {

/// Reads the paragraphs, lists, tables and frames that every kind of OpenDocument is made of.
class OdfText {
public:
    explicit OdfText(Package& package) : package_(package) {}

    [[nodiscard]] OdfStyles& styles() { return styles_; }
    void read_block(const xml::Node& node, Blocks& blocks);
    /// Of the children.
    [[nodiscard]] Blocks read_blocks(const xml::Node& parent);
    /// A worksheet's charts show cells that are written anyway.
    void omit_chart_data() { keeps_chart_data_ = false; }

private:
    Block read_paragraph(const xml::Node& node);
    void read_inline(const xml::Node& parent, const Font& font, Block& block);
    void read_list(const xml::Node& list, std::string_view style, int level, Blocks& blocks);
    Block read_table(const xml::Node& node);
    void read_frame(const xml::Node& frame, Block& block);
    void read_object(const xml::Node& object, Block& block);

    Package& package_;
    OdfStyles styles_;
    std::map<std::string, ListCounter, std::less<>> counters_;  ///< Of the last list in each style.
    ListCounter outline_;
    int note_count_ = 0;
    bool keeps_chart_data_ = true;
    bool is_in_object_ = false;
};

[[nodiscard]] CellSpan span_of(const xml::Node& cell);
/// How often a row or a cell stands.
[[nodiscard]] std::size_t repeats_of(const xml::Node& node);

}  // namespace recount::office
