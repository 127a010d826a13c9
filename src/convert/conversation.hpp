#pragma once

#include <string>
#include <string_view>

#include "convert/draft.hpp"

namespace recount {

/// Writes a conversation: each turn as "Name: words", under a heading for its day. Unless the document has a
/// time already, it takes that of the first turn.
class ConversationWriter {
public:
    explicit ConversationWriter(Draft& draft) : draft_(draft) {}

    /// The turn's offsets are filled in. Blank words write nothing.
    void write(Turn turn, std::string_view written);
    /// Starts the time's day, unless that is the day already.
    void move_to(Time time);

private:
    Draft& draft_;
    std::string day_;
};

/// Escapes in JSON can spell a NUL or a carriage return, which no Markdown of ours holds.
[[nodiscard]] std::string plain_words(std::string text);

}  // namespace recount
