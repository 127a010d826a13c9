#include <array>
#include <csignal>

#include <poll.h>
#include <unistd.h>

#include "base/stop.hpp"
#include "base/text.hpp"
#include "cli/command_line.hpp"
#include "cli/progress_bar.hpp"
#include "cli/render.hpp"

namespace recount {
namespace {

constexpr int exit_failed = 1;
constexpr int exit_usage = 2;
constexpr int exit_partly_failed = 3;

/// The first Ctrl-C stops at the next safe point. A second ends the process at once, which is safe too.
void handle_signals(bool stops_cleanly) {
    // A file past the size limit is then an error like a full disk.
    (void)std::signal(SIGXFSZ, SIG_IGN);
    if (stops_cleanly) {
        struct sigaction action{};
        action.sa_handler = [](int /*signal*/) { request_stop(); };
        action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
        ::sigaction(SIGINT, &action, nullptr);
        ::sigaction(SIGTERM, &action, nullptr);
    }
}

/// Shows the plan on standard error, which leaves standard output to the answer.
bool confirm(std::string_view operation, const Json& plan) {
    Console console{.out = Terminal(stderr)};
    JsonParser parser;
    render(operation, require(parser.parse(plan.text())), console);
    console.out.write("This cannot be undone. Go on? [y/N] ").flush();
    // Unlike a read, this returns on Ctrl-C.
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
    std::array<char, 256> line{};
    if (::poll(&input, 1, -1) <= 0 || std::fgets(line.data(), line.size(), stdin) == nullptr) {
        return false;
    }
    const std::string reply = ascii_lower(trim(line.data()));
    return reply == "y" || reply == "yes";
}

/// A URL that was typed in the wrong place is quoted by the complaint about it.
std::string without_passwords(std::string message, std::span<char*> words) {
    for (const std::string_view word : words) {
        const std::size_t start = word.find("://");
        if (start != std::string_view::npos &&
            (word.contains("password=") ||
             word.find(':', start + 1) < word.substr(0, word.rfind('@') + 1).size())) {
            message = replace_all(message, word.substr(start), "://…");
        }
    }
    return message;
}

int run(const Command& command, Console& console) {
    handle_signals(command.operation->writes);
    const auto print_answer = [&](const Json& json) {
        if (command.wants_json) {
            console.out.json_line(json.text());
        } else {
            JsonParser parser;
            render(command.operation->name, require(parser.parse(json.text())), console);
        }
        console.out.flush();
    };
    ProgressBar bar(console.err);
    Observer observer{
        .row =
            [&](const Json& row) {
                console.out.json_line(row.text());
                console.out.flush();
            },
        .interim = print_answer,
        .progress = [&](const ProgressReport& report) { bar.show(report); },
    };
    if (::isatty(STDIN_FILENO) != 0) {
        observer.confirm = [&](const Json& plan) { return confirm(command.operation->name, plan); };
    }
    Workspace workspace(command.options);
    const Answer answer = run_operation(workspace, *command.operation, command.arguments, observer);
    if (answer.json) {
        print_answer(*answer.json);
    }
    if (answer.verdict == Answer::Verdict::done) {
        return 0;
    }
    return answer.verdict == Answer::Verdict::failed ? exit_failed : exit_partly_failed;
}

}  // namespace
}  // namespace recount

int main(int argc, char** argv) {
    using namespace recount;
    Console console;
    const Result<int> status = attempt([&] {
        const auto command = parse_command_line(argc, argv);
        return command ? run(*command, console) : 0;
    });
    if (status) {
        return *status;
    }
    console.err.write("recount: ", Style::warning)
        .line(without_passwords(status.error().message(), {argv, argv + argc}));
    return status.error().code == ErrorCode::usage ? exit_usage : exit_failed;
}
