#include "convert/pdf/blocks.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "convert/pdf/characters.hpp"
#include "convert/pdf/columns.hpp"
#include "convert/pdf/find_tables.hpp"

namespace recount::pdf {
namespace {

/// A page with more is a map or a plan. It is read row by row.
constexpr std::size_t max_phrases_for_tables = 20'000;

const std::string& first_word(const Phrase& line) {
    return line.words.front().text;
}

bool ends_open(const Phrase& line) {
    return line.words.front().is_mirrored ? !ends_sentence(text_of(line))
                                          : !ends_sentence(line.words.back().text);
}

bool starts_lower(const Phrase& line) {
    return is_lower_case(first_character(first_word(line)));
}

bool has_marker(const Phrase& line) {
    return line.words.size() > 1 && (is_bullet(first_word(line)) || is_enumerator(first_word(line)));
}

bool have_one_size(const Phrase& a, const Phrase& b) {
    // OCR guesses a size for each line.
    const bool reads_on = starts_lower(b) && ends_open(a) && a.is_prose();
    return std::abs(a.size - b.size) < (reads_on ? 0.25F : 0.08F) * std::max(a.size, b.size);
}

bool changes_weight(const Phrase& a, const Phrase& b) {
    const float above = a.share(wire::bold);
    const float below = b.share(wire::bold);
    return !starts_lower(b) && ((above > 0.95F && below < 0.6F) || (above < 0.05F && below > 0.95F));
}

/// The usual distance from one line of a paragraph to the next, as a share of the size.
float leading_of(std::span<const Phrase> lines) {
    std::vector<float> steps;
    for (std::size_t i = 1; i < lines.size(); ++i) {
        const float step = (lines[i].baseline - lines[i - 1].baseline) / lines[i].size;
        if (lines[i - 1].is_prose() && !lines[i].is_table() && step < 2.7F && ends_open(lines[i - 1]) &&
            !has_marker(lines[i]) && (starts_lower(lines[i]) || lines[i].is_prose()) &&
            have_one_size(lines[i - 1], lines[i])) {
            steps.push_back(step);
        }
    }
    return median(steps, 1.3F);
}

/// Groups the lines of one column.
class Grouper {
public:
    Grouper(std::vector<Phrase> lines, const BodyStyle& body)
        : lines_(std::move(lines)), body_(body), leading_(leading_of(lines_)), column_(lines_.front().box) {
        for (const Phrase& line : lines_) {
            column_.include(line.box);
        }
    }

    void group(Tables& tables, std::vector<Block>& blocks) && {
        for (std::size_t first = 0, end = 1; first < lines_.size(); first = end++) {
            if (lines_[first].is_table()) {
                blocks.push_back(
                    {.kind = Block::Kind::table, .table = std::move(tables.found[lines_[first].table])});
                continue;
            }
            while (end < lines_.size() && is_near(lines_[end - 1], lines_[end])) {
                ++end;
            }
            split(std::span(lines_).subspan(first, end - first), blocks);
        }
    }

private:
    [[nodiscard]] bool is_code(const Phrase& line) const {
        return !body_.is_monospace && line.share(wire::monospace) > 0.9F;
    }

    [[nodiscard]] bool is_near(const Phrase& last, const Phrase& line) const {
        if (line.is_table()) {
            return false;
        }
        const float step = (line.baseline - last.baseline) / std::max(line.size, last.size);
        if (is_code(last) && is_code(line)) {
            return step < 3.2F;
        }
        const bool is_beside = line.box.left > last.box.right || line.box.right < last.box.left;
        const bool reads_on = last.is_prose() && ends_open(last) && starts_lower(line);
        const float most = line.size > 1.15F * body_.size ? std::max(leading_, 1.45F) : leading_;
        // A path or a name in code type may fill one line of a paragraph.
        const bool is_wrapped = ends_open(last) && last.box.width() > 0.7F * column_.width() &&
                                line.box.left < last.box.left + 2 * line.size;
        return step < most * (reads_on ? 1.45F : 1.16F) && !is_beside && !changes_weight(last, line) &&
               (is_code(last) == is_code(line) ? have_one_size(last, line) : is_wrapped);
    }

    /// Whether the next line's first word would have fitted.
    static bool stops_short(const Phrase& last, const Phrase& line, float right) {
        const Word& word = line.words.front();
        const float needed = is_unspaced(first_character(word.text)) ? line.size : word.box.width();
        return right - last.box.right > needed + 1.5F * line.size;
    }

    static bool starts_block(const Block& block, const Phrase& line, bool is_short) {
        const Phrase& last = block.lines.back().text;
        const float shift = (line.box.left - last.box.left) / line.size;
        const bool is_item = block.kind == Block::Kind::item;
        if (has_marker(line) && (is_short || !ends_open(last) || (is_item && shift < 0.5F))) {
            return true;
        }
        if (first_word(line) == "•" || first_word(line) == "*" ||
            (is_item && line.box.left < block.lines.front().text.box.left - line.size / 2 &&
             !starts_lower(line) && !ends_open(last))) {
            return true;
        }
        // A first line is indented, or hangs. The second one's shift only undoes that.
        const bool is_shifted = std::abs(shift) > 0.6F && block.lines.size() > 1;
        return !ends_open(last) && (is_short || (is_shifted && !starts_lower(line)));
    }

    /// Lines that white space does not part may still be several paragraphs.
    void split(std::span<Phrase> lines, std::vector<Block>& blocks) const {
        float right = lines.front().box.right;
        for (const Phrase& line : lines) {
            right = std::max(right, line.box.right);
        }
        // Lines that are all short were broken by hand.
        const float left = lines.front().box.left;
        if (std::ranges::none_of(lines, &Phrase::is_prose) || 2 * (right - left) < column_.width()) {
            right = std::max(column_.right, left + 12 * lines.front().size);
        }
        const bool is_listing = std::ranges::all_of(lines, [&](const Phrase& line) { return is_code(line); });
        for (Phrase& line : lines) {
            const bool is_first = &line == lines.data();
            const bool is_short = !is_first && stops_short(blocks.back().lines.back().text, line, right);
            if (is_first || (!is_listing && starts_block(blocks.back(), line, is_short))) {
                const Block::Kind kind = has_marker(line) ? Block::Kind::item : Block::Kind::text;
                blocks.push_back(
                    {.kind = is_listing ? Block::Kind::code : kind, .indent = line.box.left - column_.left});
            }
            blocks.back().is_full = line.is_prose() && line.box.right > right - 6 * line.size;
            const std::vector<Block::Line>& above = blocks.back().lines;
            const bool is_new =
                (is_short && !starts_lower(line)) || (!above.empty() && is_entry(above.back().text));
            blocks.back().lines.push_back({.text = std::move(line), .is_new = is_new});
        }
    }

    std::vector<Phrase> lines_;
    const BodyStyle& body_;
    float leading_;
    Box column_;
};

/// Joins a paragraph that the foot of a column has cut to its end at the head of the next.
void mend(std::vector<Block>& blocks, std::size_t head) {
    constexpr std::size_t max_between = 4;  // Footnotes, or a caption.
    if (head >= blocks.size() || blocks[head].kind != Block::Kind::text) {
        return;
    }
    const Phrase& line = blocks[head].lines.front().text;
    for (std::size_t i = head; i-- > head - std::min(head, max_between + 1);) {
        Block& foot = blocks[i];
        if (foot.lines.empty() || foot.lines.back().text.size < 0.93F * line.size) {
            continue;
        }
        const Phrase& last = foot.lines.back().text;
        const bool reads_on = starts_lower(line) || (foot.lines.size() > 1 && line.is_prose() &&
                                                     blocks[head].indent < line.size / 2);
        if (foot.kind != Block::Kind::code && foot.is_full && ends_open(last) && reads_on &&
            have_one_size(last, line) && !changes_weight(last, line)) {
            foot.is_full = blocks[head].is_full;
            std::ranges::move(blocks[head].lines, std::back_inserter(foot.lines));
            blocks.erase(blocks.begin() + head);
        }
        return;
    }
}

}  // namespace

std::vector<Block> blocks_of(Layer layer, std::vector<Phrase> labels, const BodyStyle& body,
                             const Vocabulary& vocabulary) {
    Tables tables{.ruling = layer.ruling, .vocabulary = vocabulary};
    const bool seeks_tables = layer.phrases.size() <= max_phrases_for_tables;
    if (seeks_tables) {
        take_ruled_tables(layer.phrases, labels, tables);
    }
    std::vector<Block> blocks;
    for (std::vector<Phrase>& column : columns_of(std::move(layer.phrases))) {
        std::vector<Row> rows = rows_of(std::move(column));
        if (seeks_tables) {
            take_aligned_tables(rows, tables);
        }
        std::vector<Phrase> lines;
        lines.reserve(rows.size());
        for (Row& row : rows) {
            lines.push_back(joined(std::move(row)));
        }
        const std::size_t head = blocks.size();
        Grouper(std::move(lines), body).group(tables, blocks);
        mend(blocks, head);
    }
    if (!labels.empty()) {
        blocks.emplace_back();
    }
    for (Phrase& label : labels) {
        label.size = body.size;  // A watermark is large, but no heading.
        blocks.back().lines.push_back({.text = std::move(label), .is_new = true});
    }
    return blocks;
}

}  // namespace recount::pdf
