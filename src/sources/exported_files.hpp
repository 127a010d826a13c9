#pragma once

#include <string>
#include <vector>

#include "base/export_record.hpp"

namespace recount {

/// The files that `recount export` wrote, in the folders that a walk is in. Reading them back would make each
/// export feed the next. The user's own files between them are read as any others.
class ExportedFiles {
public:
    /// Starts with the exports that `real_root` lies in.
    explicit ExportedFiles(const std::string& real_root);

    /// For a folder that has a record. No export changes it until `leave`.
    void enter(const std::string& real_folder);
    void leave(const std::string& real_folder);

    /// Whether the file is written by an export.
    [[nodiscard]] bool has(const std::string& real_path) const;
    /// Whether an export further up wrote files under the folder.
    [[nodiscard]] bool has_files_in(const std::string& real_folder) const;

private:
    struct Export {
        std::string prefix;
        Descriptor lock;
        ExportRecord record;
    };

    std::vector<Export> exports_;
};

}  // namespace recount
