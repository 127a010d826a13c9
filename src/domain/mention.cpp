#include "domain/mention.hpp"

#include <algorithm>
#include <set>

namespace recount {

std::vector<std::string> Entity::aliases() const {
    std::set<std::string> all;
    for (const Mention& mention : mentions) {
        all.insert({mention.name, mention.alias});
    }
    all.erase("");
    all.erase(name.name);
    return {all.begin(), all.end()};
}

bool Entity::has_account() const {
    return std::ranges::any_of(mentions, [](const Mention& mention) { return !mention.account.empty(); });
}

bool Entity::is_owner() const {
    return std::ranges::contains(mentions, owner_account, &Mention::account);
}

}  // namespace recount
