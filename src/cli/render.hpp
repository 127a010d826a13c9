#pragma once

#include <string>
#include <string_view>

#include "base/json.hpp"
#include "cli/terminal.hpp"

namespace recount {

struct Console {
    Terminal out{stdout};
    Terminal err{stderr};
};

constexpr std::string_view no_store_yet = "There is no store yet. Run `recount ingest PATH` first.";

/// Prints an operation's answer for people. It is made from the JSON, so the two never disagree.
void render(std::string_view operation, JsonValue answer, Console& console);

void render_summary(JsonValue answer, Console& console);
void render_reconverted(JsonValue answer, Console& console);
void render_inventory(JsonValue answer, Console& console);
void render_reextracted(JsonValue answer, Console& console);
void render_remembered(JsonValue answer, Console& console);
void render_results(JsonValue answer, Console& console);
void render_shown(JsonValue answer, Console& console);

/// The few lines of a search result that hold most of its matches, highlighted.
void render_snippet(JsonValue result, Terminal& out);
/// The claims of one passage, and what was dropped.
void render_extraction(JsonValue extraction, Terminal& out);
void render_claim(JsonValue claim, Terminal& out);

/// A summary's `reasons` of one status: the few that matter most, each once.
void render_reasons(JsonValue reasons, std::string_view status, std::string_view label, Terminal& out);

/// Each of an array of sentences, on standard error.
void render_notes(JsonValue sentences, Console& console);
/// "3 new, 1 changed", of an object of counts, leaving out the zeros; "none" if all are.
[[nodiscard]] std::string tally_of(JsonValue counts);
[[nodiscard]] std::int64_t count_of(JsonValue number);
/// "since 2019-01-01", or the like, of a claim or a fact.
[[nodiscard]] std::string window_of(JsonValue dated);
/// The source and page of a passage or a claim.
[[nodiscard]] std::string place_of(JsonValue passage);
/// " [vision: model observation, by llava]", or nothing, of whatever may have come from media.
[[nodiscard]] std::string derivation_of(JsonValue row);
/// The day of a time, or nothing.
[[nodiscard]] std::string_view day_of(JsonValue time);

}  // namespace recount
