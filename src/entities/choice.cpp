#include "entities/choice.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"
#include "base/word_lists.hpp"

namespace recount {
namespace {

constexpr unsigned char uses_file[] = {
#embed "data/name_uses.txt"
};

constexpr std::size_t most_proposals = 3;
/// A bare first name or surname that is in more documents than this has probably stood for several people.
constexpr std::size_t few_documents = 3;

/// What it takes, beyond their names, for one entity to be joined to another.
enum class Need : std::uint8_t {
    impossible,
    review,
    partner,  ///< The same partner and predicate.
    context,  ///< That, or the same document.
};

bool is_personal(Uses uses) {
    return (uses & use::person) != 0 && (uses & use::group) == 0;
}

bool is_shorter(const Name& a, const Name& b) {
    return std::pair(a.words.size(), a.lemma.size()) < std::pair(b.words.size(), b.lemma.size());
}

bool has_rival_account(std::string_view account, const Entity& entity) {
    return !account.empty() && std::ranges::any_of(entity.mentions, [&](const Mention& mention) {
        return !mention.account.empty() && mention.account != account &&
               family_of_account(mention.account) == family_of_account(account);
    });
}

Need need_of_short_form(const Sought& first, const Name& second, Uses second_uses, Likeness likeness) {
    const Uses uses = first.uses & second_uses;
    // A product's name with one more word is another product: Android and Android Studio.
    const bool is_product = (uses & use::thing) != 0 && uses != use::any;
    if (likeness == Likeness::abridged) {
        // Nor is a person the firm that has her name.
        const bool is_other = is_product || is_personal(uses);
        return is_other && first.name.lemma != acronym_of(second) ? Need::review : Need::context;
    }
    if (is_product || uses == use::place || (uses == use::group && likeness == Likeness::part)) {
        return Need::impossible;
    }
    // Whoever works for Ford does not work for Henry Ford, and Robert Burns is not the Robert Burns Bursary.
    const bool may_be_more = likeness == Likeness::start && first.name.words.size() > 1;
    const bool is_short_personal = first.uses == use::any || is_personal(first.uses);
    const bool is_long_personal = is_personal(second_uses) || (second_uses == use::any && !may_be_more);
    if (is_personal(uses)) {
        return is_short_personal && is_long_personal ? Need::context : Need::review;
    }
    // An organisation's name is cut only at its end.
    return likeness == Likeness::start && uses != use::any ? Need::partner : Need::review;
}

/// Of the one that `first` describes, whose name is the shorter or as long.
Need need_to_join(const Sought& first, const Name& second, Uses second_uses) {
    const Likeness likeness = compare_names(first.name, second);
    if (likeness == Likeness::different || (first.uses & second_uses) == 0 || first.partner == second.lemma) {
        return Need::impossible;
    }
    if (likeness == Likeness::variant) {
        return first.name.words.size() == 1 ? Need::partner : Need::context;
    }
    // A speaker who is called Sam is not the Sam Reyes that he talks about.
    if (!is_short_form(likeness) || first.speaks) {
        return Need::review;
    }
    return need_of_short_form(first, second, second_uses, likeness);
}

bool is_met(Need need, bool shares_document, bool shares_partner) {
    return (need >= Need::partner && shares_partner) || (need == Need::context && shares_document);
}

/// What shows that an entity with the same lemma is someone else; empty if nothing does.
std::string_view distinction_from(const Sought& sought, const Nominee& nominee) {
    const Entity& entity = *nominee.entity;
    const auto has_other_title = [&](const Mention& mention) {
        const Name::Title title = read_name(mention.name).title;
        return title != Name::Title::none && title != sought.name.title;
    };
    if (sought.name.title != Name::Title::none && std::ranges::any_of(entity.mentions, has_other_title)) {
        return "a namesake has another title";
    }
    if (has_rival_account(sought.account, entity)) {
        return "a namesake has another account";
    }
    if (!sought.account.empty() && entity.has_account() && nominee.shares_document) {
        return "a namesake with another account is in the same document";
    }
    // The source did not take this speaker for the owner, and one word is too little to overrule it.
    if (!sought.account.empty() && entity.has_account() && sought.name.words.size() == 1 &&
        entity.is_owner() != (sought.account == owner_account)) {
        return "only the first name is the owner's";
    }
    const Uses both = sought.uses | entity.uses;
    if ((sought.uses & entity.uses) == 0 && both == (use::person | use::place)) {
        return "one namesake is a person and the other a place";
    }
    return "";
}

/// The rules took its name for a short form once. That does not hold everywhere.
bool is_out_of_context(const Sought& sought, const Nominee& nominee) {
    if (!nominee.mention.is_joined_by_rules) {
        return false;
    }
    const Entity& entity = *nominee.entity;
    const Name full = read_name(entity.name.name);
    const Likeness likeness = compare_names(sought.name, full);
    if (!is_short_form(likeness)) {
        return false;
    }
    const Need need = need_to_join(sought, full, entity.uses);
    return likeness == Likeness::abridged ? need != Need::context
                                          : !is_met(need, nominee.shares_document, nominee.shares_partner);
}

bool is_compatible_namesake(const Sought& sought, const Nominee& nominee) {
    return nominee.likeness == Likeness::same && distinction_from(sought, nominee).empty() &&
           !is_out_of_context(sought, nominee);
}

const Nominee* best_namesake(const Sought& sought, std::span<const Nominee> nominees) {
    const auto rank = [](const Nominee& one) {
        return std::tuple(one.shares_document, one.shares_partner, !one.mention.is_joined_by_rules,
                          one.entity->is_owner(), one.entity->facts, -one.mention.root.value);
    };
    const Nominee* best = nullptr;
    for (const Nominee& nominee : nominees) {
        if (is_compatible_namesake(sought, nominee) && (best == nullptr || rank(nominee) > rank(*best))) {
            best = &nominee;
        }
    }
    return best;
}

/// The only one whose name the sought one shortens or varies, in a context that they share.
const Nominee* only_bearer(const Sought& sought, std::span<const Nominee> nominees) {
    const auto was_parted_from = [&](const Nominee& bearer) {
        return std::ranges::any_of(nominees, [&](const Nominee& namesake) {
            return namesake.likeness == Likeness::same &&
                   std::ranges::contains(bearer.entity->apart, namesake.mention.root);
        });
    };
    const Nominee* found = nullptr;
    for (const Nominee& nominee : nominees) {
        if (nominee.likeness == Likeness::same || (!nominee.shares_document && !nominee.shares_partner)) {
            continue;
        }
        const Name full = read_name(nominee.entity->name.name);
        if ((nominee.likeness == Likeness::variant || is_shorter(sought.name, full)) &&
            is_met(need_to_join(sought, full, nominee.entity->uses), nominee.shares_document,
                   nominee.shares_partner) &&
            !was_parted_from(nominee)) {
            if (found != nullptr) {
                return nullptr;
            }
            found = &nominee;
        }
    }
    return found;
}

Sought sought_as(const Entity& entity) {
    return {.name = read_name(entity.name.name), .uses = entity.uses, .speaks = entity.speaks};
}

std::string_view reason_to_review(Likeness likeness) {
    if (likeness == Likeness::same) {
        return "the same name";
    }
    return is_short_form(likeness) ? "a short form of the name" : "a similar name";
}

}  // namespace

Uses uses_of(std::string_view predicate, bool is_subject) {
    static const auto lists = read_word_lists(as_text(uses_file));
    const std::string_view name = predicate.substr(predicate.find(':') + 1);
    const auto found = lists.find(std::string(is_subject ? "of " : "to ").append(name));
    if (found == lists.end()) {
        return use::any;
    }
    const auto bit = [&](std::string_view word, Uses value) {
        return found->second.contains(word) ? value : 0;
    };
    return bit("person", use::person) | bit("group", use::group) | bit("place", use::place) |
           bit("thing", use::thing);
}

Choice choose(const Sought& sought, std::span<const Nominee> nominees) {
    if (const auto holder = std::ranges::find(nominees, Tier::account, &Nominee::tier);
        holder != nominees.end()) {
        return {Choice::Kind::known, &*holder, "the same account"};
    }
    if (sought.account == owner_account) {
        return {.reason = "the owner"};
    }
    const Nominee* namesake = best_namesake(sought, nominees);
    if (namesake != nullptr && (namesake->shares_document || namesake->shares_partner)) {
        return {Choice::Kind::known, namesake, "the same name in a shared context"};
    }
    // "Mara" beside Mara Voss is she, and not whoever else was once called Mara.
    const Nominee* bearer = sought.account.empty() ? only_bearer(sought, nominees) : nullptr;
    if (bearer != nullptr && (namesake == nullptr || is_personal(bearer->entity->uses))) {
        return {Choice::Kind::joined, bearer,
                bearer->shares_document ? "a form of the name in the same document"
                                        : "a form of the name with the same partner and predicate"};
    }
    if (namesake != nullptr) {
        return {Choice::Kind::known, namesake, "the same name, and nothing tells them apart"};
    }
    for (const Nominee& nominee : nominees) {
        if (nominee.likeness == Likeness::same && !distinction_from(sought, nominee).empty()) {
            return {.reason = distinction_from(sought, nominee)};
        }
    }
    return {.reason = nominees.empty() ? "no name is like it" : "no nominee is borne out by context"};
}

bool needs_more_nominees(const Sought& sought, std::span<const Nominee> nominees) {
    const Nominee* namesake = best_namesake(sought, nominees);
    return namesake == nullptr || (sought.name.words.size() == 1 && (sought.uses & use::person) != 0 &&
                                   !namesake->shares_document && !namesake->shares_partner);
}

std::vector<MergeProposal> propose_merges(const Sought& sought, EntityId chosen,
                                          std::span<const Nominee> nominees) {
    std::vector<const Nominee*> ranked;
    for (const Nominee& nominee : nominees) {
        if (nominee.entity->name.key != chosen && nominee.tier != Tier::account) {
            ranked.push_back(&nominee);
        }
    }
    std::ranges::stable_sort(ranked, std::greater(), [](const Nominee* one) {
        return std::pair(one->shares_document || one->shares_partner, one->likeness);
    });
    std::vector<MergeProposal> proposals;
    for (const Nominee* nominee : ranked) {
        const Entity& entity = *nominee->entity;
        const Sought other = sought_as(entity);
        const Likeness likeness = compare_names(sought.name, other.name);
        const bool is_first = !is_short_form(likeness) || is_shorter(sought.name, other.name);
        const Need need = is_first ? need_to_join(sought, other.name, other.uses)
                                   : need_to_join(other, sought.name, sought.uses);
        if (sought.account == owner_account && is_compatible_namesake(sought, *nominee) &&
            !nominee->mention.is_joined_by_rules) {
            proposals.push_back({entity.name.key, chosen, "a name of the owner", true});
        } else if (need != Need::impossible && proposals.size() < most_proposals) {
            proposals.push_back({is_first ? chosen : entity.name.key, is_first ? entity.name.key : chosen,
                                 std::string(reason_to_review(likeness))});
        }
    }
    return proposals;
}

std::string_view reason_to_join(const Entity& first, const Entity& second, const Overlap* overlap) {
    const Sought sought = sought_as(first);
    const Name full = read_name(second.name.name);
    const Likeness likeness = compare_names(sought.name, full);
    const Need need = need_to_join(sought, full, second.uses);
    if (need < Need::partner || first.is_owner() || (first.has_account() && second.has_account()) ||
        (is_short_form(likeness) && !is_shorter(sought.name, full))) {
        return "";
    }
    if (overlap == nullptr) {
        return "the only entity with such a name";
    }
    const bool is_ambiguous = likeness == Likeness::part || likeness == Likeness::start;
    if (is_ambiguous && overlap->documents > few_documents) {
        return "";
    }
    if (is_met(need,
               is_ambiguous ? overlap->shared_documents == overlap->documents : overlap->shares_document,
               false)) {
        return "a form of the name in the same document";
    }
    return overlap->shares_partner ? "a form of the name with the same partner and predicate" : "";
}

}  // namespace recount
