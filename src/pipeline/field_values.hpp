#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "domain/field_declaration.hpp"

namespace re2 {
class RE2;
}

namespace recount {

/// The field that a key means, as "Company Name" means `company_name`; null where there is none.
[[nodiscard]] const FieldDeclaration* find_declaration(std::span<const FieldDeclaration> fields,
                                                       std::string_view key);

/// What the user typed for the field: its numbers, or its text, in an allowed value's spelling if it is one.
/// Fails with `ErrorCode::usage` for an integer field without a number.
[[nodiscard]] std::vector<std::string> read_typed(const FieldDeclaration& field, std::string_view typed);

/// The values of one field for one document, gathered as its declaration allows.
class FieldValues {
public:
    explicit FieldValues(const FieldDeclaration& field) : field_(field) {}

    /// Passes over a repeat, and what is not of the field's type or among its allowed values.
    void offer(std::string_view text);

    [[nodiscard]] bool is_full() const;
    [[nodiscard]] const std::vector<std::string>& values() const { return values_; }

private:
    const FieldDeclaration& field_;
    std::vector<std::string> values_;
};

/// One pattern of a declaration. Usable from several threads.
class FieldPattern {
public:
    /// An empty one matches nothing.
    explicit FieldPattern(const std::string& pattern);

    /// Offers each match, or the first of its groups that took part, until `values` is full.
    void find(std::string_view text, FieldValues& values) const;

private:
    std::shared_ptr<const re2::RE2> compiled_;
};

}  // namespace recount
