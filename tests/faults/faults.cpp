// For LD_PRELOAD: it strikes at one step of a program, so that the program needs no hooks. The variables are:
//
//   FAULT_FOLDER  Only the files under it count.
//   FAULT_ON      "read": each read is a step. "write": each commit of SQLite's log is one, and each write to
//                 a file that is neither SQLite's nor a report of progress.
//   FAULT_STEP    The step before which it strikes, from 0.
//   FAULT         "kill", "stop" (until SIGCONT), or "fill": from then on, no file grows.

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>

#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace {

std::string_view variable(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets one.
    return value == nullptr ? "" : value;
}

/// Empty where it does not count.
std::string path_of(int file, std::string_view access) {
    std::error_code unknown;
    const std::string path = std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(file), unknown);
    return variable("FAULT_ON") == access && path.starts_with(variable("FAULT_FOLDER")) ? path : "";
}

/// Returns whether the disk is full, after a step if this is one.
bool advance(bool is_step) {
    static std::atomic<int> steps = 0;
    static std::atomic<bool> is_full = false;
    if (is_step && std::to_string(steps++) == variable("FAULT_STEP")) {
        is_full = variable("FAULT") == "fill";
        if (!is_full) {
            (void)std::raise(variable("FAULT") == "kill" ? SIGKILL : SIGSTOP);
        }
    }
    return is_full;
}

/// A frame's header has 24 bytes. Its second word is 0 unless the frame ends a transaction.
bool is_commit(std::string_view bytes) {
    return bytes.size() == 24 && bytes.substr(4, 4).find_first_not_of('\0') != std::string_view::npos;
}

bool would_grow(int file, off_t end) {
    struct stat status{};
    return ::fstat(file, &status) == 0 && end > status.st_size;
}

}  // namespace

// The labels give them the C library's names, without declaring those a second time.
ssize_t faulty_read(int file, void* bytes, std::size_t size) __asm__("read");
ssize_t faulty_pread(int file, void* bytes, std::size_t size, off_t offset) __asm__("pread");
ssize_t faulty_pwrite(int file, const char* bytes, std::size_t size, off_t offset) __asm__("pwrite");
ssize_t faulty_pwrite64(int file, const char* bytes, std::size_t size, off_t offset) __asm__("pwrite64");

ssize_t faulty_read(int file, void* bytes, std::size_t size) {
    advance(!path_of(file, "read").empty());
    return ::syscall(SYS_read, file, bytes, size);
}

ssize_t faulty_pread(int file, void* bytes, std::size_t size, off_t offset) {
    advance(!path_of(file, "read").empty());
    return ::syscall(SYS_pread64, file, bytes, size, offset);
}

ssize_t faulty_pwrite(int file, const char* bytes, std::size_t size, off_t offset) {
    const std::string path = path_of(file, "write");
    // SQLite empties its shared memory and at once takes the same room again.
    if (!path.empty() && !path.ends_with("-shm")) {
        const bool is_step = path.ends_with("-wal")
                                 ? is_commit({bytes, size})
                                 : !path.contains("/catalog.") && !path.contains("progress.json");
        if (advance(is_step) && would_grow(file, offset + static_cast<off_t>(size))) {
            errno = ENOSPC;
            return -1;
        }
    }
    return ::syscall(SYS_pwrite64, file, bytes, size, offset);
}

ssize_t faulty_pwrite64(int file, const char* bytes, std::size_t size, off_t offset) {
    return faulty_pwrite(file, bytes, size, offset);
}
