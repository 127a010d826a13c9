#include "exports/escaping.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "base/export_record.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

/// Any bytes, between pieces of markup.
std::string awkward_text() {
    const auto markup = rc::gen::element<std::string>("../", "[[", "]]", "](", "\"", "\\", "\n", "%%", "|",
                                                      "<", "`", "É", "ß", "\u2028", "direction TB", "#", ";");
    return join(*rc::gen::container<std::vector<std::string>>(
                    rc::gen::oneOf(markup, rc::gen::resize(3, rc::gen::arbitrary<std::string>()))),
                "");
}

TEST(Escaping, ASlugIsOneShortStepInLowerCase) {
    EXPECT_TRUE(rc::check([] {
        const std::string step = slug(awkward_text());
        RC_ASSERT(is_inner_path(step));
        RC_ASSERT(step.size() <= 48U);
        RC_ASSERT(step.find_first_of("/\\.:*?\"<>|[]()#% ") == std::string::npos);
        RC_ASSERT(fold_case(step) == step);
    }));
    EXPECT_EQ(slug("Mara’s Café, 日本語!"), "maras-café-日本語");
    EXPECT_EQ(slug("Cafe\u0301"), slug("CAFÉ"));
    EXPECT_EQ(slug("COM¹"), "com1_");
}

TEST(Escaping, NoTextEndsWhatHoldsIt) {
    EXPECT_TRUE(rc::check([] {
        const std::string text = awkward_text();
        RC_ASSERT(wiki_label(text, 100).find_first_of("[]|\n") == std::string::npos);

        const std::string label = mermaid_label(text);
        RC_ASSERT(label.find_first_of("\"\n`<%", 1) == label.size() - 1);
        RC_ASSERT(!label.contains("direction"));

        JsonParser parser;
        RC_ASSERT(!require(parser.parse(yaml_text(text))).text().contains('\n'));
    }));
}

TEST(Escaping, MarkdownReadsAsTheTextItself) {
    EXPECT_TRUE(rc::check([] {
        const std::string text = awkward_text();
        const std::string escaped = markdown_text(text, 100);
        std::string read;
        for (std::size_t i = 0; i < escaped.size(); ++i) {
            RC_ASSERT(!std::string_view("[]<`|\n").contains(escaped[i]));
            read += escaped[i] == '\\' ? escaped.at(++i) : escaped[i];
        }
        RC_ASSERT(read == plain_line(text, 100));
    }));
    EXPECT_EQ(markdown_text("snake_case in C# & 50% more"), "snake_case in C# & 50% more");
    EXPECT_EQ(markdown_text("1. #tag %%x"), "1\\. \\#tag \\%\\%x");
}

}  // namespace
}  // namespace recount
