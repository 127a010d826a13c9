#include "convert/media/ocr_table.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "base/text.hpp"
#include "convert/pdf/characters.hpp"

namespace recount {
namespace {

enum class Level : std::uint8_t { other, page, block, paragraph, line, word };

struct Row {
    Level level = Level::other;
    Region pixels;
    double confidence = 0;  ///< Out of 100.
    std::string_view text;
};

Row read_row(std::string_view line) {
    constexpr std::size_t columns = 12;
    const std::vector<std::string_view> cells = split(line, '\t');
    if (cells.size() < columns - 1) {
        return {};
    }
    const auto number = [&](std::size_t index) {
        const double value = parse_number(cells[index]).value_or(0);
        return std::abs(value) < 1e9 ? value : 0;
    };
    return {.level = static_cast<Level>(number(0) > 0 && number(0) <= 5 ? number(0) : 0),
            .pixels = {.left = number(6),
                       .top = number(7),
                       .right = number(6) + number(8),
                       .bottom = number(7) + number(9)},
            .confidence = number(10),
            .text = cells.size() < columns ? "" : trim(cells[columns - 1])};
}

void append_word(std::string& text, std::string_view word) {
    const bool is_joined = text.empty() || (pdf::is_unspaced(pdf::last_character(text)) &&
                                            pdf::is_unspaced(pdf::first_character(word)));
    text.append(is_joined ? "" : " ").append(word);
}

struct Line {
    std::string text;
    double bytes = 0;
    double confidence = 0;  ///< Summed over its words' bytes.

    /// The shorter it is, the more likely it is a stain.
    [[nodiscard]] bool is_credible() const {
        const std::size_t signs = pdf::count_letters(text) + std::ranges::count_if(text, is_digit);
        const double needed = signs < 4 ? 88 : std::max(40.0, 80 - (2.0 * static_cast<double>(signs)));
        return signs > 0 && confidence >= needed * bytes;
    }
};

/// A line that is about as long as the longest has run out of room, and goes on in the next.
std::vector<std::string> unwrap(std::span<const Line> lines) {
    constexpr std::size_t shortest_full_line = 30;
    std::size_t longest = 0;
    for (const Line& line : lines) {
        longest = std::max(longest, line.text.size());
    }
    std::vector<std::string> joined;
    bool wraps = false;
    for (const Line& line : lines) {
        const bool starts_lower = pdf::is_lower_case(pdf::first_character(line.text));
        if (joined.empty() || !(wraps || starts_lower)) {
            joined.push_back(line.text);
        } else if (std::string& last = joined.back();
                   starts_lower && last.ends_with('-') && !last.ends_with(" -")) {
            last.replace(last.size() - 1, 1, line.text);
        } else {
            append_word(last, line.text);
        }
        wraps =
            line.text.size() >= std::max(shortest_full_line, longest * 4 / 5) && !is_digit(line.text.back());
    }
    return joined;
}

class TableReader {
public:
    void add(const Row& row) {
        if (row.level == Level::page || row.level == Level::paragraph) {
            end_paragraph();
            (row.level == Level::page ? page_ : paragraph_) = row.pixels;
            found_.pages += row.level == Level::page ? 1 : 0;
        } else if (row.level == Level::line) {
            lines_.emplace_back();
        } else if (row.level == Level::word && !row.text.empty() && !lines_.empty()) {
            Line& line = lines_.back();
            append_word(line.text, row.text);
            line.bytes += static_cast<double>(row.text.size());
            line.confidence += row.confidence * static_cast<double>(row.text.size());
        }
    }

    OcrText finish() && {
        constexpr double few_bytes = 60;
        end_paragraph();
        found_.is_doubtful = dropped_bytes_ > std::max(few_bytes, kept_bytes_ / 10);
        return std::move(found_);
    }

private:
    void end_paragraph() {
        for (const Line& line : lines_) {
            (line.is_credible() ? kept_bytes_ : dropped_bytes_) += line.bytes;
        }
        std::erase_if(lines_, [](const Line& line) { return !line.is_credible(); });
        if (!lines_.empty()) {
            found_.paragraphs.push_back({.page = found_.pages,
                                         .region = {.left = share(paragraph_.left, page_.right),
                                                    .top = share(paragraph_.top, page_.bottom),
                                                    .right = share(paragraph_.right, page_.right),
                                                    .bottom = share(paragraph_.bottom, page_.bottom)},
                                         .lines = unwrap(std::exchange(lines_, {}))});
        }
    }

    static double share(double part, double whole) {
        return std::round(std::clamp(part / std::max(whole, 1.0), 0.0, 1.0) * 1000) / 1000;
    }

    OcrText found_;
    Region page_;
    Region paragraph_;
    std::vector<Line> lines_;
    double kept_bytes_ = 0;
    double dropped_bytes_ = 0;
};

}  // namespace

OcrText read_ocr_table(std::string_view table) {
    TableReader reader;
    for (const std::string_view line : split(table, '\n')) {
        reader.add(read_row(line));
    }
    return std::move(reader).finish();
}

}  // namespace recount
