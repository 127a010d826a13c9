#include "store/files.hpp"

#include <algorithm>

#include <fcntl.h>

#include "store/sqlite/engine.hpp"

namespace recount::sqlite {
namespace {

namespace fs = std::filesystem;

class FolderFiles final : public StoreFiles {
public:
    explicit FolderFiles(fs::path folder) : folder_(std::move(folder)) {}

    [[nodiscard]] bool has(const std::string& name) const override { return fs::exists(folder_ / name); }

    [[nodiscard]] std::optional<std::string> read(const std::string& name) const override {
        return has(name) ? std::optional(read_file(folder_ / name)) : std::nullopt;
    }

    [[nodiscard]] std::vector<std::string> list(const std::string& folder) const override {
        std::vector<std::string> names;
        if (has(folder)) {
            for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder_ / folder)) {
                if (entry.is_regular_file()) {
                    names.push_back(entry.path().lexically_relative(folder_));
                }
            }
        }
        std::ranges::sort(names);
        return names;
    }

    [[nodiscard]] std::string location(const std::string& name) const override { return folder_ / name; }

    void replace(const std::string& name, std::string_view bytes, Durability durability) const override {
        fs::create_directories((folder_ / name).parent_path());
        replace_file(folder_ / name, bytes, durability);
    }

    void replace_from(const std::string& name, std::uint64_t offset, std::string_view bytes) const override {
        // A manifest that other runs have outnumbered is deleted, even while it is written.
        if (const std::string path = location(name); has(name)) {
            write_at(open_file(path, O_WRONLY), bytes, offset, path);
            fs::resize_file(path, offset + bytes.size());
        }
    }

    void remove(const std::string& name) const override { fs::remove(folder_ / name); }

private:
    fs::path folder_;
};

}  // namespace

std::shared_ptr<const StoreFiles> store_files(const StoreAddress& address) {
    return std::make_shared<FolderFiles>(address.folder());
}

}  // namespace recount::sqlite
