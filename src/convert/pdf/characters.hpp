#pragma once

#include <string>
#include <string_view>

/// What characters and short strings look like.
namespace recount::pdf {

/// Zero for empty text.
[[nodiscard]] char32_t first_character(std::string_view text);
[[nodiscard]] char32_t last_character(std::string_view text);

[[nodiscard]] bool is_letter(char32_t character);
[[nodiscard]] bool is_lower_case(char32_t character);
[[nodiscard]] bool is_right_to_left(char32_t character);
/// Of a script that puts no spaces between words.
[[nodiscard]] bool is_unspaced(char32_t character);
[[nodiscard]] bool is_hangul(char32_t character);
[[nodiscard]] std::size_t count_letters(std::string_view text);

/// A figure such as "12", "(3.5%)", "$1,200" or "4.1B".
[[nodiscard]] bool is_figure(std::string_view text);
/// A line of dashes or the like.
[[nodiscard]] bool is_typed_rule(std::string_view text);
[[nodiscard]] bool is_currency_sign(std::string_view word);
[[nodiscard]] bool is_bullet(std::string_view word);
/// "3.", "3)", "(b)", "iv." or "[3]".
[[nodiscard]] bool is_enumerator(std::string_view word);
[[nodiscard]] bool ends_sentence(std::string_view text);
/// Whether it starts like "Table 3" or "Fig. 2".
[[nodiscard]] bool is_caption(std::string_view text);

/// Letters and digits alone, in one case, for telling whether two texts say the same.
[[nodiscard]] std::string gist(std::string_view text);

/// With ligatures and Arabic letter shapes as plain letters, and accents joined to their letters.
[[nodiscard]] std::string plain_letters(std::string text);

/// Text as it is seen from left to right, put in the order in which it is read.
[[nodiscard]] std::string reading_order(std::string_view seen, bool right_to_left);

}  // namespace recount::pdf
