#include "base/process.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <span>

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <link.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/stop.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int check_interval_ms = 20;
constexpr std::size_t read_bytes = std::size_t{64} * 1024;
constexpr std::size_t tail_bytes = 4096;

struct Pipe {
    Descriptor reader;
    Descriptor writer;
};

Pipe make_pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw Failure(system_error("make", "a pipe"));
    }
    return {.reader = Descriptor(ends[0]), .writer = Descriptor(ends[1])};
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size());
    std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

/// The child gets `files` as its descriptors 0, 1, 2 and so on. Returns an `errno` value.
int spawn(int& id, const std::string& path, std::vector<std::string>& argv, std::span<const int> files,
          ProcessLimits& limits) {
    const int count = static_cast<int>(files.size());
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    // Copies above the targets, so that placing one file cannot close another that is still to be placed.
    std::vector<Descriptor> copies;
    for (int target = 0; target < count; ++target) {
        copies.emplace_back(::fcntl(files[target], F_DUPFD_CLOEXEC, count));
        ::posix_spawn_file_actions_adddup2(&actions, copies.back().get(), target);
    }
    if (!limits.folder.empty()) {
        ::posix_spawn_file_actions_addchdir_np(&actions, limits.folder.c_str());
    }

    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    sigset_t signals;
    ::sigemptyset(&signals);
    ::posix_spawnattr_setsigmask(&attributes, &signals);
    ::sigfillset(&signals);
    ::posix_spawnattr_setsigdefault(&attributes, &signals);
    ::posix_spawnattr_setflags(&attributes,
                               POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    std::vector<char*> words = pointers_to(argv);
    words.push_back(nullptr);
    std::vector<char*> variables = pointers_to(limits.variables);
    for (char** variable = environ; *variable != nullptr; ++variable) {
        const std::string_view name(*variable, std::strcspn(*variable, "="));
        const auto replaces = [&](std::string_view given) {
            return given.substr(0, given.find('=')) == name;
        };
        // No other program needs the store's password, and what one prints may be stored.
        if (name != "RECOUNT_STORE" && name != "PGPASSWORD" &&
            std::ranges::none_of(limits.variables, replaces)) {
            variables.push_back(*variable);
        }
    }
    variables.push_back(nullptr);
    const int cause = ::posix_spawn(&id, path.c_str(), &actions, &attributes, words.data(), variables.data());
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&actions);
    return cause;
}

/// Has the kernel kill `group` when the pipe's last writer closes. Unlike PR_SET_PDEATHSIG, this needs no
/// help from the child, reaches its children too, and does not fire when the thread that started it ends.
void kill_on_hangup(const Descriptor& reader, int group) {
    ::fcntl(reader.get(), F_SETOWN, -group);
    ::fcntl(reader.get(), F_SETSIG, SIGKILL);
    ::fcntl(reader.get(), F_SETFL, O_ASYNC);
}

/// Empty for a process that has just ended.
std::string read_proc(const std::string& path) {
    return attempt([&] { return read_file(path); }).value_or("");
}

/// A limit on address space would be exact, but programs that map much and touch little could not start.
std::size_t resident_bytes(std::int64_t id) {
    const std::string sizes = read_proc(fmt::format("/proc/{}/statm", id));
    const auto fields = split(sizes, ' ');
    std::size_t bytes = fields.size() > 1 ? parse_integer(fields[1]).value_or(0) * ::getpagesize() : 0;
    std::error_code gone;
    for (std::filesystem::directory_iterator thread(fmt::format("/proc/{}/task", id), gone);
         thread != std::default_sentinel; thread.increment(gone)) {
        const std::string children = read_proc(thread->path() / "children");
        for (const std::string_view word : split(children, ' ')) {
            if (const auto child = parse_integer(word)) {
                bytes += resident_bytes(*child);
            }
        }
    }
    return bytes;
}

std::uintmax_t bytes_under(const std::filesystem::path& folder) {
    std::uintmax_t bytes = 0;
    std::error_code gone;
    for (std::filesystem::recursive_directory_iterator entry(folder, gone); entry != std::default_sentinel;
         entry.increment(gone)) {
        const std::uintmax_t size = entry->file_size(gone);
        bytes += gone ? 0 : size;
    }
    return bytes;
}

/// Closes the pipe at its end.
std::string_view read_pipe(Descriptor& pipe, std::string& buffer) {
    const ssize_t size = ::read(pipe.get(), buffer.data(), buffer.size());
    if (size == 0 || (size < 0 && errno != EINTR)) {
        pipe = Descriptor();
    }
    return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

bool is_program(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0;
}

}  // namespace

std::optional<std::filesystem::path> find_program(std::string_view name) {
    if (name.contains('/')) {
        return is_program(name) ? std::optional<std::filesystem::path>(name) : std::nullopt;
    }
    const std::string folders = environment("PATH");
    for (const std::string_view folder : split(folders, ':')) {
        // An empty entry means the working folder, which may hold the very files that are being converted.
        if (auto path = std::filesystem::path(folder) / name; !folder.empty() && is_program(path)) {
            return path;
        }
    }
    return std::nullopt;
}

std::filesystem::path program_folder() {
    // In another project's program this code is in librecount, and the workers are installed beside that.
    static const char within_this_file = 0;
    Dl_info symbol{};
    void* loaded = nullptr;
    ::dladdr1(&within_this_file, &symbol, &loaded, RTLD_DL_LINKMAP);
    const std::string_view library = static_cast<const link_map*>(loaded)->l_name;
    return (library.empty() ? std::filesystem::read_symlink("/proc/self/exe")
                            : std::filesystem::weakly_canonical(library))
        .parent_path();
}

std::string Exit::describe() const {
    return signal == 0 ? fmt::format("ended with status {}", status)
                       : fmt::format("crashed ({})", ::strsignal(signal));
}

ChildProcess::ChildProcess(std::vector<std::string> argv, ProcessLimits limits, const Descriptor* shared_file)
    : name_(file_name(argv.at(0))), limits_(std::move(limits)), buffer_(read_bytes, '\0') {
    const auto path = find_program(argv[0]);
    if (!path) {
        fail(ErrorCode::unavailable, fmt::format("The program {} was not found.", argv[0]));
    }
    Pipe input = make_pipe();
    Pipe output = make_pipe();
    Pipe errors = make_pipe();
    Pipe lifeline = make_pipe();
    std::vector files{input.reader.get(), output.writer.get(), errors.writer.get()};
    if (shared_file != nullptr) {
        files.push_back(shared_file->get());
    }
    files.push_back(lifeline.reader.get());
    if (const int cause = spawn(id_, *path, argv, files, limits_); cause != 0) {
        errno = cause;
        fail(ErrorCode::unavailable, system_error("start", path->string()).problem);
    }
    kill_on_hangup(lifeline.reader, id_);
    ::fcntl(input.writer.get(), F_SETFL, O_NONBLOCK);
    input_ = std::move(input.writer);
    input_reader_ = std::move(input.reader);
    output_ = std::move(output.reader);
    errors_ = std::move(errors.reader);
    lifeline_ = std::move(lifeline.writer);
}

ChildProcess::~ChildProcess() {
    kill();
}

void ChildProcess::set_limits(ProcessLimits limits) {
    limits_ = std::move(limits);
    waited_ = {};
}

void ChildProcess::send(std::string_view bytes) {
    queued_ += bytes;
}

bool ChildProcess::is_running() const {
    // It is left unreaped, so that no other process can take its group's number before `kill`.
    siginfo_t ended{};
    return id_ != 0 && ::waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0;
}

Exit ChildProcess::wait() {
    close_input();
    while (!read().empty()) {
    }
    for (int pause_ms = 1; is_running() || errors_; pause_ms = std::min(pause_ms * 2, check_interval_ms)) {
        const auto start = Clock::now();
        (void)exchange(pause_ms);
        enforce_limits(start);
    }
    kill();
    enforce_output_limit();
    return exit_;
}

std::string_view ChildProcess::fetch() {
    std::string_view bytes;
    while (bytes.empty() && output_) {
        const auto start = Clock::now();
        bytes = exchange(check_interval_ms);
        enforce_limits(start);
    }
    return bytes;
}

/// Moves what bytes can be moved, and returns those of its standard output.
std::string_view ChildProcess::exchange(int timeout_ms) {
    if (queued_.empty() && input_ends_) {
        input_ = Descriptor();
    }
    std::array<pollfd, 3> pipes{{{.fd = queued_.empty() ? -1 : input_.get(), .events = POLLOUT},
                                 {.fd = errors_.get(), .events = POLLIN},
                                 {.fd = output_.get(), .events = POLLIN}}};
    if (::poll(pipes.data(), pipes.size(), timeout_ms) == 0 && !is_running()) {
        // It has ended, and what it left running must not keep the pipes open.
        kill();
    }
    if (pipes[0].revents != 0) {
        write_input();
    }
    if (pipes[1].revents != 0) {
        error_tail_ += read_pipe(errors_, buffer_);
        error_tail_.erase(0, error_tail_.size() - std::min(error_tail_.size(), tail_bytes));
    }
    return pipes[2].revents != 0 ? read_pipe(output_, buffer_) : std::string_view();
}

void ChildProcess::write_input() {
    const ssize_t size = ::write(input_.get(), queued_.data() + written_, queued_.size() - written_);
    written_ += static_cast<std::size_t>(std::max<ssize_t>(size, 0));
    if (written_ == queued_.size()) {
        queued_.clear();
        written_ = 0;
    }
}

void ChildProcess::enforce_limits(Clock::time_point waiting_since) {
    if (stop_requested()) {
        kill();
        throw_if_stopped();
    }
    const auto now = Clock::now();
    waited_ += now - waiting_since;
    if (waited_ > limits_.time) {
        kill();
        const double seconds = std::chrono::duration<double>(limits_.time).count();
        fail(ErrorCode::limit, fmt::format("{} took more than {:g} s, and was stopped.", name_, seconds),
             limits_.advice);
    }
    if (id_ == 0 || now < next_weighing_) {
        return;
    }
    next_weighing_ = now + std::chrono::milliseconds(check_interval_ms);
    if (resident_bytes(id_) > limits_.memory_bytes) {
        kill();
        fail(ErrorCode::limit,
             fmt::format("{} needed more than {} MB of memory, and was stopped.", name_,
                         limits_.memory_bytes >> 20U),
             limits_.advice);
    }
    enforce_output_limit();
}

void ChildProcess::enforce_output_limit() {
    if (!limits_.folder.empty() && bytes_under(limits_.folder) > limits_.output_bytes) {
        kill();
        fail(ErrorCode::limit,
             fmt::format("{} wrote more than {} MB, and was stopped.", name_, limits_.output_bytes >> 20U),
             limits_.advice);
    }
}

void ChildProcess::kill() {
    if (id_ == 0) {
        return;
    }
    ::kill(-id_, SIGKILL);
    ::kill(id_, SIGKILL);  // It may have left its group.
    int status = 0;
    while (::waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
    exit_ = WIFSIGNALED(status) ? Exit{.signal = WTERMSIG(status)} : Exit{.status = WEXITSTATUS(status)};
    id_ = 0;
}

}  // namespace recount
