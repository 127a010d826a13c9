// The first line is a path, and the others are patterns.

#include "base/markdown.hpp"
#include "base/text.hpp"
#include "harness.hpp"
#include "sources/patterns.hpp"

void recount::fuzz::run(std::string_view bytes) {
    std::size_t offset = 0;
    const std::vector<std::string_view> names = split(trim(next_line(bytes, offset)), '/');
    const std::vector<std::string> path(names.begin(), names.end());
    const PatternList patterns(bytes.substr(offset));
    expect(patterns.last_match(path, false) == nullptr || patterns.last_match(path, true) != nullptr,
           "what matches a file matches a folder of the same name");
}
