#pragma once

#include <cstdint>
#include <string>

#include "base/error.hpp"

namespace recount {

struct ChatRequest {
    std::string stage;  ///< For the ledger of calls, and the name of the schema: "selection".
    std::string instructions;
    std::string input;   ///< The source's text goes here, and never into the instructions.
    std::string schema;  ///< Of the reply: JSON Schema, in the subset that OpenAI calls strict.
    std::int64_t max_reply_tokens = 2000;
    std::string picture;  ///< A JPEG file, if any. Only a back end that supports vision is then asked.
};

struct ChatReply {
    std::string json;   ///< It fits the schema.
    std::string model;  ///< That gave it.
};

/// Where every call to a chat model goes. Usable from several threads.
class ChatModel {
public:
    virtual ~ChatModel() = default;

    /// The error's code says what the caller does next:
    /// - `limit`: the request or its reply was too long, and `bad_input`: the reply was blank, refused or
    /// invalid.
    ///   Smaller requests may work.
    /// - `temporary`: the server failed, also when tried again. The job backs off.
    /// - `unavailable`: the work waits, as for credit, a key, a budget, a server that is not there, or a
    /// batch's answers.
    [[nodiscard]] virtual Result<ChatReply> ask(const ChatRequest& request) = 0;
};

}  // namespace recount
