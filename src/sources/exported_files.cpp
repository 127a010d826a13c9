#include "sources/exported_files.hpp"

#include <algorithm>

namespace recount {
namespace {

namespace fs = std::filesystem;

std::string prefix_of(const std::string& folder) {
    return folder.ends_with('/') ? folder : folder + '/';
}

}  // namespace

ExportedFiles::ExportedFiles(const std::string& real_root) {
    for (fs::path folder = real_root; folder.has_relative_path();) {
        folder = folder.parent_path();
        if (std::error_code missing; fs::exists(folder / ExportRecord::name, missing)) {
            // Another user's export further up, which cannot be read, is no reason to refuse this folder.
            (void)attempt([&] { enter(folder); });
        }
    }
}

void ExportedFiles::enter(const std::string& real_folder) {
    Descriptor lock = lock_export(real_folder, Access::reading);
    if (auto record = ExportRecord::read(lock, real_folder)) {
        exports_.emplace_back(prefix_of(real_folder), std::move(lock), std::move(*record));
    }
}

void ExportedFiles::leave(const std::string& real_folder) {
    if (!exports_.empty() && exports_.back().prefix == prefix_of(real_folder)) {
        exports_.pop_back();
    }
}

bool ExportedFiles::has(const std::string& real_path) const {
    return std::ranges::any_of(exports_, [&](const Export& one) {
        const std::string_view path = std::string_view(real_path).substr(one.prefix.size());
        return path == ExportRecord::draft_name || one.record.files.contains(path);
    });
}

bool ExportedFiles::has_files_in(const std::string& real_folder) const {
    return std::ranges::any_of(exports_, [&](const Export& one) {
        const std::string prefix = prefix_of(real_folder).substr(one.prefix.size());
        const auto next = one.record.files.lower_bound(prefix);
        return next != one.record.files.end() && next->first.starts_with(prefix);
    });
}

}  // namespace recount
