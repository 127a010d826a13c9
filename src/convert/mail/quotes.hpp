#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "convert/mail/introductions.hpp"

namespace recount::mail {

/// A stretch of a body in one voice. Quoted words have lost their ">" marks, and start with their
/// introduction.
struct Segment {
    Voice voice;
    std::string words;
};

/// Tells the sender's words from those quoted or forwarded, in order.
[[nodiscard]] std::vector<Segment> split_text(std::string_view text, const Voice& sender);
/// The same for HTML, whose words become Markdown without escapes.
[[nodiscard]] std::vector<Segment> split_html(std::string_view markup, const Voice& sender);

}  // namespace recount::mail
