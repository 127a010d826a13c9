#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "base/json.hpp"
#include "base/markdown.hpp"
#include "base/text.hpp"
#include "convert/conversation.hpp"
#include "convert/formats.hpp"
#include "convert/json.hpp"
#include "convert/plain_text.hpp"

namespace recount {
namespace {

/// What one line says.
struct Message {
    std::optional<std::string> text;
    std::string speaker;
    std::string role;
    std::string time;

    [[nodiscard]] bool is_turn() const { return text && (!speaker.empty() || !role.empty()); }
};

/// A string, or the list of text parts that chat APIs give. Nothing if any of it is not text.
std::optional<std::string> words_of(JsonValue value) {
    if (value.kind() != JsonValue::Kind::array) {
        return value && value.kind() != JsonValue::Kind::object ? std::optional(value.scalar())
                                                                : std::nullopt;
    }
    std::vector<std::string> parts;
    for (const JsonValue item : value.items()) {
        const JsonValue part = item["text"] ? item["text"] : item;
        if (part.kind() != JsonValue::Kind::string) {
            return std::nullopt;
        }
        parts.emplace_back(part.text());
    }
    return join(parts, "\n\n");
}

Message read_message(JsonValue record) {
    Message message;
    for (const auto& [written_key, value] : record.members()) {
        const std::string key = ascii_lower(trim(written_key));
        if ((key == "text" && value) || (key == "content" && !message.text)) {
            message.text = words_of(value);
        } else if (key == "speaker") {
            message.speaker = trim(value.scalar());
        } else if (key == "role") {
            message.role = trim(value.scalar());
        } else if (key == "time" || (key == "timestamp" && message.time.empty())) {
            message.time = trim(value.scalar());
        }
    }
    return message;
}

Speaker speaker_of(const Message& message) {
    const std::string word = ascii_lower(message.role);
    if (word == "user" || word == "human") {
        return {.name = message.speaker, .role = Role::owner};
    }
    if (word == "ai" || word == "bot" || word == "model") {
        return {.name = message.speaker, .role = Role::assistant};
    }
    if (const std::optional<Role> role = from_name<Role>(word)) {
        return {.name = message.speaker, .role = *role};
    }
    return {.name = message.speaker.empty() ? message.role : message.speaker};  // Such as "interviewer".
}

std::optional<Time> time_of(std::string_view text, const Zone& zone) {
    // As seconds this is the year 5138, and as milliseconds 1973.
    constexpr double first_milliseconds = 1e11;
    // Anything smaller counts from the start of a recording, or is a date such as 20240305.
    constexpr double first_seconds = 1e8;
    const std::optional<double> number = parse_number(text);
    if (!number || *number < first_seconds) {
        return parse_time(text, zone);
    }
    const std::optional<Time> time =
        from_unix_seconds(*number < first_milliseconds ? *number : *number / 1000);
    return time ? std::optional(zone.at(time->unix_ms)) : std::nullopt;
}

/// Whether at least half of the first few records are turns. Lines that are not JSON say nothing.
bool is_conversation(Stream& text, JsonParser& parser, std::size_t record_bytes) {
    constexpr int sample = 8;
    constexpr std::size_t usual_bytes = std::size_t{256} * 1024;
    std::string_view head = text.peek(usual_bytes);
    if (head.size() == usual_bytes && !trim(head).contains('\n')) {
        head = text.peek(record_bytes);
    }
    int records = 0;
    int turns = 0;
    for (std::size_t offset = 0; offset < head.size() && records < sample;) {
        if (const Result<JsonValue> record = parser.parse(next_line(head, offset))) {
            ++records;
            turns += read_message(*record).is_turn() ? 1 : 0;
        }
    }
    return turns > 0 && turns * 2 >= records;
}

class ConversationReader {
public:
    ConversationReader(const Zone& zone, JsonParser& parser, Draft& draft)
        : zone_(zone), parser_(parser), draft_(draft), writer_(draft) {}

    void read(std::string_view line, std::size_t number) {
        const Result<JsonValue> record = parser_.parse(line);
        const Message message = record ? read_message(*record) : Message{};
        if (!message.text || !message.is_turn()) {
            const std::string_view fault =
                record ? "needs `text`, and `speaker` or `role`" : "is not valid JSON";
            draft_.warn(fmt::format("Line {} {}. It was kept as text.", number, fault));
            draft_.block(escape_line(line));
            return;
        }
        Turn turn{.speaker = speaker_of(message), .time = time_of(message.time, zone_)};
        if (!turn.time && !message.time.empty()) {
            draft_.warn(fmt::format(
                "The time \"{}\" on line {} is unreadable or ambiguous, and was not used. Write it as "
                "2024-03-05T09:12:00Z.",
                utf8_prefix(message.time, 60), number));
        }
        writer_.write(std::move(turn), *message.text);
    }

private:
    const Zone& zone_;
    JsonParser& parser_;
    Draft& draft_;
    ConversationWriter writer_;
};

Match recognise_json_lines(const Probe& probe) {
    return probe.extension == "jsonl" || probe.extension == "ndjson" ? Match::by_name : Match::none;
}

/// Calls `read` with each line that is not empty, and its number.
template <typename Read>
void for_each_line(Stream& text, std::size_t max_bytes, Read read) {
    for (std::size_t number = 1; !text.peek(1).empty(); ++number) {
        const std::string_view line = text.read_line(max_bytes + 1);
        if (line.size() > max_bytes) {
            fail(ErrorCode::limit, fmt::format("Line {} is longer than {} MB.", number, max_bytes >> 20U),
                 "Split it, or raise `limits.record_mb`.");
        }
        if (!trim(line).empty()) {
            read(line, number);
        }
    }
}

void write_records(Stream& text, std::size_t max_bytes, JsonParser& parser, Draft& draft) {
    outline::Outline outline(draft);
    for_each_line(text, max_bytes, [&](std::string_view line, std::size_t number) {
        if (parser.parse(line) || check_json(line, parser)) {
            MemoryStream record(line);
            read_json(record, max_bytes, parser, outline);
        } else {
            draft.warn(fmt::format("Line {} is not valid JSON. It was kept as text.", number));
            outline.value("", std::string(trim(line)));
        }
    });
    outline.finish();
}

void convert_json_lines(const Input& input, Draft& draft) {
    const std::size_t record_bytes = input.options.limits.record_bytes;
    TextInput text(input, draft);
    JsonParser parser;
    if (is_conversation(text.stream(), parser, record_bytes)) {
        draft.description().author = Role::other;  // Nobody knows who wrote a line that is kept as text.
        ConversationReader reader(input.options.zone, parser, draft);
        for_each_line(text.stream(), record_bytes,
                      [&](std::string_view line, std::size_t number) { reader.read(line, number); });
    } else {
        write_records(text.stream(), record_bytes, parser, draft);
    }
    text.check_charset();
}

}  // namespace

const Converter json_lines_converter{
    .name = "jsonl", .version = 1, .recognise = recognise_json_lines, .convert = convert_json_lines};

}  // namespace recount
