#include "pipeline/resolver.hpp"

#include "base/text.hpp"
#include "claims/excerpt.hpp"
#include "store/entities.hpp"

namespace recount {

bool Resolver::accepts(std::string_view name) {
    return !trim(name).empty();
}

Resolved Resolver::resolve(const Naming& naming) {
    const Party& party = naming.party;
    const std::string_view account = fold_case(party.name) == unnamed_owner ? owner_account : naming.account;
    const MentionId mention = party.mention ? party.mention : put_mention(store_, party.name, account);
    return {mention, root_of(store_, mention)};
}

}  // namespace recount
