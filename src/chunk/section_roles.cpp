#include "chunk/section_roles.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"
#include "base/word_lists.hpp"

namespace recount {
namespace {

// NOLINTNEXTLINE(*-avoid-c-arrays): the file gives the size.
constexpr unsigned char role_file[] = {
#embed "data/section_roles.txt"
};

/// Without "7.1", "IV." or "A." before it, or a colon after it.
std::string_view bare(std::string_view heading) {
    const std::size_t letters = heading.find_first_not_of("IVX", 1);
    if (letters != std::string_view::npos && heading.substr(letters).starts_with(". ")) {
        heading.remove_prefix(letters);
    }
    heading.remove_prefix(std::min(heading.find_first_not_of("0123456789.)*_ "), heading.size()));
    return heading.substr(0, heading.find_last_not_of(":.*_ ") + 1);
}

}  // namespace

SectionRole role_of_heading(std::string_view heading) {
    static const auto roles = read_word_lists(as_text(role_file));
    const std::string words = fold_case(bare(heading));
    auto found = roles.find(words);
    if (found == roles.end()) {
        found = roles.find(words.substr(0, words.find_first_of(" :")) + "*");
    }
    return found == roles.end() ? SectionRole::body
                                : from_name<SectionRole>(found->second).value_or(SectionRole::body);
}

}  // namespace recount
