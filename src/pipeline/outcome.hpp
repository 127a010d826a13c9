#pragma once

#include <optional>
#include <string>
#include <variant>

#include "domain/material.hpp"
#include "store/commit.hpp"

namespace recount {

struct StagedPart {
    std::string document;
    PackedPart part;
};

/// A conversation that a run added nothing to.
struct UnchangedDocument {
    std::string id;
    Metadata given;
};

/// What became of a material. It follows the material's documents, so it is never committed before them.
struct MaterialOutcome {
    Material material;
    bool was_read = true;        ///< If not, its documents are counted as unchanged.
    bool is_news = true;         ///< If not, only the manifest hears of it, and its row stays.
    bool ends_document = false;  ///< It had text once, and has none now.
    std::optional<Original> kept;
    std::string picture;  ///< If `kept` is a picture that records have attached: its path in the export.
    Metadata given;       ///< For its documents, where they were not written in this run.
};

/// What the readers hand to the one thread that writes.
using Outcome = std::variant<StagedPart, DocumentWrite, UnchangedDocument, MaterialOutcome>;

/// Usable from several threads.
class OutcomeSink {
public:
    virtual ~OutcomeSink() = default;
    virtual void put(Outcome outcome) = 0;
};

}  // namespace recount
