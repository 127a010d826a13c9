#include "pipeline/deletions.hpp"

#include <algorithm>
#include <cerrno>

#include <fmt/format.h>
#include <sys/stat.h>

#include "store/commit.hpp"
#include "store/documents.hpp"

namespace recount {
namespace {

bool is_confirmed_absent(const Scan& scan, const Material& material) {
    const std::string path = scan.root.path_of(material);
    struct stat status{};
    if (::lstat(path.c_str(), &status) != 0) {
        return errno == ENOENT || errno == ENOTDIR;
    }
    return scan.archives_read.contains(path) || (S_ISDIR(status.st_mode) && material.was_ingested());
}

/// All of three or more, or over twenty that are also over a quarter.
bool is_mass_withdrawal(std::int64_t lost, std::int64_t remaining) {
    return (lost >= 3 && remaining == 0) || (lost > 20 && lost * 3 > remaining);
}

}  // namespace

bool would_withdraw(Store& store, const Material& material) {
    const auto stored = find_document(store, file_document_id(material.source));
    return stored && stored->document.state == DocumentState::current &&
           stored->document.versioning == Versioning::living;
}

std::vector<Material> find_deletions(Store& store, const Scan& scan, DeletionMode mode, Summary& summary) {
    const auto snapshot = store.snapshot();
    const auto is_unseen = [&](std::string_view source) { return !scan.has_seen(source); };
    std::vector<Material> deleted;
    for (const std::string& source : sources_under(store, scan.root.source, is_unseen)) {
        if (auto material = find_material(store, source); material && is_confirmed_absent(scan, *material)) {
            deleted.push_back(std::move(*material));
        }
    }
    if (deleted.empty() || mode == DeletionMode::confirmed) {
        return deleted;
    }
    // A file whose bytes are still somewhere under the root was only moved or renamed.
    std::vector<Digest> present;
    each_material_under(store, scan.root.source, [&](const Material& material) {
        if (material.is_document && material.hash && scan.has_seen(material.source)) {
            present.push_back(*material.hash);
        }
    });
    std::ranges::sort(present);
    const auto lost = std::ranges::count_if(deleted, [&](const Material& material) {
        const bool has_moved = material.hash && std::ranges::binary_search(present, *material.hash);
        return !has_moved && would_withdraw(store, material);
    });
    if (!is_mass_withdrawal(lost, std::ssize(present))) {
        return deleted;
    }
    summary.documents.held += lost;
    summary.notes.push_back(
        fmt::format("{} of the {} files from {} are missing, so none was withdrawn. If a drive is not "
                    "mounted, mount it. If they were deleted, run the command again with --yes.",
                    lost, lost + std::ssize(present), scan.root.path));
    return {};
}

void withdraw_deleted(Store& store, const std::vector<Material>& deleted, Summary& summary) {
    auto transaction = store.transaction();
    for (const Material& material : deleted) {
        remove_material(store, material.source);
        summary.documents.deleted += mark_absent(store, file_document_id(material.source)) ? 1 : 0;
    }
    transaction.commit();
}

}  // namespace recount
