#pragma once

#include <span>
#include <string>
#include <vector>

#include "domain/field_declaration.hpp"
#include "exports/qdrant/holdings.hpp"
#include "store/collections.hpp"

namespace recount {

/// A point's `metadata`, with the keys and types that RAGWire writes.
class PayloadLayout {
public:
    explicit PayloadLayout(std::vector<FieldDeclaration> declared);

    /// `other_keys` may be of fields that are not declared, whose values are texts.
    [[nodiscard]] PayloadIndexes indexes(std::span<const std::string> other_keys) const;

    /// The members that all its points share, apart from the time, which differs between stores.
    [[nodiscard]] Json describe(const Document& document, const Digest& file_hash) const;

private:
    std::vector<FieldDeclaration> fields_;
};

/// Adds what is one point's own to what `describe` gave. `passage` is null for a window.
[[nodiscard]] Json point_metadata(Json shared, const CurrentVersion& version, std::size_t index,
                                  std::size_t total, std::string_view text, const Passage* passage);

}  // namespace recount
