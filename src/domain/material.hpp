#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/hash.hpp"
#include "domain/names.hpp"

namespace recount {

enum class MaterialStatus : std::uint8_t {
    processed,
    prepared,
    unchanged,
    skipped,
    delayed,
    failed,
    opened,  ///< An archive that was read to its end. Users see its members instead.
};

constexpr auto names_of(MaterialStatus /*unused*/) {
    return std::to_array<std::string_view>(
        {"processed", "prepared", "unchanged", "skipped", "delayed", "failed", "opened"});
}

/// The statuses that a manifest has are the first six.
constexpr std::size_t manifest_statuses = 6;

/// One file or archive member, and what became of it.
struct Material {
    std::string source;  ///< Its identity: the path, under the import prefix if any, and then the member's.
    std::string path;    ///< Of the file on disk, which for a member is the archive.
    std::string member;
    std::string stamp;   ///< The file's size and times when it was read; empty where they cannot be trusted.
    std::string recipe;  ///< Stands for the options and code that decided its outcome.
    std::string family = "generic";
    std::string subproduct;
    std::string detection;  ///< Why it was taken for that family.
    MaterialStatus status = MaterialStatus::processed;
    std::string reason;  ///< Why it was skipped, delayed or failed; else its warnings.
    std::int64_t documents = 0;
    bool is_document = false;  ///< Whether it is one document, whose identity is `source`.
    std::optional<std::int64_t> modified_ms;
    std::optional<Digest> hash;
    std::uint64_t size = 0;

    /// Its documents, if any, then have identities of their own.
    [[nodiscard]] bool is_in_export() const { return !detection.empty(); }
    [[nodiscard]] bool was_ingested() const {
        return status == MaterialStatus::processed || status == MaterialStatus::prepared;
    }
};

}  // namespace recount
