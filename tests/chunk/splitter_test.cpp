#include "chunk/splitter.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "base/text.hpp"

namespace recount {
namespace {

using testing::ElementsAre;

TEST(Splitter, NeighboursShareTheOverlap) {
    EXPECT_THAT(split_into_windows("one two three four five", {.size = 14, .overlap = 5}),
                ElementsAre("one two three", "three four", "four five"));
}

TEST(Splitter, OnlyMarkdownPrefersAHeadingToAParagraph) {
    const std::string text = "Intro.\n\n## One\n\nIts text.";
    EXPECT_THAT(split_into_windows(text, {.strategy = SplitStrategy::markdown, .size = 20}),
                ElementsAre("Intro.", "One\n\nIts text."));
    EXPECT_THAT(split_into_windows(text, {.strategy = SplitStrategy::recursive, .size = 20}),
                ElementsAre("Intro.\n\n## One", "Its text."));
}

std::string without_separators(std::string text) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n' || c == '#'; });
    return text;
}

TEST(Splitter, WindowsFitAndLoseNothingButSeparators) {
    EXPECT_TRUE(rc::check([] {
        const auto piece =
            rc::gen::element<std::string>("\n\n## ", "\n\n", "\n", " ", "a", "word", "é", "東京");
        const std::string text = join(*rc::gen::container<std::vector<std::string>>(piece), "");
        const Splitter splitter{
            .strategy = *rc::gen::element(SplitStrategy::markdown, SplitStrategy::recursive),
            .size = *rc::gen::inRange<std::size_t>(10, 40)};
        const std::vector<std::string> windows = split_into_windows(text, splitter);
        for (const std::string& window : windows) {
            RC_ASSERT(!window.empty() && count_code_points(window) <= splitter.size);
        }
        RC_ASSERT(without_separators(join(windows, "")) == without_separators(text));
    }));
}

}  // namespace
}  // namespace recount
