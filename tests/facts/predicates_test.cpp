#include "facts/predicates.hpp"

#include <gmock/gmock.h>

namespace recount {
namespace {

using testing::HasSubstr;

Predicates with(std::string_view additions) {
    return require(Predicates::load(additions));
}

TEST(Predicates, GovernsTheRelationsWithTheirShapes) {
    const Predicates vocabulary = with("");
    const std::pair<Shape, std::vector<std::string>> groups[] = {
        {Shape::one, {"works_for", "lives_in", "reports_to", "married_to"}},
        {Shape::once, {"founded", "authored", "created"}},
        {Shape::event, {"won", "participated_in"}},
        {Shape::many,
         {"member_of", "affiliated_with", "works_on", "uses", "knows", "parent_of", "studied_at",
          "located_in", "part_of", "owns", "about", "related_to"}}};
    for (const auto& [shape, names] : groups) {
        for (const std::string& name : names) {
            EXPECT_EQ(vocabulary.find(name).predicate.name, name);
            EXPECT_EQ(vocabulary.find(name).predicate.shape, shape) << name;
        }
    }
    EXPECT_TRUE(vocabulary.find("married_to").predicate.is_mutual);
    EXPECT_TRUE(vocabulary.find("age").predicate.is_of_observations);
}

TEST(Predicates, FindsSynonymsAndInversesHoweverTheyAreSpelled) {
    const Predicates vocabulary = with("");
    for (const char* name : {"Works At", "other:employed_by", " employed-by "}) {
        EXPECT_EQ(vocabulary.find(name).predicate.name, "works_for");
        EXPECT_FALSE(vocabulary.find(name).is_inverse);
    }
    EXPECT_EQ(vocabulary.find("child of").predicate.name, "parent_of");
    EXPECT_TRUE(vocabulary.find("child of").is_inverse);
}

TEST(Predicates, KeepsAnUnknownNameUntilItIsPromoted) {
    const Predicate unknown = with("").find("Plays with").predicate;
    EXPECT_EQ(unknown.name, "other:plays_with");
    EXPECT_EQ(unknown.wording, "plays with");

    const Predicates promoted = with("plays_with: one\nsibling_of: many\n");
    EXPECT_EQ(promoted.find("other:plays_with").predicate.name, "plays_with");
    EXPECT_EQ(promoted.find("other:plays_with").predicate.shape, Shape::one);
    EXPECT_EQ(promoted.find("other:sibling_of").predicate.name, "sibling_of");
    EXPECT_EQ(promoted.find("other:sibling_of").predicate.wording, "is a sibling of");
    EXPECT_NE(promoted.basis(), with("").basis());
}

TEST(Predicates, ARedefinitionKeepsWhatItDoesNotState) {
    const Predicates vocabulary =
        with("\xEF\xBB\xBF# Mine\r\n\r\nWorks for: Many;\r\n  synonyms toils_at\r\n");
    EXPECT_EQ(vocabulary.find("employs").predicate.shape, Shape::many);
    EXPECT_EQ(vocabulary.find("toils at").predicate.name, "works_for");
    EXPECT_EQ(vocabulary.all().size(), with("").all().size());
}

TEST(Predicates, AnErrorNamesTheLine) {
    for (const char* line : {"mentors", "mentors: several", "mentors: many; sounds like", ": many"}) {
        const auto loaded = Predicates::load(std::string("# Mine\n") + line);
        ASSERT_FALSE(loaded) << line;
        EXPECT_THAT(loaded.error().problem, HasSubstr("Line 2 of predicates.txt"));
    }
}

}  // namespace
}  // namespace recount
