#include "base/word_lists.hpp"

#include "base/text.hpp"

namespace recount {

std::map<std::string_view, std::string_view> read_word_lists(std::string_view text) {
    std::map<std::string_view, std::string_view> groups;
    for (const std::string_view line : split(text, '\n')) {
        const std::size_t colon = line.find(':');
        if (colon == std::string_view::npos || line.starts_with('#')) {
            continue;
        }
        for (const std::string_view word : split(line.substr(colon + 1), ',')) {
            groups.emplace(trim(word), line.substr(0, colon));
        }
    }
    return groups;
}

}  // namespace recount
