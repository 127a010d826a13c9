#include "claims/dates.hpp"

#include <random>

#include <gtest/gtest.h>

#include "base/text.hpp"

namespace recount {
namespace {

// A Sunday.
const std::optional<Time> anchor = parse_time("2022-01-23T12:00:00+01:00");

struct Case {
    std::string_view text;
    std::string_view wording;
    std::string_view from;
    std::string_view to;
    Tense tense = Tense::past;
};

TEST(Dates, GiveAWindowAndAWording) {
    const Case cases[] = {
        {"yesterday", "on 2022-01-22", "2022-01-22", "2022-01-22"},
        {"the day before yesterday", "on 2022-01-21", "2022-01-21", "2022-01-21"},
        {"last night", "on the night of 2022-01-22", "2022-01-22", "2022-01-22"},
        {"last Friday", "on 2022-01-21", "2022-01-21", "2022-01-21"},
        {"on Friday", "on 2022-01-21", "2022-01-21", "2022-01-21"},
        {"on Friday", "on 2022-01-28", "2022-01-28", "2022-01-28", Tense::future},
        {"Tuesday of next week", "on 2022-01-25", "2022-01-25", "2022-01-25"},
        {"on Friday 3/6/2022", "on 2022-06-03", "2022-06-03", "2022-06-03"},
        {"on Friday 14th", "on 2022-01-14", "2022-01-14", "2022-01-14"},
        {"on the 18th", "on 2022-01-18", "2022-01-18", "2022-01-18"},
        {"last week", "in the week of 2022-01-10", "2022-01-10", "2022-01-16"},
        {"two weekends ago", "on the weekend of 2022-01-08", "2022-01-08", "2022-01-09"},
        {"next month", "in 2022-02", "2022-02-01", "2022-02-28"},
        {"in March", "in 2021-03", "2021-03-01", "2021-03-31"},
        {"in March", "in 2022-03", "2022-03-01", "2022-03-31", Tense::future},
        {"last summer", "in the summer of 2021", "2021-06-01", "2021-08-31"},
        {"Q3 2019", "between 2019-07 and 2019-09", "2019-07-01", "2019-09-30"},
        {"in the nineties", "in the 1990s", "1990-01-01", "1999-12-31"},
        {"about three years ago", "in 2019", "2019-01-01", "2019-12-31"},
        {"in ten days", "on 2022-02-02", "2022-02-02", "2022-02-02", Tense::future},
        {"three hours ago", "at 2022-01-23T09:00:00+01:00", "2022-01-23T09:00:00+01:00",
         "2022-01-23T09:00:00+01:00"},
        {"since 2019", "since 2019", "2019-01-01", ""},
        {"I have lived here for five years", "since 2017", "2017-01-01", ""},
        {"until June", "until 2022-06", "", "2022-06-30", Tense::unknown},
        {"before the end of this year", "before the end of 2022", "", "2022-12-31"},
        {"in 1940 and later moved", "in 1940", "1940-01-01", "1940-12-31"},
        {"after 2016", "after 2016", "2016-12-31", ""},
        {"from Nov to Feb 2017", "from 2016-11 to 2017-02", "2016-11-01", "2017-02-28"},
        {"between 3 and 12 September 2020", "between 2020-09-03 and 2020-09-12", "2020-09-03", "2020-09-12"},
        {"in 1997–98", "from 1997 to 1998", "1997-01-01", "1998-12-31"},
        {"in early 2020", "in early 2020", "2020-01-01", "2020-04-30"},
        {"the last week of July 2016", "in the week of 2016-07-25", "2016-07-25", "2016-07-31"},
        {"on Easter 2018", "on Easter (2018-04-01)", "2018-04-01", "2018-04-01"},
        {"last Thanksgiving", "on Thanksgiving (2021-11-25)", "2021-11-25", "2021-11-25"},
        {"March 5th, 2024", "on 2024-03-05", "2024-03-05", "2024-03-05"},
        {"25/03/2024", "on 2024-03-25", "2024-03-25", "2024-03-25"},
        {"on 29 February", "on 2020-02-29", "2020-02-29", "2020-02-29"},
        {"a photo from yesterday", "from 2022-01-22", "2022-01-22", "2022-01-22"},
        // Seen, but not resolved.
        {"03/05/2024", "", "", ""},
        {"30 February 2019", "", "", ""},
        {"recently", "", "", ""},
        {"a few weeks ago", "", "", ""},
        {"two days later", "", "", ""},
        {"last fiscal year", "", "", ""},
    };
    for (const Case& expected : cases) {
        SCOPED_TRACE(expected.text);
        const auto found = find_dates(expected.text, anchor, expected.tense);
        EXPECT_EQ(found.size(), 1U);
        const DateExpression date = found.empty() ? DateExpression{} : found[0];
        EXPECT_EQ(date.wording, expected.wording);
        EXPECT_EQ(date.window.from, expected.from);
        EXPECT_EQ(date.window.to, expected.to);
    }
}

TEST(Dates, LeaveOtherNumbersAndWordsAlone) {
    for (const std::string_view text :
         {"version 2.10.2019-rc1", "It costs $2019", "We won 3-1", "in 2000 steps", "port 2020",
          "I may march on", "these 5 may fail", "every Friday", "on Tuesday evenings", "add 1/2 cup",
          "a gift from April", "The sun sat low", "my last day", "I lived there for five years",
          "I finished in two weeks", "on the 4th floor", "logs/2024-03-05.txt"}) {
        EXPECT_TRUE(find_dates(text, anchor, Tense::past).empty()) << text;
    }
}

TEST(Dates, TellKindsAndPrecisionsApart) {
    const auto window_of = [](std::string_view text) { return find_dates(text, anchor).at(0).window; };
    EXPECT_EQ(window_of("We met in 2019").kind, TimeKind::event_time);
    EXPECT_EQ(window_of("CEO since 2019").kind, TimeKind::effective_period);
    EXPECT_EQ(window_of("Revenue rose in Q3 2019").kind, TimeKind::measurement_period);
    EXPECT_EQ(window_of("as of May 2020").kind, TimeKind::proposition_validity);
    EXPECT_EQ(window_of("last week").precision, Precision::week);
    EXPECT_EQ(window_of("last quarter").precision, Precision::quarter);
    EXPECT_EQ(window_of("an hour ago").precision, Precision::instant);
}

TEST(Dates, CountFromTheSpeakersOwnDay) {
    EXPECT_EQ(find_dates("today", parse_time("2022-01-23T23:30:00-08:00")).at(0).window.from, "2022-01-23");
    EXPECT_TRUE(find_dates("an hour ago", parse_time("2022-01-23")).at(0).window.empty());
}

TEST(Dates, NeedAnAnchorOnlyWhereTheyAreRelative) {
    const auto found = find_dates("yesterday, as on 5 May 2020", std::nullopt);
    ASSERT_EQ(found.size(), 2U);
    EXPECT_TRUE(found[0].is_relative && found[0].window.empty());
    EXPECT_EQ(found[1].window.from, "2020-05-05");
}

/// The gates refuse a claim with any other date.
bool writes_only_its_bounds(const DateExpression& date) {
    for (const std::string_view word : split(date.wording, ' ')) {
        const bool is_iso = word.size() >= 7 && is_digit(word[0]) && word[4] == '-';
        const std::string_view day = word.substr(0, word.find('\''));
        if (is_iso && !date.window.from.starts_with(day) && !date.window.to.starts_with(day)) {
            return false;
        }
    }
    return true;
}

TEST(Dates, AreOrderedAndWordedByTheirBoundsInAnyText) {
    const auto parts = split(
        "in|on|since|until|before|after|from|to|between|and|of|the|last|next|this|early|end "
        "of|first|week|weekend|"
        "month|quarter|years|days|hours|ago|Friday|May|Feb|winter|Easter|today|2019|999|31|5|3rd|-|/"
        "|'s|,|\xff|é",
        '|');
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
    int resolved = 0;
    for (int round = 0; round < 20000; ++round) {
        std::string text;
        for (std::size_t count = random() % 9; count > 0; --count) {
            text.append(parts[random() % parts.size()]).append(random() % 8 == 0 ? "" : " ");
        }
        std::size_t end = 0;
        for (const DateExpression& date : find_dates(text, anchor, static_cast<Tense>(round % 3))) {
            ASSERT_TRUE(end <= date.span.start && date.span.start < date.span.end &&
                        date.span.end <= text.size())
                << text;
            ASSERT_EQ(date.wording.empty(), date.window.empty()) << text;
            ASSERT_TRUE(date.window.to.empty() || date.window.from <= date.window.to) << text;
            ASSERT_TRUE(writes_only_its_bounds(date)) << text << ": " << date.wording;
            end = date.span.end;
            resolved += date.window.empty() ? 0 : 1;
        }
    }
    EXPECT_GT(resolved, 2000);
}

}  // namespace
}  // namespace recount
