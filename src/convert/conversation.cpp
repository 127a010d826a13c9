#include "convert/conversation.hpp"

#include <utility>

#include "base/decode.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

/// Escapes in JSON can spell a NUL or a carriage return, which no Markdown of ours holds.
bool needs_mending(std::string_view text) {
    return text.contains('\0') || text.contains('\r');
}

}  // namespace

void ConversationWriter::write(Turn turn, std::string_view words) {
    constexpr std::size_t max_name_bytes = 256;
    const std::string mended = needs_mending(words) ? decode_text(words) : "";
    words = needs_mending(words) ? mended : words;
    if (trim(words).empty()) {
        return;
    }
    if (turn.time) {
        move_to(*turn.time);
    }
    std::string& name = turn.speaker.name;
    name = one_line(utf8_prefix(needs_mending(name) ? decode_text(name) : name, max_name_bytes));
    // No time of day and no emphasis: the label counts against every budget of characters.
    const std::string label = (name.empty() ? std::string(name_of(turn.speaker.role)) : name) + ": ";
    draft_.turn(std::move(turn), label, words);
}

void ConversationWriter::move_to(Time time) {
    if (Description& description = draft_.description(); !description.time) {
        description.time = time;
        description.time_source = TimeSource::metadata;
    }
    if (std::string day = to_iso_date(time); day != day_) {
        draft_.heading(2, day);
        day_ = std::move(day);
    }
}

}  // namespace recount
