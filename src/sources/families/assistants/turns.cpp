#include "sources/families/assistants/turns.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount::assistants {
namespace {

bool is_base64(char c) {
    return is_ascii_letter(c) || is_digit(c) || c == '+' || c == '/' || c == '=';
}

/// Longer than any word or hash. A run in one letter case, such as a gene's, is text.
bool is_blob(std::string_view run) {
    constexpr std::size_t least_bytes = 512;
    return run.size() >= least_bytes && std::ranges::any_of(run, [](char c) { return c >= 'a'; }) &&
           std::ranges::any_of(run, [](char c) { return c >= 'A' && c <= 'Z'; });
}

void append_without_blobs(std::string& to, std::string_view text) {
    while (!text.empty()) {
        const std::string_view run(text.begin(), std::ranges::find_if_not(text, is_base64));
        const bool is_data = !run.empty() && (is_blob(run) || to.ends_with(";base64,"));
        to.append(is_data ? "[binary data]" : run).append(text.substr(run.size(), 1));
        text.remove_prefix(std::min(text.size(), run.size() + 1));
    }
}

}  // namespace

Message& Turns::open(Role role) {
    return turns_.emplace_back(
        Message{.speaker = {.name = std::string(role == Role::assistant ? assistant_ : ""), .role = role}});
}

void Turns::add(Role role, std::string_view text) {
    if (trim(text).empty()) {
        return;
    }
    const bool goes_on = !turns_.empty() && turns_.back().speaker.role == role;
    std::string& words = (goes_on ? turns_.back() : open(role)).text;
    words += words.empty() ? "" : "\n\n";
    if (role == Role::owner) {
        words += text;
    } else {
        append_without_blobs(words, text);
    }
}

void Turns::attach(Role role, Attachment attachment) {
    const auto last = std::find_if(turns_.rbegin(), turns_.rend(),
                                   [&](const Message& turn) { return turn.speaker.role == role; });
    (last == turns_.rend() ? open(role) : *last).attachments.push_back(std::move(attachment));
}

bool Turns::has(Role role) const {
    return std::ranges::any_of(turns_, [&](const Message& turn) { return turn.speaker.role == role; });
}

void add_blocks(JsonValue content, Role role, Turns& turns, RecordSink& sink,
                const std::function<void(std::string_view)>& add_text) {
    add_text(content.text());
    std::vector<std::string_view> files;
    for (const JsonValue block : content.items()) {
        const std::string_view type = block["type"].text();
        if (block.kind() == JsonValue::Kind::string || type == "text" || type == "voice_note") {
            add_text(text_in(block));
        } else if (type == "thinking") {
            turns.add(Role::thinking, first_text(block, {"thinking", "text"}));
        } else if (type.ends_with("tool_use")) {
            turns.add(Role::tool, tool_call(block["name"].text(), block["input"]));
        } else if (type.ends_with("tool_result")) {
            turns.add(Role::tool, text_in(block["content"]));
        } else if (type == "image" || type == "document") {
            files.push_back(type);
        } else if (!is_among(type, "redacted_thinking token_budget fallback flag")) {
            sink.leave_out_unknown(type);
        }
    }
    for (const std::string_view type : files) {
        turns.attach(role, embedded(type));
    }
}

Attachment embedded(std::string_view name) {
    return {.name = std::string(name), .note = "It is embedded in the log, and stays there."};
}

std::string text_in(JsonValue content) {
    if (content.kind() == JsonValue::Kind::object) {
        return std::string(first_text(content, {"text", "content", "output", "title"}));
    }
    std::string text(content.text());
    for (const JsonValue block : content.items()) {
        const std::string more = text_in(block);
        text.append(text.empty() || more.empty() ? "" : "\n").append(more);
    }
    return text;
}

std::string tool_call(std::string_view name, JsonValue arguments) {
    std::string text(name);
    if (!arguments.text().empty()) {
        text.append("\n").append(arguments.text());
    }
    for (const auto& [key, value] : arguments.members()) {
        if (value) {
            text += fmt::format("\n{}: {}", key,
                                value.kind() == JsonValue::Kind::string ? value.scalar() : value.dump());
        }
    }
    return text;
}

}  // namespace recount::assistants
