#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace recount {

[[nodiscard]] constexpr bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}
[[nodiscard]] constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
[[nodiscard]] constexpr bool is_ascii_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

[[nodiscard]] std::string_view trim(std::string_view text);
/// Trimmed, with every run of white space as one space.
[[nodiscard]] std::string one_line(std::string_view text);
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
[[nodiscard]] std::string join(std::span<const std::string> items, std::string_view separator);
[[nodiscard]] std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

[[nodiscard]] std::string ascii_lower(std::string_view text);
/// Unicode case folding, for comparing names and values.
[[nodiscard]] std::string fold_case(std::string_view text);

/// The whole of `text`, apart from white space around it, as a number.
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view text);
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// Reads the code point at `offset` and moves past it. An invalid byte reads as U+FFFD.
[[nodiscard]] char32_t next_code_point(std::string_view text, std::size_t& offset);
void append_code_point(std::string& text, char32_t code_point);
[[nodiscard]] std::size_t count_code_points(std::string_view text);
/// At most `max_bytes` from the start, never ending inside a character.
[[nodiscard]] std::string_view utf8_prefix(std::string_view text, std::size_t max_bytes);

/// Safe for a terminal: control and direction-changing characters become visible, apart from \n and \t.
[[nodiscard]] std::string printable(std::string_view text);

/// The candidate that needs the fewest edits, for "did you mean". Empty if none is near.
[[nodiscard]] std::string nearest(std::string_view word, std::span<const std::string> candidates);

/// What follows the last slash.
[[nodiscard]] std::string_view file_name(std::string_view path);
/// The file name without its extension.
[[nodiscard]] std::string_view file_stem(std::string_view path);
/// Lower case, without the dot; empty where there is none.
[[nodiscard]] std::string file_extension(std::string_view path);

}  // namespace recount
