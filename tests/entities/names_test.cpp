#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "entities/keys.hpp"
#include "entities/likeness.hpp"

namespace recount {
namespace {

using Pairs = std::vector<std::pair<std::string_view, std::string_view>>;

void expect_likeness(Likeness likeness, const Pairs& pairs) {
    for (const auto& [a, b] : pairs) {
        EXPECT_EQ(compare_names(read_name(a), read_name(b)), likeness) << a << " | " << b;
        EXPECT_EQ(compare_names(read_name(b), read_name(a)), likeness) << b << " | " << a;
    }
}

TEST(Names, SpellingsOfOneNameShareALemma) {
    expect_likeness(Likeness::same, {{"Zoë Müller", "ZOE MULLER"},
                                     {"Voss, Mara", "Dr. Mara Voss"},
                                     {"The Acme Works, Inc.", "acme works"},
                                     {"Nordlicht G.m.b.H.", "OOO Nordlicht"},
                                     {"Pike & Reed", "Pike and Reed"},
                                     {"Sean O’Neill", "Sean ONeill"},
                                     {"Open-Kiln", "OpenKiln"},
                                     {"U.S.", "the US"},
                                     {"Иван Петров", "иван петров"}});
}

TEST(Names, NumbersSignsAndQualifiersKeepNamesApart) {
    expect_likeness(Likeness::different, {{"Studio 101", "Studio 102"},
                                          {"Apollo", "Apollo 11"},
                                          {"Python 3.11", "Python 31.1"},
                                          {"Henry V", "Henry VI"},
                                          {"Ivo Brandt", "Ivo Brandt Jr."},
                                          {"C", "C++"},
                                          {"C++", "C#"},
                                          {"Mr Voss", "Mrs Voss"},
                                          {"York", "New York"},
                                          {"Porto", "University of Porto"},
                                          {"Iran", "Iraq"},
                                          {"Iran", "Tigran"},
                                          {"Austria", "Australia"},
                                          {"Robotics", "Acme Robotics"},
                                          {"Mara Voss", "Jon Voss"},
                                          {"ann@example.org", "anna@example.org"}});
}

TEST(Names, ShortFormsAndSlipsAreToldFromMerelySimilarNames) {
    expect_likeness(Likeness::abridged, {{"Acme", "Acme Robotics"}, {"ESA", "European Space Agency"}});
    expect_likeness(Likeness::start, {{"Mara", "Mara Voss"}});
    expect_likeness(Likeness::part,
                    {{"Voss", "Mara Voss"}, {"M. Voss", "Mara Voss"}, {"Mara Voss", "Mara J. Voss"}});
    expect_likeness(Likeness::variant, {{"Mara Vos", "Mara Voss"},
                                        {"Acme Robotcis", "Acme Robotics"},
                                        {"Bob Lang", "Robert Lang"},
                                        {"Kato Lena", "Lena Kato"}});
    expect_likeness(
        Likeness::similar,
        {{"Maria Voss", "Mara Voss"}, {"Christian Roth", "Christina Roth"}, {"Иван Петров", "Ivan Petrov"}});
}

TEST(Names, ABareNounNamesNothing) {
    for (const std::string_view bare :
         {"app", "the system", "The App", "my photos", "a new game", "it", "2024", "", "?"}) {
        EXPECT_FALSE(can_name(bare)) << bare;
    }
    for (const std::string_view name :
         {"FIFA 23", "James's strategy game", "the World Bank", "Go", "the US", "東京"}) {
        EXPECT_TRUE(can_name(name)) << name;
    }
}

TEST(Names, ThePlainestFullSpellingIsShown) {
    for (const std::string_view worse : {"the owner", "zoe@example.org", "zoë voss", "ZOË VOSS", "Voss, Zoë",
                                         "Dr Zoë Voss", "Zoë", "Zoe Voss"}) {
        EXPECT_TRUE(is_better_name("Zoë Voss", worse)) << worse;
        EXPECT_FALSE(is_better_name(worse, "Zoë Voss")) << worse;
    }
}

TEST(Names, AnyTextIsItselfIsFiledUnderItsLemmaAndIsVetoedByOtherNumbers) {
    EXPECT_TRUE(rc::check([] {
        const auto text =
            rc::gen::container<std::string>(rc::gen::elementOf(std::string("aabmrs1 .,&@'\xc3\xa9")));
        const std::string a = *rc::gen::nonEmpty(rc::gen::scale(0.2, text));
        const Name first = read_name(a);
        const Name second = read_name(*rc::gen::scale(0.2, text));
        RC_ASSERT(compare_names(first, first) == Likeness::same);
        RC_ASSERT(first.numbers == second.numbers || first.lemma == second.lemma ||
                  compare_names(first, second) == Likeness::different);
        RC_ASSERT(keys_of({.name = a}).front() == alias_key(first.lemma));
    }));
}

}  // namespace
}  // namespace recount
