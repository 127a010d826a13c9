#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace recount::rtf {

/// What a group is for, as its first control word says.
enum class Destination : std::uint8_t {
    skipped,
    wrapper,  ///< Has no text of its own, but groups inside it may.
    picture,
    object,
    equation,
    unicode_version,
    font_table,
    style_sheet,
    created,
    saved,
    field_result,
    html_tag,
    // The text of these is a value.
    title,
    author,
    comment_author,
    field_code,
    list_label,
    property_name,
    property_value,
    // These have paragraphs of their own.
    body,
    footnote,
    comment,
    text_box,
    running_text,
};

[[nodiscard]] std::optional<Destination> destination_of(std::string_view word);

[[nodiscard]] constexpr bool has_story(Destination destination) {
    return destination >= Destination::body;
}

[[nodiscard]] constexpr bool has_value(Destination destination) {
    return destination >= Destination::title && !has_story(destination);
}

/// The text that a control word such as "emdash" stands for; empty for any other.
[[nodiscard]] std::string_view character_of(std::string_view word);

}  // namespace recount::rtf
