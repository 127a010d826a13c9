#include "skills/rules.hpp"

#include <algorithm>
#include <random>

#include <gtest/gtest.h>

#include "base/text.hpp"

namespace recount {
namespace {

const Taxonomy& taxonomy() {
    static const Taxonomy loaded = require(Taxonomy::load(""));
    return loaded;
}

OwnText turn(std::string_view words) {
    const std::string text = "Mara: " + std::string(words);
    return {
        .text = text,
        .words = {{.span = {6, text.size()}, .time = parse_time("2024-05-20T10:00:00Z"), .is_turn = true}}};
}

OwnText prompt(std::string_view words) {
    OwnText passage = turn(words);
    passage.has_assistant = true;
    return passage;
}

OwnText activity(std::string_view words) {
    OwnText passage = turn(words);
    passage.words[0].is_activity = true;
    return passage;
}

OwnText file(std::string_view name, std::string_view text) {
    return {.text = std::string(text),
            .words = {{.span = {0, text.size()}}},
            .file_name = std::string(name),
            .file_type = file_extension(name)};
}

OwnText note(std::string_view text) {
    return file("note.md", text);
}

/// "Go implemented, Rust used?", where "?" marks weak evidence. A mention is always weak.
std::string shown(const OwnText& passage, const Taxonomy& known = taxonomy()) {
    std::vector<std::string> items;
    for (const SkillRecord& record : read_skills(passage, known)) {
        const bool is_weak = record.confidence < firm_confidence && record.type != EvidenceType::mentioned;
        for (const std::string& name : record.candidates) {
            items.push_back(name + " " + std::string(name_of(record.type)) + (is_weak ? "?" : ""));
        }
    }
    return join(items, ", ");
}

void expect(OwnText (*source)(std::string_view),
            std::initializer_list<std::pair<std::string_view, std::string_view>> cases) {
    for (const auto& [text, expected] : cases) {
        EXPECT_EQ(shown(source(text)), expected) << text;
    }
}

TEST(SkillRules, TheGoverningVerbGivesTheType) {
    expect(turn,
           {
               {"I built shop number 2 with PHP.", "PHP implemented"},
               {"Today I fixed a leak in our C++20 codebase.", "C++ debugged"},
               {"Spent the weekend debugging CMake.", "CMake debugged"},
               {"I designed the tables in Postgres.", "PostgreSQL designed"},
               {"I reviewed Ivo's Rust code.", "Rust reviewed"},
               {"I taught Git to the interns.", "Git taught"},
               {"I gave a talk about Terraform.", "Terraform presented"},
               {"I use k8s, postgres and JS every day.", "Kubernetes used, PostgreSQL used, JavaScript used"},
               {"I wrote it using Node.js and .NET.", "Node.js implemented, .NET implemented"},
               {"In Go, I wrote a proxy.", "Go implemented"},
               {"I used Postgres instead of MySQL.", "PostgreSQL used, MySQL mentioned"},
               {"I watched part 4 of a Kubernetes tutorial.", "Kubernetes studied"},
               {"I took a pottery class.", "Pottery studied"},
               {"I learned to weld.", "Welding studied"},
               {"Ivo taught me Haskell.", "Haskell studied"},
               {"I taught myself guitar.", "Guitar studied"},
           });
}

TEST(SkillRules, TheSameDeedCountsInOtherWordings) {
    expect(turn, {
                     {"I refactored the TypeScript client.", "TypeScript implemented"},
                     {"I managed the Kotlin team.", "People management used, Kotlin mentioned"},
                     {"Finally got the Terraform module working.", "Terraform used"},
                     {"I spun up a PostgreSQL replica.", "PostgreSQL used"},
                     {"I ran a Python workshop.", "Python taught"},
                     {"I gave a Kubernetes talk at the meetup.", "Kubernetes presented"},
                     {"I watched a video on building it in Haskell.", "Haskell studied"},
                     {"I finished a Kubernetes video.", "Kubernetes studied"},
                     {"I had Ivo write it in Haskell.", "Haskell mentioned"},
                     {"I got Ivo to write it in Haskell.", "Haskell mentioned"},
                     {"I pretended I built it in Prolog.", "Prolog mentioned"},
                 });
}

TEST(SkillRules, WorkOrALessonTellsAToolFromItsNamesake) {
    expect(turn, {
                     {"I wrote the importer in Ruby.", "Ruby implemented"},
                     {"I designed the scheduler in Go.", "Go designed"},
                     {"I fixed our Rust exporter.", "Rust debugged"},
                     {"I am an expert in Julia.", "Julia self_claimed"},
                     {"I read a book on Rust.", "Rust studied"},
                     {"I built a snowman with Ruby.", ""},
                     {"I made friends in Java.", ""},
                     {"I wrote to Julia.", ""},
                     {"I worry about Julia.", ""},
                 });
}

TEST(SkillRules, APracticeIsShownByItsOwnVerbsAndObjects) {
    expect(turn, {
                     {"I threw six bowls.", "Pottery implemented"},
                     {"I threw a party.", ""},
                     {"I welded the frame.", "Welding implemented"},
                     {"Played the cello at the wedding.", "Cello used"},
                     {"I translated it from Spanish.", "Spanish used"},
                     {"I ran a half marathon on Sunday.", "Running used"},
                     {"I painted the fence.", "House painting used"},
                     {"I painted a sunset last week.", "Painting implemented"},
                     {"I bought a yoga mat.", "Yoga mentioned"},
                     {"I fixed the piano.", "Piano mentioned"},
                     {"I watched the football.", "Football mentioned"},
                     {"I love hiking.", "Hiking used?"},
                 });
}

TEST(SkillRules, AnAmbiguousWordNeedsCaseAndContext) {
    expect(turn, {
                     {"I rewrote the importer in Go.", "Go implemented"},
                     {"I ran the regression in R.", "R used"},
                     {"I wrote the driver in C.", "C implemented"},
                     {"I built the forecast in Excel.", "Excel implemented"},
                     {"I speak Polish.", "Polish used"},
                     {"i rewrote it in rust", "Rust implemented"},
                     {"I tried Haskell, Go and Rust.", "Haskell used, Go used, Rust used"},
                 });
    for (const std::string_view text :
         {"Let's go and write the code.", "Go fix the bug in the code.", "I work in R&D and wrote the code.",
          "I took vitamin C and wrote code.", "I used a brush on the rust.",
          "I played Taylor Swift to test the app.", "I saw a python at the zoo.", "I taught Ruby to read.",
          "I excel at building things.", "I react to a bug.", "The chef wrote a cookbook.",
          "I ate French fries while I studied.", "Polish the text that I wrote.",
          "I am running the script now.", "I learned that a German car is dear.", "I visited Java.",
          "See https://example.org/docker and src/docker/main.py."}) {
        EXPECT_EQ(shown(turn(text)), "") << text;
    }
}

TEST(SkillRules, SomebodyElsesWorkIsAMentionAtMost) {
    expect(turn, {
                     {"Ivo built it in Haskell.", "Haskell mentioned"},
                     {"My team's lead wrote the service in Kotlin.", "Kotlin mentioned"},
                     {"I built the API in Django and Ivo wrote the client in Haskell.",
                      "Django implemented, Haskell mentioned"},
                     {"I asked Ivo to write it in Haskell.", "Haskell mentioned"},
                     {"I think Ivo wrote it in Haskell.", "Haskell mentioned"},
                     {"She said \"I built it in Haskell\".", "Haskell mentioned"},
                     {"She said: \"Hello. I built it in PHP.\" I wrote mine in Perl.",
                      "PHP mentioned, Perl implemented"},
                     {"Written in Haskell.", "Haskell mentioned"},
                     {"Ivo welded the frame.", ""},
                     {"Your painting is lovely.", ""},
                     {"I called a plumber.", ""},
                 });
}

TEST(SkillRules, WhatWasNotDoneIsNoDeed) {
    expect(turn, {
                     {"I have never used Rust.", ""},
                     {"I have no experience with Docker.", ""},
                     {"I don't know Haskell, but I wrote the glue in Python.", "Python implemented"},
                     {"I didn't sleep and built it in Kotlin.", "Kotlin implemented"},
                     {"If I used Rust it would be faster.", "Rust mentioned"},
                     {"I want to learn Rust.", "Rust planned"},
                     {"I'd love to try pottery.", "Pottery planned"},
                     {"I can't wait to go hiking.", "Hiking planned"},
                     {"I'm hiking next week.", "Hiking planned"},
                 });
    expect(note,
           {{"## To do\n\n- Port it to Kotlin", "Kotlin planned"}, {"- [ ] Set up nginx", "nginx planned"}});
}

TEST(SkillRules, AskingAnAssistantIsNeverHandsOn) {
    expect(prompt, {
                       {"Write me a Rust cache.", "Rust researched?"},
                       {"How do I configure nginx?", "nginx researched?"},
                       {"Can you fix my Django app?", "Django used?"},
                       {"I need you to implement the parser in C++.", "C++ researched?"},
                       {"I wrote this in Haskell, why does it crash?", "Haskell implemented"},
                   });
}

TEST(SkillRules, SelfDescriptionIsOnlyAClaim) {
    expect(turn, {
                     {"I am an expert in Kubernetes.", "Kubernetes self_claimed"},
                     {"I have ten years of experience with Scala.", "Scala self_claimed"},
                     {"I'm a carpenter.", "Carpentry self_claimed"},
                     {"I'm a senior Python developer.", "Python self_claimed"},
                 });
    expect(note, {
                     {"Languages: Go, French", "Go self_claimed, French self_claimed"},
                     {"## Skills\n\n- Docker\n- R\n\n## Work\n\n- Built a shop in PHP",
                      "Docker self_claimed, R self_claimed, PHP implemented"},
                 });
}

TEST(SkillRules, ActivityAndPastedTextAreWeak) {
    expect(activity, {
                         {"Watched I built a shop in PHP", "PHP studied?"},
                         {"Searched for sourdough", "Bread baking researched?"},
                         {"Watched Football highlights", "Football mentioned"},
                     });
    expect(prompt, {
                       {"> I built it in PHP.", "PHP mentioned"},
                       {"2024-05-01 10:00:03 Started nginx", "nginx mentioned"},
                       {"Summarise this article:\n\nI built it in PHP.", "PHP mentioned"},
                       {"```python\nimport numpy as np\n```", "Python used?, NumPy used?"},
                   });
    EXPECT_EQ(shown(file("posts.csv", "I built it in PHP.")), "PHP mentioned");
}

TEST(SkillRules, CodeShowsItsLanguageAndImportsButNotItsComments) {
    const OwnText script = file(
        "fit.py", "```python\n# I welded this in Rust.\nfrom sklearn.svm import SVC\n\ndef fit(rows):\n");
    EXPECT_EQ(shown(script), "Python implemented, scikit-learn used");
    EXPECT_EQ(read_skills(script, taxonomy())[0].span.of(script.text), "def fit(rows):");
    EXPECT_EQ(shown(file("db.cpp", "#include <sqlite3.h>\n#include <boost/asio.hpp>")),
              "C++ implemented, SQLite used, Boost used");
    EXPECT_EQ(shown(file("App.tsx", "import { useState } from 'react';")),
              "TypeScript implemented, React used");
    EXPECT_EQ(shown(file("main.go", "\t\"github.com/lib/pq\"\n)\nfunc main() {")),
              "Go implemented, PostgreSQL used");
    EXPECT_EQ(shown(file("db.h", "int open_db(void);")), "C used?");
    EXPECT_EQ(shown(file("compose.yaml", "services:\n  web: nginx")), "Docker used?");
    EXPECT_EQ(shown(file("notes.yaml", "done: I built it in PHP")), "");
    EXPECT_EQ(shown(file("api.go", "// Code generated. DO NOT EDIT.\nfunc main() {")), "");
}

TEST(SkillRules, ADeedLongPastHasItsOwnTime) {
    const auto day_of = [](std::string_view text) {
        return to_iso_date(*read_skills(turn(text), taxonomy()).at(0).time);
    };
    EXPECT_EQ(day_of("I built shops with PHP in 2014."), "2014-12-31");
    EXPECT_EQ(day_of("I have built shops with PHP since 2014."), "2024-05-20");
    EXPECT_EQ(day_of("I built a shop with PHP yesterday."), "2024-05-20");
}

TEST(SkillRules, AUsersSkillIsReadLikeAnyOther) {
    const Taxonomy extended = require(
        Taxonomy::load("[Rope work]\nSplicing | makes: splice > rope\nWhipping?: whipping? | near: twine"));
    EXPECT_EQ(shown(turn("I spliced two ropes. I practised whipping with twine."), extended),
              "Splicing implemented, Whipping used");
    EXPECT_EQ(shown(turn("I spliced a gene. I practised whipping cream."), extended), "");
}

TEST(SkillRules, AnyTextGivesRecordsInsideTheOwnersWords) {
    const auto pieces = split(
        "I|built|Go|C++|in|not|\n|\n\n|```|```py\n|- |# |[ "
        "]|\"|.|?|,|:|/|é|’|\xff|threw|bowls|Skills|to|import numpy|@|www.x/",
        '|');
    std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): a test must repeat.
    std::size_t records = 0;
    for (int round = 0; round < 3000; ++round) {
        std::string words;
        for (std::size_t count = random() % 25; count > 0; --count) {
            words += std::string(pieces[random() % pieces.size()]) + (random() % 3 == 0 ? "" : " ");
        }
        OwnText passage = turn(words);
        passage.text += "Haskell";
        for (const SkillRecord& record : read_skills(passage, taxonomy())) {
            ++records;
            ASSERT_TRUE(record.span.start >= 6 && record.span.start < record.span.end &&
                        record.span.end <= passage.words[0].span.end)
                << words;
            ASSERT_FALSE(std::ranges::contains(record.candidates, "Haskell")) << words;
        }
    }
    EXPECT_GT(records, 500U);
}

}  // namespace
}  // namespace recount
