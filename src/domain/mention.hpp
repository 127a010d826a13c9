#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "domain/entity.hpp"
#include "domain/names.hpp"

namespace recount {

/// A hash under which a mention is looked up.
using NameKey = Id<struct NameKeyTag>;
/// What two namings can share. Above zero it is a document's key, and below a hash of a partner and
/// predicate.
using ContextKey = Id<struct ContextKeyTag>;

/// What an entity can be, for all that was said of it: a set of the bits below.
using Uses = unsigned;
namespace use {
inline constexpr Uses person = 1;
inline constexpr Uses group = 2;
inline constexpr Uses place = 4;
inline constexpr Uses thing = 8;
inline constexpr Uses any = 15;
}  // namespace use

/// Who decided.
enum class Maker : std::uint8_t { user, rules, model };

constexpr auto names_of(Maker /*unused*/) {
    return std::to_array<std::string_view>({"user", "rules", "model"});
}

struct Mention {
    MentionId id;
    EntityId entity;  ///< As it was resolved.
    EntityId root;
    std::string name;
    std::string alias;
    std::string account;
    bool is_joined_by_rules = false;  ///< Whether it was the rules that merged its entity into another.
};

/// Why a mention was given its entity.
struct MentionAudit {
    Maker maker = Maker::rules;
    std::string reason;
    std::vector<std::pair<std::string, std::string>> nominees;  ///< Each one's public ID and tier.
    bool is_truncated = false;    ///< There were more names to compare than were read.
    bool is_promiscuous = false;  ///< Several entities had its lemma.
};

/// An entity with all that were merged into it.
struct Entity {
    EntityName name;
    Uses uses = use::any;
    bool speaks = false;  ///< Whether it is the speaker of a claim.
    std::int64_t facts = 0;
    std::string summary;
    std::vector<Mention> mentions;  ///< The oldest, up to a limit.
    std::vector<EntityId> apart;    ///< The roots that it was decided not to be.

    /// Its other names, in order.
    [[nodiscard]] std::vector<std::string> aliases() const;
    [[nodiscard]] bool has_account() const;
    [[nodiscard]] bool is_owner() const;
};

/// That `first` may be another name for `second`.
struct MergeProposal {
    EntityId first;
    EntityId second;
    std::string reason;
    bool is_sure = false;  ///< It needs no review.
};

}  // namespace recount
