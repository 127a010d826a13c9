#include "base/process.hpp"

#include <array>
#include <csignal>
#include <thread>

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.hpp"

namespace recount {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t megabyte = std::size_t{1} << 20U;

bool ends_soon(std::int64_t id) {
    for (int tries = 0; tries < 1000; ++tries) {
        const auto status = attempt([&] { return read_file("/proc/" + std::to_string(id) + "/stat"); });
        if (!status || status->contains(") Z ")) {
            return true;
        }
        std::this_thread::sleep_for(10ms);
    }
    return false;
}

TEST(ChildProcess, PassesMoreThanAPipeHoldsInBothDirections) {
    const std::string text(megabyte, 'x');
    ChildProcess child({"cat"}, {});
    child.send(text);
    child.close_input();
    EXPECT_TRUE(child.read_all(2 * megabyte) == text);
    EXPECT_TRUE(child.wait().succeeded());
}

TEST(ChildProcess, ArgumentsReachNoShell) {
    ChildProcess child({"printf", "%s", "$HOME; `id` *"}, {});
    EXPECT_EQ(child.read_all(100), "$HOME; `id` *");
}

TEST(ChildProcess, ReportsTheStatusAndTheEndOfItsErrorsThoughInputIsUnread) {
    ChildProcess child({"sh", "-c", "seq 100000 >&2; exit 7"}, {});
    child.send(std::string(megabyte, 'x'));
    EXPECT_EQ(child.wait().describe(), "ended with status 7");
    EXPECT_TRUE(child.error_tail().ends_with("\n100000\n"));
    EXPECT_LE(child.error_tail().size(), 4096U);
}

TEST(ChildProcess, AMissingProgramIsUnavailable) {
    const auto started = attempt([] { const ChildProcess child({"no-such-program"}, {}); });
    EXPECT_EQ(started.error().code, ErrorCode::unavailable);
}

TEST(ChildProcess, TheTimeLimitEndsItsChildrenToo) {
    ChildProcess child({"sh", "-c", "sleep 60 & echo $!; wait"}, {});
    const auto grandchild = parse_integer(child.read_line(100)).value();
    child.set_limits({.time = 50ms});
    EXPECT_EQ(attempt([&] { return child.wait(); }).error().code, ErrorCode::limit);
    EXPECT_TRUE(ends_soon(grandchild));
}

TEST(ChildProcess, TheMemoryLimitCountsItsChildren) {
    ChildProcess child({"sh", "-c", "(head -c 200000000 /dev/zero; sleep 60) | tail -n 1"},
                       {.memory_bytes = 50 * megabyte});
    EXPECT_TRUE(attempt([&] { return child.wait(); }).error().problem.contains("50 MB of memory"));
}

TEST(ChildProcess, DoesNotOutliveAnOwnerThatIsKilled) {
    std::array<int, 2> ends{};
    ASSERT_EQ(::pipe(ends.data()), 0);
    const Descriptor reader(ends[0]);
    const Descriptor writer(ends[1]);
    std::int64_t grandchild = 0;
    const int owner = ::fork();
    if (owner == 0) {
        ChildProcess child({"sh", "-c", "sleep 60 & echo $!; wait"}, {});
        grandchild = parse_integer(child.read_line(100)).value();
        (void)::raise(::write(writer.get(), &grandchild, sizeof grandchild) > 0 ? SIGKILL : SIGABRT);
    }
    ASSERT_GT(::read(reader.get(), &grandchild, sizeof grandchild), 0);
    ::waitpid(owner, nullptr, 0);
    EXPECT_TRUE(ends_soon(grandchild));
}

}  // namespace
}  // namespace recount
