#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/stream.hpp"

namespace recount {

/// The executable file that `name` means: itself if it has a slash, else the first on PATH.
[[nodiscard]] std::optional<std::filesystem::path> find_program(std::string_view name);

/// The folder that holds the running program, or the shared library where this code is in that.
[[nodiscard]] std::filesystem::path program_folder();

struct ProcessLimits {
    std::chrono::milliseconds time{60'000};            ///< Counts only while the owner waits for the program.
    std::size_t memory_bytes = std::size_t{1} << 30U;  ///< Resident, with all the processes that it starts.
    std::string advice;                                ///< The next step of an error for any limit.
    /// If it is given, the program runs in this folder and may fill it with `output_bytes`.
    std::filesystem::path folder;
    std::size_t output_bytes = 0;
    std::vector<std::string> variables;  ///< "NAME=value", ahead of those of this process.
};

/// How a program ended.
struct Exit {
    int status = 0;
    int signal = 0;  ///< The one that ended it, if any did.

    [[nodiscard]] bool succeeded() const { return status == 0 && signal == 0; }
    /// "ended with status 2" or "crashed (Segmentation fault)", to follow the program's name.
    [[nodiscard]] std::string describe() const;
};

/// Another program, run without a shell, whose standard output is this Stream. It has a process group of its
/// own, which is killed when this is destroyed, and also when this process dies in any way.
///
/// Every read, and `wait`, fails with `ErrorCode::limit` past a limit and with `ErrorCode::interrupted` after
/// `request_stop`. The program is dead by then.
class ChildProcess final : public Stream {
public:
    /// The descriptor that the program knows `shared_file` by.
    static constexpr int shared_descriptor = 3;

    /// `argv[0]` goes through `find_program`. Fails with `ErrorCode::unavailable` if it cannot be started.
    ChildProcess(std::vector<std::string> argv, ProcessLimits limits,
                 const Descriptor* shared_file = nullptr);
    ~ChildProcess() override;

    /// Starts the clock again, for a program that does one job after another.
    void set_limits(ProcessLimits limits);

    /// Queues bytes for its standard input. They are written during reads, so neither side can block the
    /// other.
    void send(std::string_view bytes);
    /// Its standard input ends after what is queued.
    void close_input() { input_ends_ = true; }

    /// Closes its input, discards the output that is left, and waits for its end.
    Exit wait();
    [[nodiscard]] bool is_running() const;

    /// The last few kilobytes of its standard error.
    [[nodiscard]] std::string_view error_tail() const { return error_tail_; }

private:
    std::string_view fetch() override;
    std::string_view exchange(int timeout_ms);
    void write_input();
    void enforce_limits(std::chrono::steady_clock::time_point waiting_since);
    void enforce_output_limit();
    void kill();

    std::string name_;
    ProcessLimits limits_;
    int id_ = 0;  ///< Zero once it is reaped.
    Exit exit_;
    Descriptor input_;
    Descriptor input_reader_;  ///< Kept open, so that a program that stops reading causes no SIGPIPE here.
    Descriptor output_;
    Descriptor errors_;
    Descriptor lifeline_;
    std::string queued_;
    std::size_t written_ = 0;
    bool input_ends_ = false;
    std::string buffer_;
    std::string error_tail_;
    std::chrono::steady_clock::duration waited_{};
    std::chrono::steady_clock::time_point next_weighing_;
};

}  // namespace recount
