#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>

namespace recount::office {

/// How one level of a list is numbered.
struct ListLevel {
    char numerals = '1';  ///< How the first is written: 1, a, A, i or I; or 0 for "01".
    int start = 1;
    std::string pattern;  ///< Such as "%1.%2)", with the levels counted from 1. Empty for bullets.
    bool is_all_decimal = false;
};

constexpr int list_depth = 9;
using ListLevels = std::array<ListLevel, list_depth>;

/// Counts the items of one list. Levels are counted from 0, and lie below `list_depth`.
class ListCounter {
public:
    /// The next item's number as it is shown.
    std::string next(const ListLevels& levels, int level);
    void restart(int level, int start) { counts_.at(level) = start - 1; }

private:
    std::array<std::optional<int>, list_depth> counts_;
};

}  // namespace recount::office
