#include "skills/taxonomy.hpp"

#include <gmock/gmock.h>

#include "base/text.hpp"
#include "base/word_lists.hpp"

namespace recount {
namespace {

using testing::HasSubstr;

constexpr unsigned char skills_file[] = {
#embed "../../data/skills.txt"
};

std::string found(std::string_view name, std::string_view additions = "") {
    const auto skill = require(Taxonomy::load(additions)).find(name);
    return skill ? skill->name + " in " + skill->domain : "nothing";
}

TEST(Taxonomy, SynonymsMergeInAnyCase) {
    EXPECT_EQ(found("K8S"), "Kubernetes in Infrastructure");
    EXPECT_EQ(found(" postgres "), "PostgreSQL in Databases");
    EXPECT_EQ(found("js"), "JavaScript in Programming languages");
    EXPECT_EQ(found("Scikit Learn"), "scikit-learn in Data and machine learning");
    EXPECT_EQ(found("MACRAMÉ"), "Macramé in Crafts");
}

TEST(Taxonomy, TheThreeCsAreThreeSkills) {
    EXPECT_EQ(found("c"), "C in Programming languages");
    EXPECT_EQ(found("c++20"), "C++ in Programming languages");
    EXPECT_EQ(found("c#"), "C# in Programming languages");
}

TEST(Taxonomy, OnlyAWholeNameIsFound) {
    for (const std::string_view name : {"", "the", "machine", "French fries", "Python packaging", "threw"}) {
        EXPECT_EQ(found(name), "nothing") << name;
    }
}

TEST(Taxonomy, EveryListedNameAndAliasLeadsToItsOwnSkill) {
    const Taxonomy taxonomy = require(Taxonomy::load(""));
    const auto unmarked = [](std::string_view name) {
        return trim(name.substr(0, name.find_first_of("?!")));
    };
    int skills = 0;
    for (const std::string_view whole : split(as_text(skills_file), '\n')) {
        if (whole.empty() || std::string_view("#@[ ").contains(whole[0])) {
            continue;
        }
        ++skills;
        const std::string names = replace_all(whole.substr(0, whole.find('|')), ":", ",");
        for (const std::string_view name : split(names, ',')) {
            EXPECT_EQ(taxonomy.find(unmarked(name)).value_or(KnownSkill{}).name,
                      unmarked(split(names, ',')[0]))
                << name;
        }
    }
    EXPECT_GT(skills, 1000);
}

TEST(Taxonomy, AUserAddsSkillsAliasesAndDomains) {
    const std::string_view additions =
        "\xEF\xBB\xBF# Mine\r\n[Rope work]\r\nSplicing: eye splice\r\n\r\n[ crafts ]\r\npottery: potting\r\n";
    EXPECT_EQ(found("Eye splice", additions), "Splicing in Rope work");
    EXPECT_EQ(found("potting", additions), "Pottery in Crafts");
    EXPECT_EQ(found("ceramics", "[Work]\nPottery"), "Pottery in Work");
    EXPECT_EQ(found("ceramics", "[Sciences]\nCeramics"), "Ceramics in Sciences");

    const Taxonomy extended = require(Taxonomy::load(additions));
    const Taxonomy plain = require(Taxonomy::load(""));
    EXPECT_EQ(extended.domains().size(), plain.domains().size() + 1);
    EXPECT_NE(extended.basis(), plain.basis());
}

TEST(Taxonomy, AFaultNamesItsLine) {
    for (const std::string_view additions :
         {"\nSplicing", "\n[Rope", "[Rope]\nSplicing | colour: red", "[Rope]\n??", "[Rope]\nKnots, Splicing",
          "[Rope]\nKnots | near: @missing", "[Rope]\n| does: splice", "\n| near: rope"}) {
        const auto taxonomy = Taxonomy::load(additions);
        ASSERT_FALSE(taxonomy) << additions;
        EXPECT_THAT(taxonomy.error().problem, HasSubstr("Line 2 of skills.txt")) << additions;
    }
}

}  // namespace
}  // namespace recount
