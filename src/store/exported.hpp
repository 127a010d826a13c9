#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/claim.hpp"
#include "store/store.hpp"

// What exports need of the store besides its rows.

namespace recount {

void remember_export(Store& store, const std::string& folder);
/// The folders, and the labels of the collections, that were ever exported to. They may be gone.
[[nodiscard]] std::vector<std::string> exported_folders(Store& store);

/// Changes with a representation's text, which it does not load. It is the same in any store.
[[nodiscard]] Digest fingerprint_of(Store& store, RepresentationId representation);
/// The Markdown of a representation, a part at a time.
void each_markdown_part(Store& store, RepresentationId representation,
                        const std::function<void(std::string_view)>& visit);

struct ClaimPlace {
    std::string document;  ///< The public ID.
    Digest fingerprint;    ///< Changes with the quote, the speaker, the time and the page.
};

/// It loads no text.
[[nodiscard]] ClaimPlace place_of(Store& store, OccurrenceId occurrence);

}  // namespace recount
