#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "domain/document.hpp"
#include "domain/filter.hpp"
#include "store/objects.hpp"

namespace recount {

struct StoredDocument {
    DocumentId key;
    RepresentationId representation;  ///< The current one.
    Document document;
    bool is_withdrawn = false;  ///< Whether it is absent by the user's wish.

    [[nodiscard]] std::string_view state_name() const {
        return is_withdrawn ? "withdrawn" : name_of(document.state);
    }
};

/// Also one that is absent, whose history stays.
[[nodiscard]] std::optional<StoredDocument> find_document(Store& store, std::string_view public_id);

/// Those with this source, and with `looks_inside` also its records and members. Also those that are absent.
[[nodiscard]] std::vector<StoredDocument> documents_from(Store& store, std::string_view source,
                                                         bool looks_inside);

[[nodiscard]] bool has_documents(Store& store);

/// Current documents in the order of their sources, until `visit` returns false.
void each_document(Store& store, const Filter& filter,
                   const std::function<bool(const StoredDocument&)>& visit);

/// Speakers have the roles that the owner's names give them now.
[[nodiscard]] Representation load_representation(Store& store, std::string_view document_id,
                                                 RepresentationId representation);

/// The newest first.
[[nodiscard]] std::vector<Revision> list_revisions(Store& store, const StoredDocument& stored);

}  // namespace recount
