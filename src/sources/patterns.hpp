#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace recount {

/// A relative path as the names of its folders, then its own.
using Steps = std::span<const std::string>;

/// One line of a `.gitignore` file.
struct Pattern {
    std::string text;                ///< As it was written.
    std::vector<std::string> steps;  ///< Each is `**` or a glob for one name.
    std::string prefix;              ///< A matching name starts with this...
    std::string suffix;              ///< ...and ends with this, which rules out most names at once.
    bool negated = false;
    bool anchored = false;  ///< It describes the whole path, and not only the last name.
    bool folders_only = false;
};

/// Patterns with the syntax and meaning of a `.gitignore` file.
class PatternList {
public:
    PatternList() = default;
    explicit PatternList(std::string_view lines);

    [[nodiscard]] bool empty() const { return patterns_.empty(); }

    /// The last pattern that matches the path itself, whatever its folders match; null if there is none.
    [[nodiscard]] const Pattern* last_match(Steps path, bool is_folder) const;
    /// Whether there is such a pattern, and it is not negated.
    [[nodiscard]] bool selects(Steps path, bool is_folder) const;

private:
    std::vector<Pattern> patterns_;
};

}  // namespace recount
