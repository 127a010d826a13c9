#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "sources/exports/family.hpp"

namespace recount {

/// A family's plan for a file.
struct Assignment {
    /// What its export has gained, for a file that was read earlier.
    enum class News : std::uint8_t { none, files, context };

    const Family* family = nullptr;
    std::string detection;  ///< Why the file is taken for part of such an export.
    Plan plan;
    News news = News::none;
};

/// A first look at some files, which finds the exports among them before any is read: a file's fate can
/// depend on one that comes later in its archive, or lies in another. Paths are absolute; a member's follows
/// its archive's.
class Survey {
public:
    /// The context files of archives are set aside in `spool_folder`. `settings` must outlive it.
    Survey(const ExportSettings& settings, const Limits& limits, const std::filesystem::path& spool_folder);
    ~Survey();

    // A file that cannot be read is only listed. The fault is reported when its turn comes.
    void add_file(const std::string& path);
    void add_member(const std::string& path, Stream& bytes);
    /// The files that follow were read by an earlier run.
    void end_new_files();
    void finish();

    /// Nothing for an ordinary file. Usable from several threads, and valid as long as the survey.
    [[nodiscard]] std::optional<Assignment> assignment_for(std::string_view path) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace recount
