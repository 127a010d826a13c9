#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "domain/representation.hpp"

namespace recount::skills {

/// The next word or punctuation mark from `offset`, which moves past it. Empty at the end of the text.
/// "C++", "C#", ".NET", "node.js", a URL and a path are each one word. A hyphen parts words as a space does.
[[nodiscard]] Span next_word(std::string_view text, std::size_t& offset);

/// The spelling under which a word is looked up: in lower case, with plain quotes, and "C++20" as "c++".
void write_key(std::string_view word, std::string& key);

[[nodiscard]] constexpr bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

}  // namespace recount::skills
