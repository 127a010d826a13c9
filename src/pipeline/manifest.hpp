#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "pipeline/root.hpp"
#include "store/erased_files.hpp"
#include "store/files.hpp"

namespace recount {

/// The file that accounts for every material of one run. It is whole JSON after each `flush`, so a run that
/// is killed leaves one too, with the state "running".
class Manifest {
public:
    /// Also deletes the oldest manifests beyond the number kept. `roots` must outlive it.
    /// `root_paths` are what it records of them.
    Manifest(const Config& config, std::span<const Root> roots, std::span<const std::string> root_paths);

    [[nodiscard]] std::string path() const { return files_->location(name_); }

    void add(const Material& material);
    void flush(std::string_view state = "running");

private:
    [[nodiscard]] std::string_view import_path_of(std::string_view source) const;

    std::span<const Root> roots_;
    std::shared_ptr<const StoreFiles> files_;
    std::string name_;
    std::string unwritten_;
    std::uint64_t written_ = 0;  ///< Up to the closing brackets, which each flush writes anew.
    bool is_first_ = true;
};

/// Puts stand-ins in place of these files in all manifests. No run may be writing one.
void erase_from_manifests(const Config& config, const ErasedFiles& erased);

}  // namespace recount
