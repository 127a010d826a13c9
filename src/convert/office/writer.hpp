#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "convert/draft.hpp"
#include "convert/office/block.hpp"

namespace recount::office {

/// Writes Blocks as Markdown. A note follows the paragraph, list or table that it belongs to, so that both
/// land in one passage. Comments get a section of their own, so that no passage mixes them with the author's
/// words.
class Writer {
public:
    /// A title at the start of a whole document becomes its Description's.
    enum class Scope : std::uint8_t { document, excerpt };

    explicit Writer(Draft& draft, Scope scope = Scope::document)
        : draft_(draft), may_name_(scope == Scope::document) {}

    void write(Block block);
    void write(Blocks blocks);
    /// A page's header or footer: each line once, and none that is only a page number.
    void write_running_text(Blocks blocks);
    /// Writes a slide under its title, or under its number if it has none.
    void write_slide(int number, std::string_view title, Blocks content, Blocks notes);
    /// Ends an open list or stretch of code. Call it before using the Draft directly.
    void flush();
    /// Ends a slide or a sheet, and writes its comments.
    void end_section() { write_comments(3); }
    /// Ends a whole text, and writes its comments.
    void finish() { write_comments(has_title_ ? 2 : 1); }

private:
    void settle_kind(Block& block) const;
    void write_heading(const Block& block);
    void write_item(const Block& block);
    void write_table(Table& table);
    void write_aside(Block aside);
    void write_comments(int heading_level);
    std::string flatten(Blocks& blocks);
    std::string flatten(Table& table);

    Draft& draft_;
    bool may_name_;
    bool has_title_ = false;
    std::string list_;
    std::vector<int> list_levels_;
    bool is_list_numbered_ = false;
    std::string code_;
    Blocks asides_;
    Blocks comments_;
    std::set<std::string> running_lines_;
};

}  // namespace recount::office
