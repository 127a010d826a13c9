#pragma once

#include "sources/families/assistants/chatgpt_files.hpp"

namespace recount::assistants {

/// The branch of one conversation that ChatGPT shows.
void read_chatgpt_conversation(JsonValue record, const ChatGptFiles& files, RecordSink& sink);

}  // namespace recount::assistants
