#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <sys/types.h>

#include "base/files.hpp"

namespace recount {

/// A path inside a folder. It is reached step by step from the open folder, and never through a link, so
/// nothing that is done to it can happen elsewhere.
class InnerPath {
public:
    enum class State : std::uint8_t {
        free,
        file,
        blocked,  ///< A link or a folder is there, or something other than a folder is on the way.
    };

    /// `root_path` is for errors. `root` must outlive it.
    InnerPath(const Descriptor& root, const std::string& root_path, std::string path);

    [[nodiscard]] State state() const { return state_; }
    /// Of a file: its size and modification time.
    [[nodiscard]] const std::string& stamp() const { return stamp_; }
    /// Of a file's bytes.
    [[nodiscard]] std::string hash() const;

    /// Moves the root's file `draft` here, making the folders on the way. False if what is here has changed
    /// since it was looked at.
    [[nodiscard]] bool take(const char* draft, mode_t folder_mode);
    /// Removes the file, and the folders that this leaves empty.
    void remove();

private:
    /// Makes missing folders if it is given their mode.
    void look(std::optional<mode_t> folder_mode);
    [[nodiscard]] int parent() const { return parent_ ? parent_.get() : root_.get(); }
    [[nodiscard]] std::string whole_path() const { return root_path_ + '/' + path_; }

    const Descriptor& root_;
    const std::string& root_path_;
    std::string path_;
    std::string name_;
    Descriptor parent_;
    State state_ = State::free;
    std::string stamp_;
};

/// As `InnerPath::stamp`, of an open file.
[[nodiscard]] std::string stamp_of(const Descriptor& file, std::string_view path);

/// The length of a hash in a folder's record.
inline constexpr std::size_t recorded_hash_length = 20;

}  // namespace recount
