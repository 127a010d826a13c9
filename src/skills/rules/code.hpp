#pragma once

#include <string_view>
#include <vector>

#include "skills/own_text.hpp"
#include "skills/rules/sentence.hpp"

namespace recount::skills {

/// The language that the file's name gives, as data/languages.txt calls it. Empty if it is not source code.
[[nodiscard]] std::string_view language_of_file(const OwnText& passage);

/// The language, shown by one line of the code, and the libraries that it imports. Comments show nothing.
/// Code that is not `is_own` may have been pasted, and is weak.
[[nodiscard]] std::vector<Finding> read_code(std::string_view text, Span code, std::string_view language,
                                             bool is_own, const Catalogue& catalogue);

/// The tool that a file such as `docker-compose.yml` configures, shown by its first line of substance.
[[nodiscard]] std::vector<Finding> read_configuration(const OwnText& passage, Span stretch,
                                                      const Catalogue& catalogue);

}  // namespace recount::skills
