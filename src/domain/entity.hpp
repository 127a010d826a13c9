#pragma once

#include <string>

#include "base/id.hpp"

namespace recount {

using EntityId = Id<struct EntityTag>;
/// One way in which the sources name an entity.
using MentionId = Id<struct MentionTag>;

/// The account of all the owner's own words, under whatever name.
inline constexpr std::string_view owner_account = "owner";

/// Someone or something that a claim names.
struct Party {
    std::string name;
    std::string alias;  ///< Another name that the claim gives it, if any.
    MentionId mention;  ///< None until it is resolved.
};

/// An entity as answers show it.
struct EntityName {
    EntityId key;
    std::string id;  ///< "ent_" and 16 characters.
    std::string name;
};

}  // namespace recount
