#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "entities/choice.hpp"
#include "store/store.hpp"

namespace recount {

/// The entities that a name may mean, each once, by the strongest tier that found it.
struct Nomination {
    std::vector<Nominee> nominees;
    bool is_truncated = false;    ///< Some key has more mentions than were read.
    bool is_promiscuous = false;  ///< Several of them have the lemma.
};

/// Where a name stands. Either may be none.
struct Whereabouts {
    ContextKey document;
    ContextKey partner;
};

/// Looks names up, each in a bounded number of rows, and remembers what it read. Whoever writes to the store
/// meanwhile must tell it.
class Nominator {
public:
    explicit Nominator(Store& store) : store_(store) {}

    void add_holder(const std::string& account, Nomination& nomination);
    void add_namesakes(const Sought& sought, Whereabouts where, Nomination& nomination);
    /// By words, trigrams and sound, as far as their names are at least this alike.
    void add_similar(const Name& name, Whereabouts where, Likeness least, Nomination& nomination);

    [[nodiscard]] const Name& name(const std::string& text);
    [[nodiscard]] std::shared_ptr<const Entity> entity(EntityId root);

    void forget_entity(EntityId root) { entities_.erase(root.value); }
    void forget_key(NameKey key) { mentions_.erase(key.value); }
    /// A name in the same document is then nominated, however many others have its words.
    void note_presence(const Mention& mention, ContextKey document);

private:
    using MentionsByKey = std::unordered_map<std::int64_t, std::vector<Mention>>;

    const std::vector<Mention>& mentions(NameKey key, std::size_t limit, Nomination& nomination);
    [[nodiscard]] Likeness likeness_to(const Name& sought, const Mention& mention);
    void add(const Mention& mention, Tier tier, Likeness likeness, Whereabouts where, Nomination& nomination);

    Store& store_;
    std::unordered_map<std::string, Name> names_;
    std::unordered_map<std::int64_t, std::shared_ptr<const Entity>> entities_;
    MentionsByKey mentions_;
    ContextKey document_;
    MentionsByKey present_;
};

}  // namespace recount
