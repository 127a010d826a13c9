#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace recount::outline {

enum class Shape : std::uint8_t { value, record, list };

/// A value of JSON or XML, with all inside it.
struct Datum {
    std::string key;  ///< Empty for an item of a list.
    Shape shape = Shape::value;
    std::string text;
    std::vector<Datum> children;
    std::size_t bytes = 0;  ///< About what it takes as Markdown.
};

}  // namespace recount::outline
