#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "domain/names.hpp"
#include "store/store.hpp"

namespace recount {

enum class CurationAction : std::uint8_t { hide, unhide, rename, merge, unmerge, lock, unlock, undo };

constexpr auto names_of(CurationAction /*unused*/) {
    return std::to_array<std::string_view>(
        {"hide", "unhide", "rename", "merge", "unmerge", "lock", "unlock", "undo"});
}

struct CurationStep {
    std::int64_t number = 0;
    CurationAction action = CurationAction::hide;
    std::string skill;  ///< A key.
    std::string value;  ///< The new name, the key merged into, the level, or the number of the step undone.
};

/// What the steps that were not undone come to, by skills' keys.
struct Curation {
    std::vector<CurationStep> steps;  ///< The oldest first.
    std::set<std::string> hidden;
    std::map<std::string, std::string> names;
    std::map<std::string, std::string> merges;
    std::map<std::string, int> locks;

    /// Where its merges lead.
    [[nodiscard]] std::string root_of(std::string key) const;
};

[[nodiscard]] Curation load_curation(Store& store);
void add_curation(Store& store, const CurationStep& step);

}  // namespace recount
