#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "domain/claim.hpp"
#include "domain/filter.hpp"
#include "domain/passage.hpp"
#include "store/corpus.hpp"
#include "store/filter_sql.hpp"
#include "store/store.hpp"

namespace recount {

/// The passage that stands for a chunk, with what ranking needs of it.
struct Occurrence {
    ChunkId chunk;
    PassageKey key;
    DocumentId document;
    std::optional<Time> time;
    bool is_current = true;  ///< False where only an earlier version of its document has it.
    std::string source;
    std::int64_t start = 0;  ///< In the whole Markdown.
    OccurrenceId claim;      ///< Where the chunk is a claim's text.
    /// Their names, a line for each. Nothing for a claim, or where the text is no turn.
    std::optional<std::string> speakers;
};

struct Neighbour {
    ChunkId chunk;
    std::size_t distance = 1;  ///< In passages.
};

/// Current before earlier versions, then the newest, then by source and offset: the same in every store.
[[nodiscard]] bool comes_before(const Occurrence& left, const Occurrence& right);

/// The live passages, or the current claims, that a filter lets a search return. For use inside one snapshot.
class Scope {
public:
    /// Fails with `ErrorCode::usage` for an unknown key.
    Scope(Store& store, const Filter& filter, Corpus corpus = Corpus::passages);

    /// Whether the chunk has such a passage. It stays quick however often the answer is no.
    [[nodiscard]] bool admits(ChunkId chunk);

    /// The first of the chunk's passages, or of those `within` one document.
    [[nodiscard]] std::optional<Occurrence> occurrence(ChunkId chunk, DocumentId within = {});

    /// The chunks of a document's passages in order; of a very long document, only the first few thousand.
    [[nodiscard]] std::vector<ChunkId> chunks_of(DocumentId document);

    /// Up to `reach` passages on each side of `middle` in its section, whether the filter admits them or not.
    /// None unless several people speak in that stretch.
    [[nodiscard]] std::vector<Neighbour> conversation_around(const Occurrence& middle, std::size_t reach);

private:
    void ask_of_passages(const Filter& filter);
    void ask_of_claims();
    [[nodiscard]] bool is_listing_cheaper() const;
    void list_admitted();
    [[nodiscard]] sql::Rows query(const std::string& text, sql::Values more);

    Store& store_;
    Corpus corpus_;
    Condition condition_;
    std::string admits_query_;
    std::string occurrence_query_;
    std::string chunks_query_;
    std::string list_query_;
    std::int64_t listing_cost_;  ///< At worst, in questions about one chunk.
    std::int64_t admissions_ = 0;
    std::int64_t refusals_ = 0;
    std::optional<std::vector<bool>> admitted_;  ///< By chunk key.
};

}  // namespace recount
