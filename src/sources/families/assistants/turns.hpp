#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "sources/exports/records.hpp"

// What the families of chat assistants and coding agents share.

namespace recount::assistants {

/// Sorts the parts of one of a source's messages into turns, since one message may hold a prompt, text that a
/// program slipped in, and the traffic of tools. Neighbouring parts of one role make one turn.
class Turns {
public:
    /// `assistant` is the name that its own turns get.
    explicit Turns(std::string_view assistant) : assistant_(assistant) {}

    /// Blank text adds nothing. Only the owner's text keeps base64.
    void add(Role role, std::string_view text);
    /// To the last turn of that role.
    void attach(Role role, Attachment attachment);
    [[nodiscard]] bool has(Role role) const;
    /// Without keys or times.
    [[nodiscard]] std::vector<Message> take() { return std::move(turns_); }

private:
    Message& open(Role role);

    std::string_view assistant_;
    std::vector<Message> turns_;
};

/// Adds content in Anthropic's format: a string or a list of blocks. Text goes to `add_text`, and pictures
/// are attached to a turn of `role`.
void add_blocks(JsonValue content, Role role, Turns& turns, RecordSink& sink,
                const std::function<void(std::string_view)>& add_text);

/// For a picture or a file that a log holds as base64.
[[nodiscard]] Attachment embedded(std::string_view name);

/// A string, or the text of a block or of a list of them.
[[nodiscard]] std::string text_in(JsonValue content);

/// The tool's name, and a line for each argument. Strings are not escaped, so that their words can be found.
[[nodiscard]] std::string tool_call(std::string_view name, JsonValue arguments);

}  // namespace recount::assistants
