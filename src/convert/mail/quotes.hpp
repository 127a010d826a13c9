#pragma once

#include <string>
#include <vector>

#include "convert/mail/introductions.hpp"
#include "convert/mail/letter.hpp"

namespace recount::mail {

/// A stretch of a body in one voice. Quoted words have lost their ">" marks, and start with their
/// introduction.
struct Segment {
    Voice voice;
    std::string words;
};

/// Tells the sender's words from those quoted or forwarded, in order. HTML becomes Markdown without escapes.
[[nodiscard]] std::vector<Segment> split_body(const Body& body, const Voice& sender);

}  // namespace recount::mail
