#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "domain/field_declaration.hpp"
#include "entities/spelling.hpp"
#include "store/store.hpp"

namespace recount {

/// Whether the model is free to choose a value's words, and so could spell one thing in two ways.
[[nodiscard]] bool has_free_spelling(const FieldDeclaration& field);

/// The values that such fields had at one moment.
class StoredValues {
public:
    StoredValues(Store& store, std::span<const FieldDeclaration> fields);

    /// A few, to show beside the text: first those whose words it has, and then those of most documents.
    [[nodiscard]] std::vector<std::string> likeliest(const FieldDeclaration& field,
                                                     std::string_view text) const;

    /// The stored spelling of the value; empty if it is new.
    [[nodiscard]] std::string spelling_of(const FieldDeclaration& field, std::string_view value) const;

private:
    struct Entry {
        std::string value;
        Spelling spelling;
        std::set<std::string> words;
    };

    [[nodiscard]] std::span<const Entry> entries_of(const FieldDeclaration& field) const;

    std::map<std::string, std::vector<Entry>> by_name_;
};

}  // namespace recount
