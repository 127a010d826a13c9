#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/material.hpp"
#include "store/objects.hpp"

namespace recount {

struct KeptPicture {
    std::string source;  ///< Its material's.
    Digest hash;
    std::string pieces;  ///< For `load_original`.
};

/// The picture that the record with this source has attached under `path`, if the store has its bytes.
[[nodiscard]] std::optional<KeptPicture> find_picture(Store& store, std::string_view family,
                                                      std::string_view record_source, std::string_view path);

[[nodiscard]] bool has_picture(Store& store, std::string_view source);
/// The public IDs of the documents that hold what a model saw in the picture with this source.
[[nodiscard]] std::vector<std::string> documents_describing(Store& store, std::string_view source);

/// The materials of pictures that no longer wait for a model become processed.
void release_pictures(Store& store);

// All of these run in the caller's transaction.

/// A picture that was refused under this path gets another try.
void put_picture(Store& store, const Material& material, std::string_view path, const Original& bytes);
void fail_picture(Store& store, std::string_view source, std::string_view reason);
/// Drops the buried document's pictures, or the picture that it is, with the copies that no other record has
/// attached. It must still have its rows.
[[nodiscard]] std::vector<KeptPicture> remove_pictures(Store& store, std::string_view document_id);

}  // namespace recount
