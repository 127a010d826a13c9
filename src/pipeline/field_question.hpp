#pragma once

#include <string>
#include <vector>

#include "inference/chat.hpp"
#include "pipeline/stored_values.hpp"
#include "store/filled_fields.hpp"

namespace recount {

/// What the model reads of a document.
struct DocumentOpening {
    std::string title;
    std::string text;

    [[nodiscard]] static DocumentOpening of(Store& store, const FieldSource& document,
                                            std::size_t characters);

    /// Whatever has this hash has the same answer.
    [[nodiscard]] Digest input_for(const FieldDeclaration& field) const;
};

struct FieldAnswer {
    const FieldDeclaration* field = nullptr;
    std::vector<std::string> values;
};

/// One request for all these fields, with the likeliest of their stored values.
[[nodiscard]] Result<std::vector<FieldAnswer>> ask_for_fields(
    ChatModel& model, const DocumentOpening& opening, const std::vector<const FieldDeclaration*>& fields,
    const StoredValues& stored);

/// Changes with all that the declaration says.
[[nodiscard]] Digest hash_of(const FieldDeclaration& field);

}  // namespace recount
