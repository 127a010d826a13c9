#pragma once

#include <span>
#include <string>
#include <vector>

#include "convert/draft.hpp"
#include "convert/outline/datum.hpp"

namespace recount::outline {

/// The names that lead to a value.
using Path = std::vector<std::string>;

/// Its key, or "Item 3" for the one at index 2 of a list.
[[nodiscard]] std::string step_name(const Datum& datum, std::size_t index);

/// Writes values as a reader would want them: like records as a table, a large value under a heading that is
/// its path, and the rest as nested lists.
class Layout {
public:
    explicit Layout(Draft& draft) : draft_(draft) {}

    /// Writes the next children of the value at `path`, which has had `first_index` before them.
    void write(std::span<const Datum> children, std::size_t first_index, const Path& path);

private:
    bool write_table(std::span<const Datum> records, const Path& path);
    void move_to(const Path& path);
    void write_list(std::string& lines, const Path& path);

    Draft& draft_;
    Path path_;                         ///< Of the last heading.
    std::vector<std::string> columns_;  ///< Of the table that was written last, while it can go on.
};

}  // namespace recount::outline
