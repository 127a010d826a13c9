#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "convert/draft.hpp"
#include "convert/outline/datum.hpp"
#include "convert/outline/layout.hpp"

namespace recount::outline {

/// Takes nested data as it is read, and writes it as Markdown that keeps every value. It holds only a window
/// of what is open at each level, so memory is bounded. It starts inside a list, of the file's values.
class Outline {
public:
    explicit Outline(Draft& draft) : layout_(draft) {}

    /// Fails with `ErrorCode::limit` past a depth that recursion can bear.
    void open(std::string_view key, Shape shape);
    void value(std::string_view key, std::string text);
    void close();

    /// Closes what is open, and writes what is left.
    void finish();

private:
    struct Level {
        Datum datum;
        std::size_t written = 0;  ///< How many of its children have left it.
        bool is_spilled = false;
    };

    void add(Datum child);
    void spill();

    Layout layout_;
    std::vector<Level> open_{Level{.datum = {.shape = Shape::list}}};
};

}  // namespace recount::outline
