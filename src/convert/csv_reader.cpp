#include "convert/csv_reader.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::size_t sample_bytes = std::size_t{64} * 1024;
constexpr int sample_rows = 100;

/// How many rows of the sample have its most common width, and that width. One column counts for nothing.
std::pair<int, std::size_t> evenness(std::string_view sample, char separator) {
    MemoryStream stream(sample);
    CsvReader reader(stream, sample.size() + 1, separator);
    std::map<std::size_t, int> rows_by_width;
    std::pair<int, std::size_t> best;
    std::vector<std::string> cells;
    for (int row = 0; row < sample_rows && reader.next(cells); ++row) {
        if (cells.size() > 1) {
            best = std::max(best, {++rows_by_width[cells.size()], cells.size()});
        }
    }
    return best;
}

}  // namespace

CsvReader::CsvReader(Stream& text, std::size_t max_row_bytes) : text_(text), max_row_bytes_(max_row_bytes) {
    const std::string_view sample = text.peek(sample_bytes);
    if (sample.size() > 5 && ascii_lower(sample.substr(0, 4)) == "sep=" && sample[5] == '\n') {
        separator_ = text.take(6)[4];
        lines_read_ = 1;
        return;
    }
    // On a tie the comma loses, as it is the one most often met inside a value, such as "1,5".
    constexpr std::string_view separators = "\t;,|";
    separator_ =
        std::ranges::max(separators, {}, [&](char separator) { return evenness(sample, separator); });
}

void CsvReader::read_cells(std::string_view line, std::vector<std::string>& cells) {
    while (!line.empty()) {
        std::string& cell = cells.back();
        if (quoted_) {
            const std::size_t quote = std::min(line.find('"'), line.size());
            cell += line.substr(0, quote);
            const bool doubled = line.substr(quote).starts_with("\"\"");
            cell += doubled ? "\"" : "";
            quoted_ = doubled || quote == line.size();
            line.remove_prefix(std::min(line.size(), quote + (doubled ? 2 : 1)));
            continue;
        }
        const std::size_t first = line.find_first_not_of(' ');
        if (cell.empty() && first != std::string_view::npos && line[first] == '"') {
            quoted_ = true;
            line.remove_prefix(first + 1);
            continue;
        }
        const std::size_t end = line.find(separator_);
        cell += line.substr(0, std::min(end, line.size() - (line.ends_with('\n') ? 1 : 0)));
        if (end == std::string_view::npos) {
            return;
        }
        cells.emplace_back();
        line.remove_prefix(end + 1);
    }
}

bool CsvReader::read_row(std::vector<std::string>& cells) {
    cells.assign(1, {});
    row_line_ = lines_read_ + 1;
    std::size_t bytes = 0;
    for (std::string_view line; !(line = text_.read_line(max_row_bytes_)).empty();) {
        ++lines_read_;
        bytes += line.size();
        if (bytes >= max_row_bytes_) {
            fail(ErrorCode::limit,
                 fmt::format("The row on line {} is longer than {} MB.", row_line_, max_row_bytes_ >> 20U),
                 "Look for a quote that is never closed, or raise `limits.record_mb`.");
        }
        read_cells(line, cells);
        if (!quoted_) {
            break;
        }
    }
    return bytes > 0;
}

bool CsvReader::next(std::vector<std::string>& cells) {
    while (read_row(cells)) {
        if (std::ranges::any_of(cells, [](const std::string& cell) { return !trim(cell).empty(); })) {
            return true;
        }
    }
    return false;
}

}  // namespace recount
