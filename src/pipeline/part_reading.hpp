#pragma once

#include <optional>
#include <string>
#include <vector>

#include "claims/excerpt.hpp"
#include "pipeline/config.hpp"
#include "store/extractions.hpp"

namespace recount {

/// A part as extractors read it: an excerpt for each passage, and what ties their results back to the store.
class PartReading {
public:
    /// `owner` stands for "I" in the owner's words where the source gives no name.
    PartReading(PartId id, StoredPart stored, const ClaimsSettings& settings, std::string_view owner);

    [[nodiscard]] std::size_t size() const { return excerpts_.size(); }
    [[nodiscard]] std::span<const Excerpt> excerpts() const { return excerpts_; }
    [[nodiscard]] PassageKey key(std::size_t index) const;
    /// Whether it has a picture still to be seen, and so must not go to a model.
    [[nodiscard]] bool awaits_vision(std::size_t index) const {
        return stored_.passages[index].awaits_vision;
    }

    /// A hash of all that is read of the passage.
    [[nodiscard]] const Digest& input(std::size_t index) const { return inputs_[index]; }
    /// The same of those that a model could take references from.
    [[nodiscard]] Digest inputs_before(std::size_t index) const;

    /// Adds the drops for what no extractor was shown, such as an assistant's turn.
    void add_unread(std::size_t index, Extraction& extraction) const;
    [[nodiscard]] std::vector<OccurrenceWrite> occurrences(std::size_t index,
                                                           const Extraction& extraction) const;

private:
    [[nodiscard]] const Turn* turn_at(std::size_t offset) const;

    PartId id_;
    StoredPart stored_;
    std::vector<Excerpt> excerpts_;
    std::vector<std::vector<Drop>> unread_;
    std::vector<Digest> inputs_;
};

/// The first name given by `--owner` that is no address or number, or else "the owner".
[[nodiscard]] std::string owner_name(Store& store);

}  // namespace recount
