#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "convert/converter.hpp"

// A conversation in an export is spread over files and over exports, so no slice of one is its own bytes. Its
// version is a transcript instead: a line of JSON that describes it, and then a line for each message.

namespace recount {

/// What somebody said or did, as a source records it.
struct Message {
    /// The same in every export that has the message, and different for every other message of its
    /// conversation. Where a source lets messages be edited it covers the words too, so that each wording
    /// stays testimony.
    std::string key;
    Speaker speaker;
    std::optional<Time> time;
    std::string text;  ///< As written, without Markdown escapes. May be empty if there are attachments.
    std::vector<Attachment> attachments;
    bool activity = false;  ///< Watched, searched or visited, rather than written.
    bool is_copy = false;   ///< Replayed from elsewhere, so any other message with its key wins.
};

struct TranscriptHead {
    std::string title;
    Metadata metadata;
};

// Each line ends in "\n".
[[nodiscard]] std::string encode_line(const TranscriptHead& head);
[[nodiscard]] std::string encode_line(const Message& message);
[[nodiscard]] TranscriptHead decode_head(JsonValue line);
[[nodiscard]] Message decode_message(JsonValue line);

/// Starts the line that names them.
inline constexpr std::string_view attached_word = "Attached";

/// Notes the message's attachments in the description, and names them in the text.
void write_attachments(Message& message, Draft& draft);

/// It recognises no file.
extern const Converter transcript_converter;

}  // namespace recount
