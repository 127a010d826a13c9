#include "sources/watcher.hpp"

#include <chrono>
#include <future>

#include <fcntl.h>
#include <gtest/gtest.h>

#include "support/scratch.hpp"

namespace recount {
namespace {

class Watching : public testing::Test {
protected:
    void watch(const std::string& root) {
        watcher = std::make_unique<Watcher>(std::vector<std::string>{scratch.path() / root},
                                            scratch.path() / "notes/store");
    }

    /// Several times the watcher's own pause.
    static constexpr std::chrono::seconds long_enough{1};
    Scratch scratch;
    std::unique_ptr<Watcher> watcher;
};

TEST_F(Watching, SeesChangesInAFolderThatAppearedLater) {
    scratch.write("notes/a.md", "one");
    watch("notes");
    scratch.write("notes/new/deeper/b.md", "two");
    ASSERT_TRUE(watcher->wait());

    auto woken = std::async(std::launch::async, [&] { return watcher->wait(); });
    EXPECT_EQ(woken.wait_for(long_enough), std::future_status::timeout);
    scratch.write("notes/new/deeper/b.md", "three");
    EXPECT_TRUE(woken.get());
}

TEST_F(Watching, SleepsThroughChangesThatNoWalkWouldRead) {
    scratch.write("notes/.gitignore", "out/\n");
    const auto write_what_is_passed_over = [&] {
        for (const char* name : {"notes/.git/index", "notes/store/progress.json", "notes/out/a.o", "b.md"}) {
            scratch.write(name, "bytes");
        }
        std::ignore = open_file(scratch.path() / "notes/.a.md.swp", O_CREAT | O_WRONLY | O_TRUNC);
    };
    write_what_is_passed_over();
    watch("notes");
    write_what_is_passed_over();

    auto woken = std::async(std::launch::async, [&] { return watcher->wait(); });
    EXPECT_EQ(woken.wait_for(long_enough), std::future_status::timeout);
    scratch.write("notes/a.md", "one");
    EXPECT_TRUE(woken.get());
}

TEST_F(Watching, KeepsSeeingAFileThatAnEditorReplaces) {
    scratch.write("a.md", "one");
    watch("a.md");
    for (const char* text : {"two", "three"}) {
        scratch.write("a.md", text);
        EXPECT_TRUE(watcher->wait());
    }
}

}  // namespace
}  // namespace recount
