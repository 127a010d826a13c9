#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "domain/passage.hpp"
#include "exports/pages.hpp"

namespace recount {

struct DocumentPage {
    Page page;
    std::string origin;  ///< Its folder, or its family and subproduct.
    std::optional<Time> time;
};

/// By public ID.
using DocumentPages = std::unordered_map<std::string, DocumentPage>;

/// A file for each current document.
[[nodiscard]] DocumentPages put_documents(Store& store, Pages& pages);

/// The pages that list them by source and by date. Returns the first page of each.
[[nodiscard]] std::vector<Page> put_indexes(const DocumentPages& documents, Pages& pages);

/// A quote and where it stands, as Markdown: “…” (link, page 3, 2024-03-05).
[[nodiscard]] std::string citation(std::string_view quote, std::string_view link, const Location& location,
                                   const std::optional<Time>& time);

}  // namespace recount
