#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "domain/claim.hpp"
#include "domain/entity.hpp"
#include "pipeline/nominator.hpp"
#include "store/store.hpp"

namespace recount {

/// A name where a claim has it, with all that may tell who is meant.
struct Naming {
    Party party;
    /// Where the name is the speaker's: `owner_account`, an address, or the family and native ID.
    std::string_view account;
    bool is_speaker = false;
    std::string_view claim;
    DocumentId document;
    std::string_view predicate;  ///< Empty for a name that is only context.
    bool is_subject = false;
    EntityId partner;               ///< For an object or a context: the assertion's subject.
    std::string_view partner_name;  ///< For either end of a relation: the name at the other.
};

struct Resolved {
    MentionId mention;
    EntityId entity;  ///< After merges.
};

/// A claim as an embedder has it.
struct ClaimVector {
    std::string_view embedder;  ///< Its `generation()`.
    std::span<const float> vector;
};

/// What a model made of a name's nominees.
struct Judgement {
    EntityId entity;                 ///< The nominee that is meant; none for a new entity.
    std::vector<EntityId> excluded;  ///< For a new one: the nominees that it was told from.
    std::string reason;
};

/// Gives each name its entity. For one thread, and no longer than the caller's transaction or snapshot.
/// Afterwards, `join_entities` makes the merges that the new names bear out.
class Resolver {
public:
    explicit Resolver(Store& store);

    /// Whether it can be an entity's name. A bare noun cannot.
    [[nodiscard]] static bool accepts(std::string_view name) { return can_name(name); }

    /// By the rules. Mints an entity where none of those nominated is meant.
    [[nodiscard]] Resolved resolve(const Naming& naming);

    /// The likeliest first, for a model to judge. It writes nothing. With the claim's vector, entities with
    /// profiles near it are nominated too, which scans the codes of all profiles.
    [[nodiscard]] Nomination nominate(const Naming& naming, ClaimVector claim = {});
    /// By a model's judgement, unless an account settles it or digits forbid it.
    [[nodiscard]] Resolved resolve(const Naming& naming, const Nomination& nomination,
                                   const Judgement& judgement);

private:
    /// All that is worked out once for a naming.
    struct Case {
        const Naming& naming;
        Sought sought;
        Whereabouts where;
        Nomination nomination;
        bool is_searched = false;  ///< Whether similar names are among the nominees.
    };

    [[nodiscard]] Case open(const Naming& naming);
    void search(Case& one);
    [[nodiscard]] Resolved apply(Case& one, const Choice& choice, Maker maker);
    [[nodiscard]] EntityId mint(const Case& one);
    void record(Case& one, Mention& mention, std::string_view reason, Maker maker);
    void improve_name(const Mention& mention);
    void observe(const Case& one, const Mention& mention);
    void part_from_partner(const Case& one, EntityId entity);

    Store& store_;
    Nominator nominator_;
    std::unordered_set<std::string> owners_;    ///< The lemmas of the names that `--owner` gave.
    std::unordered_set<std::int64_t> renewed_;  ///< The entities whose proposals are due already.
};

}  // namespace recount
