#pragma once

#include <string>
#include <string_view>

namespace recount {

/// The Porter2 stem of a word in lower-case ASCII letters. Irregular forms ("bought") give their base's.
[[nodiscard]] std::string english_stem(std::string_view word);

/// The stem that Snowball 2.0 gives a lower-case word of any script, for agreeing with other programs.
[[nodiscard]] std::string snowball_stem(std::string_view word);

/// Whether a lower-case word without apostrophes says nothing of a question's subject.
[[nodiscard]] bool is_stop_word(std::string_view word);

}  // namespace recount
