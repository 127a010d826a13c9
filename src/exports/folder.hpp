#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/export_record.hpp"
#include "base/hash.hpp"
#include "store/store.hpp"

namespace recount {

class InnerPath;

enum class Audience : std::uint8_t { owner, everyone };

/// A file that an export would have written or removed, and did not.
struct LeftAlone {
    std::string path;
    std::string_view reason;
};

struct ExportReport {
    std::int64_t written = 0;
    std::int64_t unchanged = 0;
    std::int64_t removed = 0;
    std::vector<LeftAlone> left_alone;
};

/// A folder that an export writes. Name every file that should be there with `put`, and then call `finish`.
/// It changes and removes only files that it wrote and that are still as it left them. A run that stops
/// anywhere leaves whole files, all of which the next run knows for its own.
class ExportFolder {
public:
    using Sink = std::function<void(std::string_view)>;
    using Maker = std::function<void(const Sink&)>;

    /// Creates it if need be, waits for other writers, and has the store remember it. It refuses the store's
    /// own folder, and one that holds an export of another kind or for another audience.
    ExportFolder(Store& store, const std::filesystem::path& path, std::string_view kind, Audience audience);

    [[nodiscard]] const std::string& path() const { return path_; }
    /// Whether an earlier run wrote this file.
    [[nodiscard]] bool had(std::string_view path) const { return before_.files.contains(path); }

    /// `inputs` must change whenever the bytes would. `make` is called only then, or if the file is gone.
    void put(const std::string& path, const Digest& inputs, const Maker& make);
    void put(const std::string& path, std::string_view bytes);

    /// Removes the files of earlier runs that were not put.
    [[nodiscard]] ExportReport finish();

private:
    void open_record(const std::string& kind);
    void save(const ExportRecord& record);
    [[nodiscard]] Written draft(const Maker& make);
    void write(const std::string& path, InnerPath& place, std::string inputs, const Maker& make);
    void leave_alone(const std::string& path, std::string_view reason);
    /// The state in which we left the file that is there, if it still has those bytes.
    [[nodiscard]] std::optional<Written> own_state(const std::string& path, const InnerPath& place) const;

    std::string path_;
    std::filesystem::path store_;
    Audience audience_;
    Descriptor root_;
    Descriptor journal_;
    std::uint64_t journal_size_ = 0;
    ExportRecord before_;
    ExportRecord after_;
    ExportReport report_;
};

}  // namespace recount
