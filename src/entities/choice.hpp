#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "domain/mention.hpp"
#include "entities/keys.hpp"
#include "entities/likeness.hpp"

namespace recount {

/// What a name can stand for at this end of this predicate.
[[nodiscard]] Uses uses_of(std::string_view predicate, bool is_subject);

/// What is known of the one who is meant by a name.
struct Sought {
    Name name;
    std::string account;
    Uses uses = use::any;
    bool speaks = false;
    std::string partner;  ///< The lemma at the relation's other end, which is someone else.
};

/// An entity that may be meant.
struct Nominee {
    std::shared_ptr<const Entity> entity;
    Mention mention;  ///< The one that it was found by; empty for the tier `profile`.
    Tier tier = Tier::alias;
    Likeness likeness = Likeness::different;  ///< Of that mention's name.
    bool shares_document = false;
    bool shares_partner = false;  ///< With the same predicate.
};

struct Choice {
    enum class Kind : std::uint8_t {
        known,   ///< The nominee's mention's entity.
        joined,  ///< A new entity that is merged into the nominee, so that `unmerge` can part them.
        fresh,
    };

    Kind kind = Kind::fresh;
    const Nominee* nominee = nullptr;
    std::string_view reason;
};

/// The rules' verdict.
[[nodiscard]] Choice choose(const Sought& sought, std::span<const Nominee> nominees);

/// Whether a nominee with another lemma could still be chosen over these.
[[nodiscard]] bool needs_more_nominees(const Sought& sought, std::span<const Nominee> nominees);

/// A few of the nominees that `chosen` may yet turn out to be.
[[nodiscard]] std::vector<MergeProposal> propose_merges(const Sought& sought, EntityId chosen,
                                                        std::span<const Nominee> nominees);

/// What two entities have in common.
struct Overlap {
    std::size_t documents = 0;         ///< Of the first, counted up to a few.
    std::size_t shared_documents = 0;  ///< Of those.
    bool shares_document = false;
    bool shares_partner = false;
};

/// Why the rules take `first` for another name of `second`; empty if they do not. Without an overlap, whether
/// the names alone allow it.
[[nodiscard]] std::string_view reason_to_join(const Entity& first, const Entity& second,
                                              const Overlap* overlap);

}  // namespace recount
