#include "pipeline/field_values.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>
#include <unicode/locid.h>
#include <unicode/unistr.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::size_t most_values = 100;
constexpr std::size_t longest_value = 500;

/// Without padding, a plus, the separators of thousands, a spreadsheet's ".0" or the "FY" of a year; empty if
/// it is no whole number.
std::string as_integer(std::string_view text) {
    static const RE2 grouped(R"([+-]?\d{1,3}(?:[, '’_]\d{3})+)");
    static const RE2 fiscal_year(R"((?i)FY ?(\d{4}))");
    if (std::string year; RE2::FullMatch(text, fiscal_year, &year)) {
        return year;
    }
    text.remove_suffix(text.ends_with(".0") ? 2 : 0);
    std::string digits(text.substr(text.starts_with('+') ? 1 : 0));
    if (RE2::FullMatch(text, grouped)) {
        std::erase_if(digits, [](char c) { return !is_digit(c) && c != '-'; });
    }
    return parse_integer(digits)
        .transform([](std::int64_t number) { return std::to_string(number); })
        .value_or("");
}

/// Folding would also turn "ß" into "ss".
std::string lower_case(std::string_view text) {
    std::string lower;
    return icu::UnicodeString::fromUTF8(text).toLower(icu::Locale::getRoot()).toUTF8String(lower);
}

/// Spreadsheets and web pages put no-break spaces in names, which would make two values that look alike.
std::string with_plain_spaces(std::string_view text) {
    return one_line(replace_all(replace_all(text, "\u00a0", " "), "\u202f", " "));
}

/// "10K" and "10_k" are "10-k".
std::string without_joints(std::string_view text) {
    std::string bare = fold_case(text);
    std::erase_if(bare, [](char c) { return c == ' ' || c == '-' || c == '_'; });
    return bare;
}

/// As the declaration spells it; empty if it is not allowed.
std::string as_allowed(std::string_view text, const FieldDeclaration& field) {
    auto found = std::ranges::find(field.allowed, fold_case(text), fold_case);
    if (found == field.allowed.end() && field.type != FieldType::integer && !text.ends_with('-')) {
        found = std::ranges::find(field.allowed, without_joints(text), without_joints);
    }
    return found == field.allowed.end() ? "" : *found;
}

}  // namespace

const FieldDeclaration* find_declaration(std::span<const FieldDeclaration> fields, std::string_view key) {
    const auto find_by = [&](auto form) {
        return std::ranges::find(fields, form(key),
                                 [&](const FieldDeclaration& one) { return form(one.name); });
    };
    auto found = find_by(fold_case);
    found = found == fields.end() ? find_by(without_joints) : found;
    return found == fields.end() ? nullptr : &*found;
}

std::vector<std::string> read_typed(const FieldDeclaration& field, std::string_view typed) {
    const std::string text = with_plain_spaces(typed);
    if (field.type != FieldType::integer) {
        const std::string allowed = as_allowed(text, field);
        return {allowed.empty() ? text : allowed};
    }
    if (std::string number = as_integer(text); !number.empty()) {
        return {std::move(number)};
    }
    const std::string listed = field.is_multiple ? replace_all(text, ";", ",") : std::string();
    std::vector<std::string> numbers;
    for (const std::string_view item : split(listed, ',')) {
        numbers.push_back(as_integer(trim(item)));
    }
    if (numbers.empty() || std::ranges::contains(numbers, "")) {
        fail(ErrorCode::usage,
             fmt::format("The field \"{}\" is declared as an integer, and cannot be \"{}\".", field.name,
                         text),
             "Write a whole number, as in 2024.");
    }
    return numbers;
}

void FieldValues::offer(std::string_view text) {
    std::string value = with_plain_spaces(utf8_prefix(trim(text), longest_value));
    if (field_.type == FieldType::integer) {
        value = as_integer(value);
    }
    if (!field_.allowed.empty()) {
        value = as_allowed(value, field_);
    } else if (field_.is_lowercase) {
        value = lower_case(value);
    }
    if (!value.empty() && !is_full() && !std::ranges::contains(values_, fold_case(value), fold_case)) {
        values_.push_back(std::move(value));
    }
}

bool FieldValues::is_full() const {
    return values_.size() >= (field_.is_multiple ? most_values : 1);
}

FieldPattern::FieldPattern(const std::string& pattern)
    : compiled_(pattern.empty() ? nullptr : std::make_shared<const RE2>("(?m)" + pattern)) {}

void FieldPattern::find(std::string_view text, FieldValues& values) const {
    if (!compiled_) {
        return;
    }
    std::vector<std::string_view> groups(static_cast<std::size_t>(compiled_->NumberOfCapturingGroups()) + 1);
    for (std::size_t at = 0; at < text.size() && !values.is_full() &&
                             compiled_->Match(text, at, text.size(), RE2::UNANCHORED, groups.data(),
                                              static_cast<int>(groups.size()));) {
        const auto group = std::ranges::find_if(groups.begin() + (groups.size() > 1 ? 1 : 0), groups.end(),
                                                [](std::string_view found) { return !found.empty(); });
        if (group != groups.end()) {
            values.offer(*group);
        }
        at = std::max(at + 1, static_cast<std::size_t>(groups.front().end() - text.begin()));
    }
}

}  // namespace recount
