#include "sources/input_file.hpp"

#include <algorithm>
#include <cerrno>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace recount {

InputFile::InputFile(std::string path)
    : path_(std::move(path)), file_(open_file(path_, O_RDONLY)), changed_ns_(changed_ns()) {}

std::string_view InputFile::fetch() {
    constexpr std::size_t stretch_bytes = std::size_t{64} * 1024;
    const std::string_view bytes = read_at(offset_, stretch_bytes);
    if (!bytes.empty()) {
        given_.push_back({.size = bytes.size(), .hash = std::hash<std::string_view>()(bytes)});
        offset_ += bytes.size();
    } else if (changed_ns() != changed_ns_ && !still_has_what_it_gave()) {
        fail(ErrorCode::temporary, "It changed while it was read.", "The next ingest reads it again.");
    }
    return bytes;
}

std::string_view InputFile::read_at(std::uint64_t offset, std::size_t size) {
    ssize_t count = 0;
    buffer_.resize_and_overwrite(size, [&](char* buffer, std::size_t capacity) {
        count = TEMP_FAILURE_RETRY(::pread(file_.get(), buffer, capacity, static_cast<off_t>(offset)));
        return count < 0 ? 0 : count;
    });
    if (count < 0) {
        throw Failure(system_error("read", path_));
    }
    return buffer_;
}

std::int64_t InputFile::changed_ns() const {
    struct stat status{};
    if (::fstat(file_.get(), &status) != 0) {
        throw Failure(system_error("read", path_));
    }
    return (status.st_ctim.tv_sec * 1'000'000'000) + status.st_ctim.tv_nsec;
}

bool InputFile::still_has_what_it_gave() {
    std::uint64_t offset = 0;
    return std::ranges::all_of(given_, [&](const Stretch& stretch) {
        const std::string_view now = read_at(std::exchange(offset, offset + stretch.size), stretch.size);
        return std::hash<std::string_view>()(now) == stretch.hash;
    });
}

}  // namespace recount
