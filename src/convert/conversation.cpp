#include "convert/conversation.hpp"

#include <utility>

#include "base/decode.hpp"
#include "base/text.hpp"

namespace recount {

std::string plain_words(std::string text) {
    return text.contains('\0') || text.contains('\r') ? decode_text(text) : std::move(text);
}

void ConversationWriter::write(Turn turn, std::string_view written) {
    constexpr std::size_t max_name_bytes = 256;
    const std::string words = plain_words(std::string(written));
    if (trim(words).empty()) {
        return;
    }
    if (turn.time) {
        move_to(*turn.time);
    }
    std::string& name = turn.speaker.name;
    name = one_line(utf8_prefix(plain_words(name), max_name_bytes));
    // No time of day and no emphasis: the label counts against every budget of characters.
    const std::string label = (name.empty() ? std::string(name_of(turn.speaker.role)) : name) + ": ";
    const bool needs_label = !turn.activity || !name.empty();
    draft_.turn(std::move(turn), needs_label ? label : "", words);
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
