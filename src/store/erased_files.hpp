#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "domain/material.hpp"
#include "store/store.hpp"

namespace recount {

struct BuriedDocument {
    std::string id;
    std::string source;
    std::string family;
};

/// What reports of runs must no longer say.
struct ErasedFiles {
    /// By their IDs, and by the sources and paths of the files, archives and folders that held nothing else.
    std::map<std::string, std::string, std::less<>> documents;
    std::set<std::string> names;  ///< Of those files, and of the speakers that went.

    [[nodiscard]] bool is_named_in(std::string_view reason) const;
};

/// In place of a reason that named something that was erased.
constexpr std::string_view erased_reason = "The reason was erased with a forgotten document.";

/// The file that is this document or holds it, if the store knows it.
[[nodiscard]] std::optional<Material> find_carrier(Store& store, std::string_view document_source);

/// Removes the materials and roots that served only these documents, whose rows must be gone already, and
/// those of their pictures. It runs in the caller's transaction.
[[nodiscard]] ErasedFiles erase_files(Store& store, std::span<const BuriedDocument> documents,
                                      std::span<const BuriedDocument> pictures,
                                      std::span<const std::string> speakers);

}  // namespace recount
