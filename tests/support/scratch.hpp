#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>

#include "base/files.hpp"

namespace recount {

/// A temporary folder that lasts as long as one test.
class Scratch {
public:
    Scratch() {
        std::string name = std::filesystem::temp_directory_path() / "recount-XXXXXX";
        if (::mkdtemp(name.data()) == nullptr) {
            throw Failure(system_error("create", name));
        }
        path_ = name;
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    void write(const std::filesystem::path& name, std::string_view bytes) const {
        std::filesystem::create_directories((path_ / name).parent_path());
        replace_file(path_ / name, bytes, Durability::none);
    }

private:
    std::filesystem::path path_;
};

}  // namespace recount
