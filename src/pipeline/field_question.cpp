#include "pipeline/field_question.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/word_lists.hpp"
#include "inference/chat/schema.hpp"
#include "pipeline/field_values.hpp"

namespace recount {
namespace {

constexpr unsigned char prompt_file[] = {
#embed "prompts/metadata.txt"
};

constexpr std::int64_t reply_tokens_per_value = 200;
constexpr std::int64_t reply_tokens_per_list = 600;

/// What small models write in place of null.
constexpr auto blanks =
    std::to_array<std::string_view>({"null", "none", "n/a", "unknown", "not stated", "not specified"});

using Fields = std::vector<const FieldDeclaration*>;

/// With `strict`, a server that enforces schemas keeps the model to the allowed values.
enum class Strictness : std::uint8_t { strict, lenient };

Json schema_of(const FieldDeclaration& field, Strictness strictness) {
    const bool is_integer = field.type == FieldType::integer;
    if (strictness == Strictness::lenient) {
        const Json any = Json::object({{"type", Json::array({"string", "integer", "null"})}});
        return field.is_multiple ? schema::list_of(any) : any;
    }
    const std::string_view type = is_integer ? "integer" : "string";
    Json one = Json::object({{"type", field.is_multiple ? Json(type) : Json::array({type, "null"})}});
    if (!field.allowed.empty() && !is_integer) {
        Json allowed(field.allowed);
        one.set("enum", field.is_multiple ? allowed : allowed.push(Json()));
    }
    return field.is_multiple ? schema::list_of(one) : one;
}

Json describe(const FieldDeclaration& field, const DocumentOpening& opening, const StoredValues& stored) {
    Json json = Json::object({{"name", field.name}});
    if (!field.description.empty()) {
        json.set("description", field.description);
    }
    if (!field.allowed.empty()) {
        json.set("allowed", field.allowed);
    }
    if (has_free_spelling(field)) {
        json.set("stored", stored.likeliest(field, opening.title + "\n" + opening.text));
    }
    return json;
}

ChatRequest request_for(const DocumentOpening& opening, const Fields& fields, const StoredValues& stored,
                        Strictness strictness) {
    Json described = Json::array();
    std::vector<Json::Member> members;
    std::int64_t tokens = 0;
    for (const FieldDeclaration* field : fields) {
        described.push(describe(*field, opening, stored));
        members.emplace_back(field->name, schema_of(*field, strictness));
        tokens += field->is_multiple ? reply_tokens_per_list : reply_tokens_per_value;
    }
    return {
        .stage = "metadata",
        .instructions = std::string(as_text(prompt_file)),
        .input =
            Json::object({{"title", opening.title}, {"text", opening.text}, {"fields", described}}).text(),
        .schema = schema::object_of(members).text(),
        .max_reply_tokens = tokens};
}

FieldAnswer read_answer(const FieldDeclaration& field, JsonValue said) {
    FieldValues values(field);
    for (const JsonValue item : field.is_multiple ? said.items() : std::vector{said}) {
        const std::string text = item.scalar();
        if (!field.allowed.empty() || !std::ranges::contains(blanks, fold_case(trim(text)))) {
            values.offer(text);
        }
    }
    return {.field = &field, .values = values.values()};
}

}  // namespace

DocumentOpening DocumentOpening::of(Store& store, const FieldSource& document, std::size_t characters) {
    // A title that is only the file's name would keep copies from sharing an answer.
    const bool is_named_by_file = document.title == one_line(file_stem(document.source));
    DocumentOpening opening{.title = is_named_by_file ? "" : document.title};
    each_text(store, document, [&](std::string_view text) {
        std::size_t end = 0;
        for (; end < text.size() && characters > 0; --characters) {
            (void)next_code_point(text, end);
        }
        opening.text += text.substr(0, end);
        return characters > 0;
    });
    return opening;
}

Digest DocumentOpening::input_for(const FieldDeclaration& field) const {
    return hash_fields({hash_of(field).bytes(), title, text});
}

Digest hash_of(const FieldDeclaration& field) {
    return sha256(Json::array({field.name, field.description, name_of(field.type), field.is_multiple,
                               field.is_lowercase, field.allowed, field.path_pattern, field.text_pattern})
                      .text());
}

Result<std::vector<FieldAnswer>> ask_for_fields(ChatModel& model, const DocumentOpening& opening,
                                                const Fields& fields, const StoredValues& stored) {
    Result<ChatReply> reply = model.ask(request_for(opening, fields, stored, Strictness::strict));
    // Where nothing enforces the schema, "10-K" for "10-k" would otherwise cost the document all its fields.
    if (!reply && reply.error().code == ErrorCode::bad_input) {
        reply = model.ask(request_for(opening, fields, stored, Strictness::lenient));
    }
    return reply.transform([&](const ChatReply& given) {
        JsonParser parser;
        const JsonValue said = require(parser.parse(given.json));
        std::vector<FieldAnswer> answers;
        for (const FieldDeclaration* field : fields) {
            answers.push_back(read_answer(*field, said[field->name]));
        }
        return answers;
    });
}

}  // namespace recount
