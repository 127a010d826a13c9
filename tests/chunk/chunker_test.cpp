#include "chunk/chunker.hpp"

#include <algorithm>
#include <random>
#include <set>
#include <string>

#include <gmock/gmock.h>

#include "base/text.hpp"
#include "chunk/sizes.hpp"

namespace recount {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

constexpr unsigned seeds = 60;

/// Writes the same Markdown for the same seed, on any machine.
class Author {
public:
    explicit Author(unsigned seed) : random_(seed) {}

    std::size_t below(std::size_t bound) { return random_() % bound; }

    std::string words(std::size_t count) {
        static const auto known =
            split("kiln glaze the of cone clay naïve обжиг 陶芸 🔥 1280 fired slowly a", ' ');
        std::string text;
        for (std::size_t at = 0; at < count; ++at) {
            text.append(at == 0 ? "" : " ").append(known[below(known.size())]);
        }
        return text;
    }

    /// `count` times a few words, each between `before` and `after`.
    std::string repeat(std::size_t count, std::string_view before, std::string_view after) {
        std::string text;
        for (std::size_t at = 0; at < count; ++at) {
            text.append(before).append(words(4 + below(12))).append(after);
        }
        return text;
    }

    std::string paragraph() { return repeat(1 + below(3), "Then ", ". ") + "\n\n"; }

    std::string document() {
        std::string markdown;
        for (std::size_t left = 1 + below(40); left > 0; --left) {
            markdown += block(1 + below(below(4) == 0 ? 80 : 4)) + (below(5) == 0 ? "\n" : "\n\n");
        }
        return markdown;
    }

    /// Marks in no sensible order.
    std::string scribble() {
        static const auto marks =
            split("\n,\n,\n\n, ,    ,# ,```,~~~,|,|---|,- ,1. ,> ,===,---,\\,é,窯,word. ", ',');
        std::string text;
        for (std::size_t left = below(1500); left > 0; --left) {
            text += marks[below(marks.size())];
        }
        return text;
    }

private:
    std::string block(std::size_t size) {
        switch (below(8)) {
            case 0:
                return repeat(1, std::string(1 + below(4), '#') + " ", "");
            case 1:
                return repeat(size, "- ", "\n");
            case 2:
                return "| Name | Cone |\n|---|---|\n" + repeat(size, "| ", " | 6 |\n");
            case 3:
                return "```\n" + repeat(size, "# ", "\n") + "```";
            case 4:
                return repeat(size, "> ", "\n");
            case 5:
                return replace_all(words(size * 10), " ", "");
            default:
                return repeat(size, "Then ", ". ");
        }
    }

    std::mt19937 random_;
};

std::vector<Chunk> chunks_of(const std::string& markdown) {
    return Chunker({}).chunk({.markdown = markdown}).chunks;
}

void expect_sound_slices(const std::string& markdown) {
    std::size_t previous_end = 0;
    for (const Chunk& chunk : chunks_of(markdown)) {
        ASSERT_TRUE(previous_end <= chunk.span.start && chunk.span.start < chunk.span.end);
        ASSERT_LE(chunk.span.end, markdown.size());
        const std::string_view text = chunk.span.of(markdown);
        EXPECT_EQ(trim(text), text);
        EXPECT_EQ(utf8_prefix(markdown, chunk.span.end).size(), chunk.span.end) << "It splits a character.";
        EXPECT_LE(weigh(text), prose_size.max * weight_per_token);
        previous_end = chunk.span.end;
    }
}

TEST(Chunks, AreOrderedSlicesOfBoundedSizeWithoutOverlap) {
    for (unsigned seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(seed);
        expect_sound_slices(Author(seed).document());
        expect_sound_slices(Author(seed).scribble());
    }
}

TEST(Chunks, LeaveOutOnlyHeadingsThatAContextHeaderHolds) {
    for (unsigned seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(seed);
        const std::string markdown = Author(seed).document();
        std::string rest = markdown;
        std::string contexts;
        for (const Chunk& chunk : chunks_of(markdown)) {
            rest.replace(chunk.span.start, chunk.span.size(), chunk.span.size(), '\n');
            contexts += chunk.context;
        }
        for (const std::string_view line : split(rest, '\n')) {
            if (!trim(line).empty()) {
                ASSERT_THAT(line, StartsWith("#"));
                EXPECT_THAT(contexts, HasSubstr(line.substr(line.find(' ') + 1)));
            }
        }
    }
}

TEST(Chunks, AnEditChangesOnlyThoseNearIt) {
    std::size_t changed_in_all = 0;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(seed);
        Author author(seed);
        std::string markdown;
        for (int count = 0; count < 300; ++count) {
            markdown += author.paragraph();
        }
        std::set<Digest> before;
        for (const Chunk& chunk : chunks_of(markdown)) {
            before.insert(chunk.hash);
        }
        ASSERT_GT(before.size(), 50U);
        const std::size_t edit = markdown.find("\n\n", author.below(markdown.size() / 2)) + 2;
        markdown.insert(edit, author.paragraph());
        for (const Chunk& chunk : chunks_of(markdown)) {
            if (!before.contains(chunk.hash)) {
                ++changed_in_all;
                EXPECT_LT(std::max(edit, chunk.span.start) - std::min(edit, chunk.span.start), 2500U);
            }
        }
    }
    EXPECT_GE(changed_in_all, seeds);
    EXPECT_LE(changed_in_all, seeds * 5 / 2);
}

TEST(Chunks, OfALongParagraphAreWholeSentences) {
    const std::string markdown = Author(1).repeat(200, "Then Mr. Vale said\nthat ", " is done. ");
    const std::vector<Chunk> chunks = chunks_of(markdown);
    ASSERT_GT(chunks.size(), 10U);
    for (const Chunk& chunk : chunks) {
        EXPECT_THAT(chunk.span.of(markdown), testing::AllOf(StartsWith("Then Mr."), EndsWith("is done.")));
    }
}

TEST(Chunks, OfALongTableAreWholeRowsWithTheHeaderInTheirContext) {
    const std::string markdown =
        "| Glaze | Cone |\n|---|---|\n" + Author(1).repeat(200, "| Row. Then ", " | 6 |\n");
    const std::vector<Chunk> chunks = chunks_of(markdown);
    ASSERT_GT(chunks.size(), 10U);
    EXPECT_THAT(chunks[0].span.of(markdown), StartsWith("| Glaze | Cone |\n|---|---|\n| Row"));
    EXPECT_EQ(chunks[0].context, "");
    for (const Chunk& chunk : std::span(chunks).subspan(1)) {
        EXPECT_THAT(chunk.span.of(markdown), testing::AllOf(StartsWith("| Row"), EndsWith("| 6 |")));
        EXPECT_EQ(chunk.context, "| Glaze | Cone |");
    }
}

TEST(Chunks, NeverSpanTwoPages) {
    const Part part{
        .markdown = "It starts here and ends there.\n",
        .source_map = {{.start = 0, .location = {.page = 1}}, {.start = 15, .location = {.page = 2}}}};
    const std::vector<Chunk> chunks = Chunker({}).chunk(part).chunks;
    ASSERT_EQ(chunks.size(), 2U);
    EXPECT_EQ(chunks[1].span.of(part.markdown), "and ends there.");
    EXPECT_EQ(chunks[1].location.page, 2);
}

TEST(Sections, GiveTheContextHeaderAndRunOnIntoTheNextPart) {
    Chunker chunker({.title = "Log", .stated_time = parse_time("2024-03-05")});
    const auto first =
        chunker.chunk({.markdown = "# Log\n\n## Old\n\nGone.\n\nKiln\n----\n\n### *Cones*\n\nSix.\n"});
    const auto second = chunker.chunk({.markdown = "```\n# not a heading\n```\n"});
    ASSERT_EQ(first.chunks.size(), 2U);
    ASSERT_EQ(second.chunks.size(), 1U);
    EXPECT_THAT(second.chunks[0].section, ElementsAre("Log", "Kiln", "Cones"));
    EXPECT_EQ(second.chunks[0].context, "Log > Kiln > Cones\n5 March 2024");
}

TEST(Sections, MayHaveALineOverTheirTitle) {
    const std::vector<Chunk> chunks = chunks_of("=====\nKilns\n=====\n\nThey are hot.\n");
    ASSERT_EQ(chunks.size(), 1U);
    EXPECT_THAT(chunks[0].section, ElementsAre("Kilns"));
}

TEST(Sections, TakeTheirRoleFromTheirHeadingOrTheirParent) {
    std::vector<std::string_view> roles;
    for (const Chunk& chunk :
         chunks_of("## ABSTRACT:\na\n## Index funds\nb\n## 7. References\nc\n### Books\nd\n"
                   "## Appendix B: Data\ne\n## IV. Danksagung\nf\n## Results\ng\n")) {
        roles.push_back(name_of(chunk.section_role));
    }
    EXPECT_THAT(roles, ElementsAre("summary", "body", "references", "references", "appendix",
                                   "acknowledgements", "body"));
}

}  // namespace
}  // namespace recount
