#pragma once

#include <string>
#include <string_view>

#include "convert/draft.hpp"

namespace recount {

/// Leaves out the bytes of pictures that are embedded as "data:image/png;base64,...", which are not words.
class DataFilter {
public:
    /// The next piece of the text, without them. They may run on from one piece into the next.
    [[nodiscard]] std::string pass(std::string_view piece);

private:
    bool in_data_ = false;
};

/// Writes whole blocks of Markdown of any length, which must be valid UTF-8. Its first top heading becomes
/// the title, if the draft has none.
void copy_markdown(std::string_view markdown, const Location& location, Draft& draft);

}  // namespace recount
