#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "convert/office/block.hpp"
#include "convert/office/budget.hpp"
#include "convert/sheet.hpp"

/// What the readers of spreadsheets share.
namespace recount::office {

/// One sheet's section: its name, its tables, and then what floats above the cells.
class Worksheet {
public:
    Worksheet(std::string_view name, Draft& draft, Budget& budget);

    void put(std::size_t row, std::size_t column, std::string_view text, CellSpan span = {});
    [[nodiscard]] Sheet& cells() { return cells_; }
    /// Adds text boxes and the like.
    void add(Blocks blocks);
    /// Adds a comment, which then names its cell.
    void add_comment(std::size_t row, std::size_t column, Block comment);
    void finish();

private:
    void write_heading();

    std::string name_;
    Draft& draft_;
    Budget& budget_;
    Sheet cells_;
    Blocks floating_;
    bool has_heading_ = false;
};

/// The texts that a workbook's cells refer to by number, in one buffer.
class SharedStrings {
public:
    explicit SharedStrings(const Limits& limits) : max_bytes_(limits.whole_file_bytes) {}

    void add(std::string_view text);
    /// Empty if there is no such text.
    [[nodiscard]] std::string_view operator[](std::size_t index) const;

private:
    std::size_t max_bytes_;
    std::string bytes_;
    std::vector<std::size_t> starts_{0};
};

}  // namespace recount::office
