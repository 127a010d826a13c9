#include "facts/rules.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "base/text.hpp"

namespace recount {
namespace {

using testing::HasSubstr;

const FactRules& built_in() {
    static const FactRules rules = require(FactRules::load(""));
    return rules;
}

/// Each assertion as "subject predicate object aspect from", without the speaker Mara and without "holds".
std::string facts_of(const std::string& text, const FactRules& rules = built_in()) {
    std::vector<std::string> lines;
    for (const Assertion& one : rules.read({.text = text}, "Mara")) {
        lines.push_back(
            one_line(fmt::format("{} {} {} {} {}", one.subject.name == "Mara" ? "" : one.subject.name,
                                 one.predicate, one.is_relation() ? one.object.name : one.value,
                                 one.aspect == Aspect::holds ? "" : name_of(one.aspect), one.window.from)));
    }
    return join(lines, "; ");
}

void expect_facts(std::initializer_list<std::pair<const char*, const char*>> cases) {
    for (const auto& [text, facts] : cases) {
        EXPECT_EQ(facts_of(text), facts) << text;
    }
}

TEST(FactRules, ReadsEveryGovernedRelation) {
    expect_facts({
        {"Mara is employed by Hooli.", "works_for Hooli"},
        {"Mara belongs to the Rotary Club.", "member_of Rotary Club"},
        {"Mara volunteers at Oxfam.", "affiliated_with Oxfam"},
        {"Mara's manager is Priya Nair.", "reports_to Priya Nair"},
        {"Mara contributes to LLVM.", "works_on LLVM"},
        {"Mara uses vim and tmux.", "uses vim; uses tmux"},
        {"Hooli was founded by Ana Ruiz and Ben Cole.", "Ana Ruiz founded Hooli; Ben Cole founded Hooli"},
        {"Jane Austen wrote Pride and Prejudice.", "Jane Austen authored Pride and Prejudice"},
        {"Salt and Smoke is a 1999 film directed by Li Wei.", "Li Wei created Salt and Smoke"},
        {"Mara is friends with Ivo.", "knows Ivo"},
        {"Jonas is Mara's husband.", "married_to Jonas"},
        {"Theo is the son of Lena Kato.", "Lena Kato parent_of Theo"},
        {"Mara is a PhD student at ETH Zurich.", "studied_at ETH Zurich"},
        {"Mara lives in a small flat in Graz.", "lives_in Graz"},
        {"Orle is a village in Sorn County, in northern Poland.",
         "Orle located_in Sorn County; Orle located_in Poland; Sorn County located_in Poland"},
        {"Initrode is a subsidiary of Hooli.", "Initrode part_of Hooli"},
        {"Mara has a dog named Max.", "owns Max"},
        {"\"The Salt Road\" is a book about Marco Polo.", "The Salt Road about Marco Polo"},
        {"Rui is Mara's cousin.", "related_to Rui"},
    });
}

TEST(FactRules, KeepsWinningTakingPartAndEnjoyingApart) {
    expect_facts({{"Mara won the Porto Open.", "won Porto Open"},
                  {"Mara played in the Porto Open.", "participated_in Porto Open"},
                  {"Mara enjoyed the Porto Open.", "other:enjoys Porto Open past"}});
}

TEST(FactRules, TheVerbsFormGivesTheAspect) {
    expect_facts({
        {"Mara has been working at Hooli since 2019.", "works_for Hooli 2019-01-01"},
        {"Mara started working at Hooli on 2023-07-03.", "works_for Hooli begins 2023-07-03"},
        {"Mara stopped working at Hooli.", "works_for Hooli ends"},
        {"Mara doesn't work at Hooli anymore.", "works_for Hooli ends"},
        {"Mara no longer works at Hooli as of 2023-06.", "works_for Hooli ends 2023-06-01"},
        {"Mara used to work at Hooli in 2015.", "works_for Hooli ends"},
        {"Mara is a former employee of Hooli.", "works_for Hooli ends"},
        {"Mara hasn't worked at Hooli since 2019.", "works_for Hooli ends 2019-01-01"},
        {"Mara worked at Hooli.", "works_for Hooli past"},
        {"Mara has never worked at Hooli.", "works_for Hooli denies"},
        {"Mara moved from Porto to Graz.", "lives_in Graz begins; lives_in Porto ends"},
        {"Mara left Hooli for Initrode.", "works_for Initrode begins; works_for Hooli ends"},
        {"Mara's ex-husband Jonas lives in Bern.", "Jonas lives_in Bern; married_to Jonas ends"},
    });
}

TEST(FactRules, GivesNothingForWhatIsNotAsserted) {
    for (const char* text :
         {"Mara is joining Hooli in 2031-05.", "Mara will work at Hooli.", "Mara might live in Graz.",
          "Mara wants to move to Graz and work at Hooli.", "Mara almost joined Hooli.",
          "Mara didn't win the Porto Open.", "Mara thinks Ana lives in Oslo.", "Ana lives in Oslo, Ben says.",
          "Apparently Ana left Hooli.", "If Ana works at Hooli, Ben lives in Oslo.",
          "Does Ana work at Hooli?", "Mara's dream job is at Hooli.",
          "Mara is at Acme Robotics on 2023-07-04.", "When Ana lives in Oslo, Ben will visit."}) {
        EXPECT_EQ(facts_of(text), "") << text;
    }
}

TEST(FactRules, TakesNoNameThatOnlyDescribesAnother) {
    for (const char* text :
         {"Mara's sister works at Hooli.", "A friend of Ana lives in Oslo.", "Mara uses the app.",
          "Mara works at the Hooli booth.", "Mara joined Ana for lunch.", "Mara works for Hooli's rival."}) {
        EXPECT_EQ(facts_of(text), "") << text;
    }
}

TEST(FactRules, GivesEachVerbItsOwnSubjectAndDate) {
    expect_facts({
        {"Ivo, who works at Hooli, moved to Oslo in 2020.",
         "Ivo works_for Hooli; Ivo lives_in Oslo begins 2020-01-01"},
        {"Mara lives in Graz and joined Hooli in 2020.", "lives_in Graz; works_for Hooli begins 2020-01-01"},
        {"Mara lives in Graz and Ana works at Hooli.", "lives_in Graz; Ana works_for Hooli"},
        {"Mara joined Hooli in 2018 and left in 2021.",
         "works_for Hooli begins 2018-01-01; works_for Hooli ends 2021-01-01"},
        {"After leaving Hooli, Mara moved to Graz in 2021.",
         "works_for Hooli ends; lives_in Graz begins 2021-01-01"},
    });
}

TEST(FactRules, ReadsWholeNames) {
    for (const std::string name : {"Studio 101", "University of Porto", "Ernst & Young", "St Mary's Hospital",
                                   "eBay", "State Farm", "Slack", "3M", "Émile van der Berg", "Škoda Auto"}) {
        EXPECT_EQ(facts_of("Mara works for " + name + "."), "works_for " + name);
    }
    EXPECT_EQ(facts_of("Mara is working on Mara's Unity strategy game."),
              "works_on Mara's Unity strategy game");
}

TEST(FactRules, NamesTheSpeakerExactlyAsGiven) {
    const std::pair<const char*, const char*> cases[] = {
        {"the owner", "The owner lives in Graz."},
        {"mara_v", "mara_v lives in Graz."},
        {"+43 660 1234567", "+43 660 1234567 lives in Graz."}};
    for (const auto& [speaker, text] : cases) {
        const std::vector<Assertion> found = built_in().read({.text = text}, speaker);
        ASSERT_EQ(found.size(), 1U) << text;
        EXPECT_EQ(found[0].subject.name, speaker);
    }
}

TEST(FactRules, NotesAliasesAndContext) {
    const auto found = built_in().read(
        {.text = "Ivo Brandt, also known as Brando, works for the World Food Programme (WFP) in Rome."}, "");
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].subject.alias, "Brando");
    EXPECT_EQ(found[0].object.alias, "WFP");
    ASSERT_EQ(found[0].context.size(), 1U);
    EXPECT_EQ(found[0].context[0].name, "Rome");
}

TEST(FactRules, ReadsValues) {
    expect_facts({
        {"Tunde Okafor is 34.", "Tunde Okafor age 34"},
        {"Hooli's revenue was $5 million in 2022.", "Hooli revenue $5 million past 2022-01-01"},
        {"Mara's email is mara+x@example.org.", "email mara+x@example.org"},
        {"Mara's phone number is +351 912 345 678.", "phone +351 912 345 678"},
        {"Mara's title is Head of Design.", "title Head of Design"},
        {"Orle has a population of 1,500.", "Orle population 1,500"},
        {"Li Wei (3 May 1920 – 1992) was a poet.",
         "Li Wei occupation poet past; Li Wei born born 1920-05-03; Li Wei died died 1992-01-01"},
        {"The Salt War (1717 – 1720) was a conflict.", ""},
    });
}

TEST(FactRules, AnEventHasTheClaimsWindowAndNoDateInItsWords) {
    const Window week{
        .from = "2023-06-19", .to = "2023-06-25", .precision = Precision::week, .kind = TimeKind::event_time};
    const auto found = built_in().read(
        {.text = "Mara just ran a marathon in the week of 2023-06-19 for charity.", .window = week}, "Mara");
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].phrase, "ran a marathon for charity");
    EXPECT_EQ(found[0].value, "ran marathon for charity");
    EXPECT_EQ(found[0].window, week);
    EXPECT_EQ(facts_of("Mara ran a marathon."), "");
    EXPECT_EQ(facts_of("Mara painted something on 2023-06-19."), "");
}

TEST(FactRules, UsersAddPatternsAndWords) {
    const FactRules rules = require(
        FactRules::load("mentors: {subject} (mentor | tutor) {object}\r\n<tool> = frobnitz\n"
                        "shoe_size \"wears size {value}\": {subject} wear size\n  {value: <number>}\n"));
    EXPECT_EQ(facts_of("Mara no longer tutors Ivo.", rules), "mentors Ivo ends");
    EXPECT_EQ(facts_of("Mara uses frobnitz.", rules), "uses frobnitz");
    EXPECT_EQ(facts_of("Mara wears size 39.", rules), "shoe_size 39");
    EXPECT_NE(rules.basis(), built_in().basis());
}

TEST(FactRules, AnErrorNamesTheLine) {
    for (const std::string& line : std::vector<std::string>{
             "mentors", "mentors: {subject} mentor", "mentors soon: {subject} mentor {object}",
             "mentors: {subject} (mentor {object}", "mentors: {subject} <nope> {object}",
             "mentors: {who} mentor {object}", "mentors: {subject} mentor {object", "<job> = <job>",
             "mentors: {subject} \xFF {object}", "mentors: " + std::string(100000, '(')}) {
        const auto loaded = FactRules::load("# Mine\n" + line);
        ASSERT_FALSE(loaded) << line;
        EXPECT_THAT(loaded.error().problem, HasSubstr("Line 2 of patterns.txt"));
    }
}

TEST(FactRules, NamesOnlyWhatTheClaimHasInAnyOrderOfWords) {
    const auto pieces = split(
        "Mara|Hooli|Porto|Ana Ruiz|works|at|is|was|a|the|of|and|,|(|)|\"|'s|wife|joined|left|in 2020|"
        "who|not|born|by|founded|no longer|former|nurse|started|working|has|.|34|The|after",
        '|');
    EXPECT_TRUE(rc::check([&] {
        for (int round = 0; round < 20; ++round) {
            std::string text = "Mara ";
            for (const auto piece : *rc::gen::resize(
                     14, rc::gen::container<std::vector<std::string_view>>(rc::gen::elementOf(pieces)))) {
                text.append(piece).append(" ");
            }
            for (const Assertion& one : built_in().read({.text = text}, "Mara")) {
                RC_ASSERT(!one.subject.name.empty() && text.contains(one.subject.name) &&
                          text.contains(one.object.name));
                RC_ASSERT(one.is_relation() == one.phrase.empty());
            }
        }
    }));
}

}  // namespace
}  // namespace recount
