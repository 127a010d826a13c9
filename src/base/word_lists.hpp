#pragma once

#include <map>
#include <string_view>

namespace recount {

/// Reads a data file whose lines are `group: word, word`, and gives each word's group. A line that starts
/// with "#" is a comment. The result points into `text`.
[[nodiscard]] std::map<std::string_view, std::string_view> read_word_lists(std::string_view text);

}  // namespace recount
