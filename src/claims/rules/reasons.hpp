#pragma once

#include <string_view>

/// Why words make no claim. Users see these, and may filter by them.
namespace recount::rules::reason {

constexpr std::string_view heading = "heading";
constexpr std::string_view code = "code";
constexpr std::string_view table = "table";
constexpr std::string_view quotation = "quotation";
constexpr std::string_view fragment = "fragment";
constexpr std::string_view too_long = "too long";
constexpr std::string_view not_english = "not English";
constexpr std::string_view pleasantry = "pleasantry";
constexpr std::string_view question = "question";
constexpr std::string_view advice = "advice or command";
constexpr std::string_view hypothetical = "hypothetical";
constexpr std::string_view feeling = "bare feeling";
constexpr std::string_view listener = "about the listener";
constexpr std::string_view unknown_subject = "unknown subject";
constexpr std::string_view unknown_reference = "unknown reference";
constexpr std::string_view undated_plan = "undated plan";
constexpr std::string_view vague = "nothing specific";

}  // namespace recount::rules::reason
