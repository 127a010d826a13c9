// Converts the files that it is given, for the benchmark. For each it prints a line of JSON with the Markdown
// and the CPU time that it took, the PDF worker's included.

#include <ctime>
#include <span>
#include <string>

#include <fmt/format.h>
#include <unistd.h>

#include "base/files.hpp"
#include "base/json_output.hpp"
#include "base/text.hpp"
#include "convert/converter.hpp"

namespace recount {
namespace {

double cpu_seconds_of(pid_t process) {
    clockid_t clock{};
    timespec time{};
    if (::clock_getcpuclockid(process, &clock) != 0 || ::clock_gettime(clock, &time) != 0) {
        throw Failure(system_error("read", "a process's clock"));
    }
    return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) / 1e9);
}

/// The worker lives on, so `getrusage` would not count it. A worker ends only with a file that fails.
double cpu_seconds() {
    double seconds = 0;
    const std::string children = read_file(fmt::format("/proc/self/task/{}/children", ::getpid()));
    for (const std::string_view word : split(children, ' ')) {
        if (const auto child = parse_integer(word)) {
            seconds += cpu_seconds_of(static_cast<pid_t>(*child));
        }
    }
    return seconds + cpu_seconds_of(::getpid());
}

std::string to_markdown(const std::string& path) {
    const ConvertOptions options;
    FileStream bytes(path);
    std::string markdown;
    Draft draft([&](const Description& /*description*/, const Part& part) { markdown += part.markdown; });
    require(choose_converter(path, bytes))
        ->convert({.name = path, .bytes = bytes, .options = options}, draft);
    draft.finish();
    return markdown;
}

void measure(const std::string& path) {
    const double start = cpu_seconds();
    const Result<std::string> markdown = attempt([&] { return to_markdown(path); });
    const double seconds = cpu_seconds() - start;
    fmt::println("{}", Json::object({{"cpu_seconds", markdown ? seconds : 0.0},
                                     {"markdown", markdown.value_or("")},
                                     {"error", markdown ? Json() : Json(markdown.error().message())}})
                           .text());
}

}  // namespace
}  // namespace recount

int main(int argc, char** argv) {
    const auto done = recount::attempt([&] {
        for (const char* path : std::span(argv, static_cast<std::size_t>(argc)).subspan(1)) {
            recount::measure(path);
        }
    });
    if (!done) {
        std::fputs((done.error().message() + "\n").c_str(), stderr);
    }
    return done ? 0 : 1;
}
