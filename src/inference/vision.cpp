#include "inference/vision.hpp"

#include "base/text.hpp"
#include "base/word_lists.hpp"
#include "inference/chat/schema.hpp"

namespace recount {
namespace {

constexpr unsigned char prompt_file[] = {
#embed "prompts/vision.txt"
};

/// The reply's members, in the order of the evidence modes.
constexpr auto members = std::to_array<std::string_view>({"visible_text", "observation", "interpretation"});

/// Enough to copy a dense page.
constexpr std::int64_t reply_tokens = 4000;

std::string reply_schema() {
    std::vector<Json::Member> properties;
    properties.reserve(members.size());
    for (const std::string_view name : members) {
        properties.emplace_back(name, schema::of_type("string"));
    }
    return schema::object_of(properties).text();
}

}  // namespace

Result<Annotation> describe_picture(ChatModel& model, Annotation annotation, std::string picture,
                                    std::string_view parent_text) {
    const ChatRequest request{.stage = "vision",
                              .instructions = std::string(as_text(prompt_file)),
                              .input = Json::object({{"parent_text", parent_text}}).text(),
                              .schema = reply_schema(),
                              .max_reply_tokens = reply_tokens,
                              .picture = std::move(picture)};
    return model.ask(request).transform([&](const ChatReply& reply) {
        JsonParser parser;
        const JsonValue answer = require(parser.parse(reply.json));
        for (std::size_t mode = 0; mode < members.size(); ++mode) {
            std::string text(answer[members.at(mode)].text());
            std::erase_if(text,
                          [](char c) { return c == '\0' || c == '\r'; });  // No Markdown of ours has them.
            annotation.texts.at(mode) = trim(text);
        }
        annotation.state = AnnotationState::done;
        annotation.made_by = reply.model;
        return std::move(annotation);
    });
}

}  // namespace recount
