#pragma once

#include <string_view>

#include "domain/claim.hpp"
#include "domain/entity.hpp"
#include "store/store.hpp"

namespace recount {

/// A name where a claim has it, with all that may tell who is meant.
struct Naming {
    Party party;
    /// Where the name is the speaker's: `owner_account`, an address, or the family and native ID.
    std::string_view account;
    std::string_view claim;
    DocumentId document;
    std::string_view predicate;  ///< Empty for a name that is only context.
    bool is_subject = false;
    EntityId partner;  ///< For an object or a context: the assertion's subject.
};

struct Resolved {
    MentionId mention;
    EntityId entity;  ///< After merges.
};

/// Gives each name its entity, by the rules. For one thread, in the caller's transaction.
class Resolver {
public:
    explicit Resolver(Store& store) : store_(store) {}

    /// Whether it can be an entity's name. A bare noun cannot.
    [[nodiscard]] static bool accepts(std::string_view name);
    /// Mints an entity where none of those nominated is meant.
    [[nodiscard]] Resolved resolve(const Naming& naming);

private:
    Store& store_;
};

}  // namespace recount
