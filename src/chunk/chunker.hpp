#pragma once

#include <optional>
#include <string>
#include <vector>

#include "domain/chunk.hpp"

namespace recount {

/// What every context header of a document starts from, and how its store cuts.
struct DocumentContext {
    std::string title;
    std::optional<Time> stated_time;  ///< Never a modification time.
    bool cuts_by_turn = true;         ///< Whether chunks keep to `turns_tokens`.
};

/// Cuts one document's parts, in order, into sections and chunks.
class Chunker {
public:
    explicit Chunker(DocumentContext context) : context_(std::move(context)) {}

    [[nodiscard]] ChunkedPart chunk(Part part);

private:
    DocumentContext context_;
    std::vector<Section> open_sections_;  ///< They run on from one part into the next.
};

}  // namespace recount
