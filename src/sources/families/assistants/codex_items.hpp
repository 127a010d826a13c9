#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "sources/exports/record_sink.hpp"

namespace recount::assistants {

/// The ways in which Codex logs a message. It mostly uses two of them for the same one.
enum class Channel : std::uint8_t { item, event, completed_item };

struct CodexItem {
    Channel channel = Channel::item;
    std::vector<Message> turns;  ///< Without keys or times. Every prompt has the role of the owner.
};

/// What one line of a rollout says. A line from before the envelope is its own payload, of "response_item".
[[nodiscard]] CodexItem read_codex_item(std::string_view type, JsonValue payload, RecordSink& sink);

}  // namespace recount::assistants
