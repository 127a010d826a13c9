#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace recount {

/// An OLE compound file ([MS-CFB]): the folders ("storages") and files ("streams") inside an XLS, an Outlook
/// message or an encrypted Office document. No sector belongs to two streams, so all streams together are
/// never larger than the file, whatever it claims.
class CompoundFile {
public:
    static constexpr std::string_view magic = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

    struct Entry {
        std::string name;
        bool is_storage = false;
        std::vector<Entry> children;           ///< Sorted by name, and at most 64 storages deep.
        std::vector<std::string_view> pieces;  ///< A stream's bytes, where they lie in the file.

        /// False for a missing entry.
        explicit operator bool() const { return !name.empty(); }
        /// The child with this name in any letter case, or a missing entry, which is empty.
        [[nodiscard]] const Entry& operator[](std::string_view child) const;
        [[nodiscard]] std::string read() const;
    };

    /// The caller keeps `bytes` alive. Fails with `ErrorCode::bad_input` if there is no directory to read.
    explicit CompoundFile(std::string_view bytes);

    [[nodiscard]] const Entry& root() const { return root_; }
    /// Whether a stream is cut short, or entries could not be reached.
    [[nodiscard]] bool is_damaged() const { return is_damaged_; }

private:
    Entry root_;
    bool is_damaged_ = false;
};

}  // namespace recount
