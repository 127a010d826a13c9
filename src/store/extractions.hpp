#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/claim.hpp"
#include "domain/document.hpp"
#include "domain/filter.hpp"
#include "store/keyword_index.hpp"
#include "store/store.hpp"

namespace recount {

struct DuePart {
    PartId id;
    std::size_t size = 0;
    std::int64_t time_ms = 0;  ///< Its document's.
    bool redo = false;
};

/// The newest documents' first.
[[nodiscard]] std::vector<DuePart> list_due_parts(Store& store);
[[nodiscard]] std::int64_t count_due_parts(Store& store);
/// False if another process has planned it meanwhile, or it was retired. In the caller's transaction.
[[nodiscard]] bool take_due_part(Store& store, const DuePart& part);
/// Makes all live parts due if `basis` is not what the last run had. What is still valid is then used again.
void renew_claims_basis(Store& store, std::string_view basis);
/// Of the stage's jobs, whose subjects start with a part, drops those of parts that are no longer live.
void remove_retired_jobs(Store& store, std::string_view stage);
/// Asks for today's back end on the live parts of the document.
void queue_redo(Store& store, DocumentId document);
[[nodiscard]] std::int64_t count_live_bytes(Store& store, DocumentId document);

/// A live part with all that its claims depend on.
struct StoredPart {
    struct Passage {
        Span span;
        std::string context;
        SectionRole section_role = SectionRole::body;
        bool awaits_vision = false;  ///< It has a picture that no model has seen yet.
    };

    Part part;  ///< Its speakers have the roles that the source states.
    std::vector<Passage> passages;
    Role author = Role::other;
    std::optional<Time> time;
    TimeSource time_source = TimeSource::none;
    bool has_attachments = false;
};

/// Nothing if it is not live.
[[nodiscard]] std::optional<StoredPart> load_live_part(Store& store, PartId id);
[[nodiscard]] bool is_live(Store& store, PartId id);

/// A row of `extractions`. The store does not look into the result.
struct SavedExtraction {
    ExtractionId id;  ///< None until it is saved.
    Digest input;
    std::string extractor;
    std::string basis;
    std::string model;
    Digest depends;
    std::string result;  ///< Compressed.
};

/// The newest first.
[[nodiscard]] std::vector<SavedExtraction> find_extractions(Store& store, const Digest& input);
[[nodiscard]] std::optional<SavedExtraction> extraction_of(Store& store, PassageKey passage);

/// Empty where none was saved.
[[nodiscard]] std::string find_selection(Store& store, const Digest& input, std::string_view basis);
void save_selection(Store& store, const Digest& input, std::string_view basis, std::string_view result);

/// A claim where one passage makes it.
struct OccurrenceWrite {
    Claim claim;
    std::vector<Span> spans;         ///< In the part, the origin first.
    std::optional<Speaker> speaker;  ///< Of its turn.
    std::string speaker_name;
    std::optional<Time> asserted_at;
    IndexTerms terms;  ///< Of the claim's text.
};

// Both run in the caller's transaction.

/// Gives it its ID, which is that of an equal one if there is such.
void save_extraction(Store& store, SavedExtraction& extraction);
/// Makes it the passage's one current extraction. Returns how many claims are new to the store.
std::int64_t apply_extraction(Store& store, PassageKey passage, ExtractionId extraction,
                              const std::vector<OccurrenceWrite>& occurrences);

[[nodiscard]] Digest hash_of(const Claim& claim);

}  // namespace recount
