// Reads two names a line, parted by a tab, and prints how alike they are and whether one would nominate the
// other.

#include <algorithm>
#include <iostream>
#include <string>

#include "entities/keys.hpp"
#include "entities/likeness.hpp"

namespace recount {
namespace {

bool nominates(const std::string& known, const Name& sought) {
    const std::vector<NameKey> filed = keys_of({.name = known});
    const auto is_filed = [&](NameKey key) { return std::ranges::contains(filed, key); };
    return is_filed(alias_key(sought.lemma)) ||
           std::ranges::any_of(similar_keys(sought), is_filed, &TieredKey::key);
}

std::string_view grade(Likeness likeness) {
    if (likeness == Likeness::different) {
        return "different";
    }
    return likeness == Likeness::similar ? "similar" : "close";
}

}  // namespace
}  // namespace recount

int main() {
    using namespace recount;
    for (std::string first, second; std::getline(std::cin, first, '\t') && std::getline(std::cin, second);) {
        const Name sought = read_name(first);
        std::cout << (nominates(second, sought) ? grade(compare_names(sought, read_name(second))) : "unseen")
                  << '\n';
    }
}
