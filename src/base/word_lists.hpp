#pragma once

#include <map>
#include <span>
#include <string_view>

namespace recount {

/// A file that `#embed` has put into an array.
[[nodiscard]] inline std::string_view as_text(std::span<const unsigned char> file) {
    return {reinterpret_cast<const char*>(file.data()), file.size()};
}

/// Reads a data file whose lines are `group: word, word`, and gives each word's group. A line that starts
/// with "#" is a comment. The result points into `text`.
[[nodiscard]] std::map<std::string_view, std::string_view> read_word_lists(std::string_view text);

}  // namespace recount
