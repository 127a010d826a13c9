#include "convert/markdown.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "base/markdown.hpp"
#include "base/text.hpp"
#include "convert/formats.hpp"
#include "convert/front_matter.hpp"
#include "convert/text_input.hpp"

namespace recount {
namespace {

/// Copies Markdown to a draft, and follows it just far enough to find the title, and to keep fences and
/// tables whole.
class MarkdownCopier {
public:
    explicit MarkdownCopier(Draft& draft) : draft_(draft), writer_(draft) {}

    void copy(std::string_view line, bool at_line_start) {
        // A table that ends with this line needs no head in the next part.
        if (at_line_start) {
            follow_table(line);
        }
        end_part_if_due(at_line_start);
        if (at_line_start) {
            follow(line);
        }
        writer_.write(fence_ ? std::string(line) : data_.pass(line));
    }

private:
    void follow_table(std::string_view line) {
        if (fence_ || trim(line).empty() || heading_level(line) != 0 || Fence::opened_by(line)) {
            table_head_.clear();
        } else if (table_head_.empty() && !last_row_.empty() && is_table_delimiter(line)) {
            table_head_ = last_row_ + std::string(line);
        }
        last_row_ = line.contains('|') && line.ends_with('\n') ? line : "";
    }

    void follow(std::string_view line) {
        if (fence_) {
            fence_ = fence_.is_closed_by(line) ? Fence{} : fence_;
            return;
        }
        fence_ = Fence::opened_by(line);
        std::string& title = draft_.description().title;
        if (!in_first_part_ || !title.empty()) {
            return;
        }
        if (heading_level(line) == 1) {
            title = heading_text(line);
        } else if (underline_level(line) == 1) {
            title = heading_text(first_line_);
        }
        const bool ends_block = trim(line).empty() || fence_ || heading_level(line) != 0;
        first_line_ = after_block_ && !ends_block ? line : "";
        after_block_ = ends_block;
    }

    /// Each part is read on its own, so a fence that outgrows one is closed, and opened again in the next.
    /// A table takes its head along.
    void end_part_if_due(bool at_line_start) {
        if (fence_ && !writer_.is_overdue()) {
            return;
        }
        fence_.length = std::min(fence_.length, Draft::part_bytes / 4);
        const std::string fence = fence_ ? std::string(fence_.length, fence_.mark) + "\n" : "";
        if (fence_) {
            writer_.write(at_line_start ? fence : "\n" + fence);
        }
        if (writer_.end_part_if_due()) {
            in_first_part_ = false;
            writer_.write(fence_ || !at_line_start ? fence : table_head_);
        }
    }

    Draft& draft_;
    LineWriter writer_;
    DataFilter data_;
    Fence fence_;
    std::string last_row_;    ///< The last line, if it could be a table's header.
    std::string table_head_;  ///< Of the table that is open.
    std::string first_line_;  ///< The last line, if it started a block: an underline makes it a heading.
    bool after_block_ = true;
    bool in_first_part_ = true;
};

Match recognise_markdown(const Probe& probe) {
    constexpr auto extensions =
        std::to_array<std::string_view>({"md", "markdown", "mdown", "mkd", "mkdn", "mdx", "qmd", "rmd"});
    return std::ranges::contains(extensions, probe.extension) ? Match::by_name : Match::none;
}

void convert_markdown(const Input& input, Draft& draft) {
    TextInput text(input, draft);
    read_front_matter(text.stream(), input.options.zone, draft);
    MarkdownCopier copier(draft);
    for (std::string_view line = text.read_line(); !line.empty(); line = text.read_line()) {
        copier.copy(line, text.at_line_start());
    }
}

}  // namespace

std::string DataFilter::pass(std::string_view piece) {
    constexpr std::string_view mark = ";base64,";
    // A short one may be an example, and costs nothing.
    constexpr std::size_t max_kept_bytes = 200;
    const auto is_data = [](char c) {
        return is_ascii_letter(c) || is_digit(c) || c == '+' || c == '/' || c == '=';
    };
    std::string kept;
    while (!piece.empty()) {
        if (!in_data_) {
            const std::size_t at = piece.find(mark);
            if (at == std::string_view::npos) {
                return kept.append(piece);
            }
            kept += piece.substr(0, at + mark.size());
            piece.remove_prefix(at + mark.size());
        }
        const auto size = static_cast<std::size_t>(std::ranges::find_if_not(piece, is_data) - piece.begin());
        const bool is_dropped = in_data_ || size > max_kept_bytes;
        piece.remove_prefix(is_dropped ? size : 0);
        in_data_ = is_dropped && piece.empty();
    }
    return kept;
}

void copy_markdown(std::string_view markdown, const Location& location, Draft& draft) {
    constexpr std::size_t piece_bytes = std::size_t{64} * 1024;
    MarkdownCopier copier(draft);
    markdown = trim(markdown);
    draft.verbatim(draft.has_text() ? "\n" : "");
    draft.boundary();
    draft.locate(location);
    for (bool at_line_start = true; !markdown.empty();) {
        const std::string_view front = utf8_prefix(markdown, piece_bytes);
        const std::string_view line = front.substr(0, std::min(front.find('\n'), front.size()) + 1);
        copier.copy(line, at_line_start);
        at_line_start = line.ends_with('\n');
        markdown.remove_prefix(line.size());
    }
    draft.verbatim("\n");
}

const Converter markdown_converter{
    .name = "markdown", .version = 1, .recognise = recognise_markdown, .convert = convert_markdown};

}  // namespace recount
