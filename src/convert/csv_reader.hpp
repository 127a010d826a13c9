#pragma once

#include <string>
#include <vector>

#include "base/stream.hpp"

namespace recount {

/// Reads separated values as spreadsheets and people write them, a row at a time. The separator is a comma,
/// semicolon, tab or bar: the one that a first line "sep=;" names, else the one that gives the most even
/// rows.
class CsvReader {
public:
    /// `text` is decoded already, as by a TextStream.
    CsvReader(Stream& text, std::size_t max_row_bytes);
    CsvReader(Stream& text, std::size_t max_row_bytes, char separator)
        : text_(text), max_row_bytes_(max_row_bytes), separator_(separator) {}

    /// The next row that has anything in it; false at the end.
    [[nodiscard]] bool next(std::vector<std::string>& cells);

    /// The line on which that row started, from 1.
    [[nodiscard]] std::size_t line() const { return row_line_; }
    /// Whether the text ended inside a quoted cell.
    [[nodiscard]] bool ended_in_quotes() const { return quoted_; }

private:
    bool read_row(std::vector<std::string>& cells);
    void read_cells(std::string_view line, std::vector<std::string>& cells);

    Stream& text_;
    std::size_t max_row_bytes_;
    char separator_ = ',';
    std::size_t lines_read_ = 0;
    std::size_t row_line_ = 0;
    bool quoted_ = false;
};

}  // namespace recount
