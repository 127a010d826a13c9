#pragma once

#include <functional>
#include <string_view>

namespace recount {

/// Calls `read` with each line of a file that users edit, apart from blank lines and comments. A line that
/// starts with white space continues the one before it. A Failure gets the file's name and the line's number.
void read_definitions(std::string_view text, std::string_view file,
                      const std::function<void(std::string_view)>& read);

}  // namespace recount
