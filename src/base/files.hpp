#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "base/error.hpp"
#include "base/stream.hpp"

namespace recount {

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    [[nodiscard]] int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }

private:
    int number_;
};

// All that follows throws a Failure with `ErrorCode::io`.

/// A file that this creates is readable by its owner alone.
[[nodiscard]] Descriptor open_file(const std::string& path, int flags);

/// Writes all of `bytes` at `offset`. `path` is for the error.
void write_at(const Descriptor& file, std::string_view bytes, std::uint64_t offset, std::string_view path);

class FileStream final : public Stream {
public:
    explicit FileStream(std::string path);

private:
    std::string_view fetch() override;

    std::string path_;
    Descriptor file_;
    std::string buffer_;
};

[[nodiscard]] std::string read_file(const std::string& path);

enum class Durability : std::uint8_t { none, synced };

/// Readers see the old bytes or the new ones, never a mixture.
void replace_file(const std::filesystem::path& path, std::string_view bytes, Durability durability);

/// An environment variable; empty where it is unset.
[[nodiscard]] std::string environment(const std::string& name);

/// `$variable`, or `fallback` under the home folder: `xdg_folder("XDG_CACHE_HOME", ".cache")`.
[[nodiscard]] std::filesystem::path xdg_folder(const std::string& variable, std::string_view fallback);

}  // namespace recount
