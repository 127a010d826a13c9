#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "domain/field_declaration.hpp"
#include "store/ledger.hpp"

namespace recount {

/// Each job is for one document, whose key is its subject.
[[nodiscard]] Queue metadata_queue();
[[nodiscard]] DocumentId document_of(const Job& job);

/// What the store's fields were filled by; empty if by nothing.
[[nodiscard]] std::string fields_basis(Store& store);
/// Records the declarations, and makes every document due. Returns the names that are no longer declared,
/// whose filled values it removes.
std::vector<std::string> replace_declarations(Store& store, std::span<const FieldDeclaration> fields,
                                              std::string_view basis);

/// A current document, as far as filling its fields needs it.
struct FieldSource {
    DocumentId id;
    RepresentationId representation;
    std::string source;
    std::string title;
    std::int64_t time_ms = 0;

    bool operator==(const FieldSource&) const = default;
};

[[nodiscard]] std::optional<FieldSource> find_field_source(Store& store, DocumentId document);
/// Its Markdown, a part at a time, until `visit` returns false.
void each_text(Store& store, const FieldSource& document, const std::function<bool(std::string_view)>& visit);

/// The current documents that are due.
[[nodiscard]] std::vector<DocumentId> list_unfilled(Store& store);
[[nodiscard]] std::int64_t count_unfilled(Store& store);
[[nodiscard]] std::int64_t count_current_documents(Store& store);
/// Takes the jobs from documents that are not current, which are due again if they come back.
void shelve_idle_jobs(Store& store);

// The rest run in the caller's transaction.

/// Removes the filled values and the job of a due document. False, with nothing done, if it is not due or has
/// changed since it was read.
[[nodiscard]] bool begin_filling(Store& store, const FieldSource& document);

[[nodiscard]] std::optional<std::vector<std::string>> find_field_answer(Store& store, const Digest& input);
void save_field_answer(Store& store, DocumentId document, std::string_view name, const Digest& input,
                       const std::vector<std::string>& values);

}  // namespace recount
