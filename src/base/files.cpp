#include "base/files.hpp"

#include <cerrno>
#include <cstdlib>
#include <limits>

#include <fcntl.h>
#include <unistd.h>

namespace recount {
namespace {

constexpr std::size_t read_size = std::size_t{64} * 1024;

void sync(const Descriptor& file, std::string_view path) {
    if (::fsync(file.get()) != 0) {
        throw Failure(system_error("write", path));
    }
}

}  // namespace

Descriptor::~Descriptor() {
    if (number_ >= 0) {
        ::close(number_);
    }
}

Descriptor open_file(const std::string& path, int flags) {
    Descriptor file(::open(path.c_str(), flags | O_CLOEXEC, 0600));
    if (!file) {
        throw Failure(system_error("open", path));
    }
    return file;
}

void write_at(const Descriptor& file, std::string_view bytes, std::uint64_t offset, std::string_view path) {
    while (!bytes.empty()) {
        const ssize_t written = ::pwrite(file.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (written < 0) {
            throw Failure(system_error("write", path));
        }
        bytes.remove_prefix(static_cast<std::size_t>(written));
        offset += static_cast<std::uint64_t>(written);
    }
}

FileStream::FileStream(std::string path) : path_(std::move(path)), file_(open_file(path_, O_RDONLY)) {}

std::string_view FileStream::fetch() {
    ssize_t size = 0;
    buffer_.resize_and_overwrite(read_size, [&](char* buffer, std::size_t capacity) {
        size = TEMP_FAILURE_RETRY(::read(file_.get(), buffer, capacity));
        return size < 0 ? 0 : size;
    });
    if (size < 0) {
        throw Failure(system_error("read", path_));
    }
    return buffer_;
}

std::string read_file(const std::string& path) {
    return FileStream(path).take(std::numeric_limits<std::size_t>::max());
}

void replace_file(const std::filesystem::path& path, std::string_view bytes, Durability durability) {
    std::string temporary = path.string() + ".tmp-XXXXXX";
    const Descriptor file(::mkostemp(temporary.data(), O_CLOEXEC));
    if (!file) {
        throw Failure(system_error("write", path.string()));
    }
    try {
        write_at(file, bytes, 0, path.string());
        if (durability == Durability::synced) {
            sync(file, path.string());
        }
        std::filesystem::rename(temporary, path);
    } catch (...) {
        ::unlink(temporary.c_str());
        throw;
    }
    if (durability == Durability::synced) {
        sync(open_file(std::filesystem::absolute(path).parent_path(), O_RDONLY), path.string());
    }
}

std::string environment(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return value == nullptr ? "" : value;
}

std::filesystem::path xdg_folder(const std::string& variable, std::string_view fallback) {
    const std::filesystem::path set = environment(variable);
    return set.is_absolute() ? set : std::filesystem::path(environment("HOME")) / fallback;
}

}  // namespace recount
