#include "sources/patterns.hpp"

#include <algorithm>
#include <optional>

#include <fnmatch.h>

#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::string_view any_folders = "**";
constexpr std::string_view glob_characters = "*?[]\\";

/// A backslash keeps the space that follows it.
std::string_view without_trailing_spaces(std::string_view line) {
    std::size_t end = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (line[at] == '\\') {
            end = std::min(++at + 1, line.size());
        } else if (line[at] != ' ') {
            end = at + 1;
        }
    }
    return line.substr(0, end);
}

std::vector<std::string> steps_of(std::string_view glob) {
    std::vector<std::string> steps;
    for (const std::string_view step : split(glob, '/')) {
        const bool only_stars = step.size() > 1 && step.find_first_not_of('*') == std::string_view::npos;
        steps.emplace_back(only_stars ? any_folders : step);
    }
    // "a/**" is what lies inside "a", and not "a" itself.
    if (steps.back() == any_folders) {
        steps.emplace_back("*");
    }
    return steps;
}

std::optional<Pattern> parse_pattern(std::string_view line) {
    if (line.ends_with('\r')) {
        line.remove_suffix(1);
    }
    line = without_trailing_spaces(line);
    if (line.starts_with('#')) {
        return std::nullopt;
    }
    Pattern pattern{.text = std::string(line), .negated = line.starts_with('!')};
    line.remove_prefix(pattern.negated ? 1 : 0);
    pattern.folders_only = line.ends_with('/');
    line.remove_suffix(pattern.folders_only ? 1 : 0);
    pattern.anchored = line.contains('/');
    line.remove_prefix(line.starts_with('/') ? 1 : 0);
    if (line.empty()) {
        return std::nullopt;
    }
    pattern.steps = steps_of(line);
    const std::string& name = pattern.steps.back();
    pattern.prefix = name.substr(0, name.find_first_of(glob_characters));
    pattern.suffix = name.substr(name.find_last_of(glob_characters) + 1);
    return pattern;
}

bool name_matches(const std::string& glob, const std::string& name) {
    return ::fnmatch(glob.c_str(), name.c_str(), 0) == 0;
}

/// Only the latest `**` is ever tried again, so that many of them cannot make this exponential.
bool path_matches(Steps globs, Steps path) {
    std::size_t glob = 0;
    std::size_t step = 0;
    std::size_t retry_glob = 0;
    std::size_t retry_step = 0;
    while (step < path.size()) {
        if (glob < globs.size() && globs[glob] == any_folders) {
            retry_glob = ++glob;
            retry_step = step;
        } else if (glob < globs.size() && name_matches(globs[glob], path[step])) {
            ++glob;
            ++step;
        } else if (retry_glob != 0) {
            glob = retry_glob;
            step = ++retry_step;
        } else {
            return false;
        }
    }
    return glob == globs.size();
}

bool matches(const Pattern& pattern, Steps path, bool is_folder) {
    const std::string& name = path.back();
    if ((pattern.folders_only && !is_folder) || !name.starts_with(pattern.prefix) ||
        !name.ends_with(pattern.suffix)) {
        return false;
    }
    return pattern.anchored ? path_matches(pattern.steps, path) : name_matches(pattern.steps.back(), name);
}

}  // namespace

PatternList::PatternList(std::string_view lines) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    lines.remove_prefix(lines.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    for (const std::string_view line : split(lines, '\n')) {
        if (auto pattern = parse_pattern(line)) {
            patterns_.push_back(std::move(*pattern));
        }
    }
}

const Pattern* PatternList::last_match(Steps path, bool is_folder) const {
    const auto found = std::find_if(patterns_.rbegin(), patterns_.rend(), [&](const Pattern& pattern) {
        return matches(pattern, path, is_folder);
    });
    return found == patterns_.rend() ? nullptr : &*found;
}

bool PatternList::selects(Steps path, bool is_folder) const {
    const Pattern* match = last_match(path, is_folder);
    return match != nullptr && !match->negated;
}

}  // namespace recount
