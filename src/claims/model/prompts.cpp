#include "claims/model/prompts.hpp"

#include <array>

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/word_lists.hpp"
#include "inference/chat/schema.hpp"

namespace recount {
namespace {

using schema::list_of;
using schema::object_of;
using schema::of_type;
using schema::one_of;

/// Raise it whenever the same reply gives other claims.
constexpr std::string_view claims_code_version = "2";

constexpr unsigned char selection_file[] = {
#embed "prompts/selection.txt"
};
constexpr unsigned char claimify_file[] = {
#embed "prompts/claimify.txt"
};

std::string with_weekday(Time time) {
    constexpr auto days = std::to_array<std::string_view>(
        {"Thursday", "Friday", "Saturday", "Sunday", "Monday", "Tuesday", "Wednesday"});
    constexpr std::int64_t day_ms = 86'400'000;
    const std::int64_t in_week =
        (((time.unix_ms + (time.offset_minutes * 60'000LL)) % (7 * day_ms)) + (7 * day_ms)) % (7 * day_ms);
    return fmt::format("{} ({})", to_rfc3339(time), days.at(static_cast<std::size_t>(in_week / day_ms)));
}

}  // namespace

ChatRequest Prompt::request(const Json& input, std::size_t max_reply_tokens) const {
    return {.stage = std::string(stage),
            .instructions = std::string(instructions),
            .input = input.text(),
            .schema = schema,
            .max_reply_tokens = static_cast<std::int64_t>(max_reply_tokens)};
}

std::string version_of(std::string_view code_version, std::span<const Prompt> prompts) {
    std::string all(code_version);
    for (const Prompt& prompt : prompts) {
        all.append(prompt.instructions).append(prompt.schema);
    }
    return sha256(all).abbreviated(6);
}

Prompt selection_prompt(bool with_summary) {
    const Json text = of_type("string");
    std::vector<Json::Member> members = {
        {"propositions", list_of(object_of({{"chunk", text}, {"quote", text}}))},
        {"references", list_of(object_of({{"chunk", text},
                                          {"quote", text},
                                          {"name", text},
                                          {"kind", one_of({"person", "organization", "work", "event"})}}))},
    };
    if (with_summary) {
        members.emplace_back("summary", text);
    }
    return {
        .stage = "selection", .instructions = as_text(selection_file), .schema = object_of(members).text()};
}

Prompt claimify_prompt() {
    const Json text = of_type("string");
    const Json date = Json::object({{"type", Json::array({"string", "null"})}});
    const Json claim = object_of({{"chunk", text},
                                  {"quote", text},
                                  {"support", list_of(text)},
                                  {"references", list_of(text)},
                                  {"valid_from", date},
                                  {"valid_to", date},
                                  {"precision", one_of(all_names<Precision>())},
                                  {"time_kind", one_of(all_names<TimeKind>())},
                                  {"text", text}});
    return {.stage = "claimify",
            .instructions = as_text(claimify_file),
            .schema = object_of({{"claims", list_of(claim)}}).text()};
}

const std::string& prompts_version() {
    // `version_of` would give another value than stores have.
    static const std::string version =
        hash_fields({claims_code_version, as_text(selection_file), as_text(claimify_file),
                     selection_prompt(true).schema, claimify_prompt().schema})
            .abbreviated(6);
    return version;
}

std::string label_of(char letter, std::size_t index) {
    return fmt::format("{}{}", letter, index + 1);
}

std::optional<std::size_t> index_of(char letter, std::string_view label, std::size_t count) {
    label = trim(label);
    const std::int64_t number = label.starts_with(letter) ? parse_integer(label.substr(1)).value_or(0) : 0;
    return number >= 1 && std::cmp_less_equal(number, count)
               ? std::optional(static_cast<std::size_t>(number - 1))
               : std::nullopt;
}

Json chunk_to_json(const Excerpt& excerpt, std::size_t index) {
    const Json turns = Json::array_of(excerpt.utterances, [&](const Utterance& utterance) {
        Json turn = Json::object();
        if (!utterance.speaker.empty()) {
            turn.set("speaker", utterance.speaker);
        }
        if (utterance.time) {
            turn.set("time", with_weekday(*utterance.time));
        }
        return turn.set("text", utterance.span.of(excerpt.text));
    });
    return Json::object({{"label", label_of('C', index)}, {"header", excerpt.header}, {"turns", turns}});
}

}  // namespace recount
