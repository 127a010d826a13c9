#include "convert/json.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/decode.hpp"
#include "base/json_stream.hpp"
#include "base/text.hpp"
#include "convert/formats.hpp"
#include "convert/plain_text.hpp"

namespace recount {
namespace {

using outline::Outline;
using outline::Shape;

/// A string's characters, or a number or word as it is written.
std::string scalar_text(std::string written, JsonParser& parser) {
    if (written.size() >= 2 && written.starts_with('"') && written.ends_with('"')) {
        // Half a surrogate pair does not parse, and stays an escape.
        const Result<JsonValue> parsed = written.contains('\\') ? parser.parse(written) : JsonValue();
        return parsed && *parsed ? mend_json_text(parsed->text()) : written.substr(1, written.size() - 2);
    }
    // Python writes the last three.
    constexpr auto words =
        std::to_array<std::string_view>({"true", "false", "null", "NaN", "Infinity", "-Infinity"});
    if (written.find_first_not_of("0123456789+-.eE") != std::string::npos &&
        !std::ranges::contains(words, written)) {
        fail(ErrorCode::bad_input, fmt::format("The JSON has no value where one belongs, at: {}",
                                               one_line(utf8_prefix(written, 40))));
    }
    return written;
}

/// Without an outline it only checks.
void walk(Stream& text, std::size_t max_value_bytes, JsonParser& parser, Outline* outline) {
    JsonStream json(text, max_value_bytes);
    std::vector<Shape> open;
    while (!open.empty() || json.peek() != '\0') {
        const bool in_record = !open.empty() && open.back() == Shape::record;
        const std::optional<std::string> key = in_record ? json.next_key() : std::string();
        if (!key || (!open.empty() && !in_record && !json.next_item())) {
            open.pop_back();
            if (outline != nullptr) {
                outline->close();
            }
        } else if (const char next = json.peek(); json.enter('{') || json.enter('[')) {
            open.push_back(next == '{' ? Shape::record : Shape::list);
            if (outline != nullptr) {
                outline->open(mend_json_text(*key), open.back());
            }
        } else if (std::string value = scalar_text(require(json.value()), parser); outline != nullptr) {
            outline->value(mend_json_text(*key), std::move(value));
        }
    }
}

Match recognise_json(const Probe& probe) {
    // No line of JSON Lines is a lone bracket.
    const std::string_view first_line = trim(probe.head.substr(0, probe.head.find('\n')));
    if (probe.extension == "jsonl" && first_line == "[") {
        return Match::by_content;
    }
    constexpr auto extensions = std::to_array<std::string_view>({"json", "geojson", "jsonld"});
    return std::ranges::contains(extensions, probe.extension) ? Match::by_name : Match::none;
}

void convert_json(const Input& input, Draft& draft) {
    // Files with comments or a slip of the hand are small, and are better kept whole than read in part.
    constexpr std::size_t handwritten_bytes = std::size_t{1} << 20U;
    const std::size_t max_bytes = input.options.limits.record_bytes;
    TextInput text(input, draft);
    JsonParser parser;
    if (const std::string_view all = text.stream().peek(handwritten_bytes); all.size() < handwritten_bytes) {
        if (const Result<void> valid = check_json(all, parser); !valid) {
            draft.warn("It is not valid JSON, and was kept as text. " + valid.error().problem);
            write_plain_text(text, draft);
            return;
        }
    }
    Outline outline(draft);
    const Result<void> read = attempt([&] { read_json(text.stream(), max_bytes, parser, outline); });
    if (!read && read.error().code != ErrorCode::bad_input) {
        throw Failure(read.error());
    }
    if (!read) {
        draft.warn("Only what comes before a fault was read. " + read.error().problem);
    }
    outline.finish();
    text.check_charset();
}

}  // namespace

std::string mend_json_text(std::string_view text) {
    return text.contains('\0') || text.contains('\r') ? decode_text(text) : std::string(text);
}

void read_json(Stream& text, std::size_t max_value_bytes, JsonParser& parser, Outline& outline) {
    walk(text, max_value_bytes, parser, &outline);
}

Result<void> check_json(std::string_view text, JsonParser& parser) {
    MemoryStream stream(text);
    return attempt([&] { walk(stream, text.size(), parser, nullptr); });
}

const Converter json_converter{.name = "json", .recognise = recognise_json, .convert = convert_json};

}  // namespace recount
