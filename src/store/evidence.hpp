#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "domain/fact.hpp"
#include "store/store.hpp"

namespace recount {

/// An occurrence, with all that reading it for facts needs.
struct DueClaim {
    OccurrenceId id;
    DocumentId document;
    Claim claim;
    std::string speaker;
    std::string account;  ///< The speaker's: `owner_account`, an address, or the family and native ID.
    std::optional<Time> said;
    bool is_current = false;
    bool is_by_model = false;
    /// Whether its words are still testimony, even if the claim is not.
    bool text_stands = false;
};

/// Which of the due occurrences to take.
struct DueScope {
    bool current = true;
    bool ended = true;
    std::string document;  ///< A public ID; empty for all.
};

[[nodiscard]] std::int64_t count_due_claims(Store& store);
[[nodiscard]] std::optional<DueClaim> load_due_claim(Store& store, OccurrenceId id);

/// Whether the last run had these rules and this vocabulary.
[[nodiscard]] bool has_facts_basis(Store& store, std::string_view basis);

// All that follow run in the caller's transaction.

/// Makes every current claim due.
void set_facts_basis(Store& store, std::string_view basis);

/// At most `limit`, which are then due no more.
[[nodiscard]] std::vector<DueClaim> take_due_claims(Store& store, const DueScope& scope, std::size_t limit);

struct StoredEvidence {
    EvidenceId id;
    std::int64_t hash = 0;
    EvidenceState state = EvidenceState::current;
    bool is_by_model = false;
};

[[nodiscard]] std::vector<StoredEvidence> evidence_of(Store& store, OccurrenceId occurrence);

struct EvidenceWrite {
    Assertion assertion;  ///< With all its names resolved.
    std::int64_t hash = 0;
    bool is_by_model = false;
    std::string reason;
    SlotId slot;
};

// These three make the slots due that they touch.
void add_evidence(Store& store, const DueClaim& claim, const EvidenceWrite& write);
void set_evidence_state(Store& store, EvidenceId id, EvidenceState state);
void move_evidence(Store& store, const Testimony& testimony, SlotId slot);

[[nodiscard]] EntityName entity_of(Store& store, MentionId mention);

/// Whatever its state.
[[nodiscard]] Testimony load_testimony(Store& store, EvidenceId id);
/// All that has not ended.
[[nodiscard]] std::vector<Testimony> load_slot(Store& store, SlotId slot);

/// That has at either end the entity or one merged with it.
[[nodiscard]] std::vector<EvidenceId> evidence_naming(Store& store, EntityId entity);
[[nodiscard]] std::vector<EvidenceId> evidence_after(Store& store, EvidenceId after, std::size_t limit);

[[nodiscard]] std::int64_t count_due_slots(Store& store);
/// At most `limit`, which are then due no more.
[[nodiscard]] std::vector<SlotId> take_due_slots(Store& store, std::size_t limit);

}  // namespace recount
