#include "claims/rules.hpp"

#include <algorithm>
#include <random>

#include <gtest/gtest.h>

#include "base/text.hpp"

namespace recount {
namespace {

enum class Source : std::uint8_t { chat, note, article };

Excerpt excerpt_of(std::string_view text, Source source) {
    return {.text = std::string(text),
            .utterances = {{.span = {.start = 0, .end = text.size()},
                            .speaker = source == Source::article ? "" : "Mara",
                            .time = parse_time("2022-01-23T12:00:00Z"),
                            .is_turn = source == Source::chat}}};
}

struct RuleCase {
    std::string_view text;
    std::string_view expected;
    Source source = Source::chat;
};

void expect_claims(std::initializer_list<RuleCase> cases) {
    for (const RuleCase& each : cases) {
        std::vector<std::string> texts;
        for (const Proposal& proposal : extract_by_rules(excerpt_of(each.text, each.source)).claims) {
            texts.push_back(proposal.claim.text);
        }
        EXPECT_EQ(join(texts, " "), each.expected) << each.text;
    }
}

TEST(Rules, NameTheSpeakerWithTheVerbAgreeing) {
    expect_claims({
        {"I live in Porto and work at Acme.", "Mara lives in Porto and works at Acme."},
        {"I'm a nurse.", "Mara is a nurse."},
        {"I’ve got two cats", "Mara has got two cats."},
        {"i don't eat meat", "Mara doesn't eat meat."},
        {"I usually study Greek.", "Mara usually studies Greek."},
        {"I no longer work at Acme.", "Mara no longer works at Acme."},
        {"Tom's my brother.", "Tom is Mara's brother."},
        {"I found a trail near Porto.", "Mara found a trail near Porto."},
        {"I use the app.", "Mara uses the app."},
        {"My sister Ana lives in Oslo.", "Mara's sister Ana lives in Oslo."},
        {"My wife and I own a bakery.", "Mara's wife and Mara own a bakery."},
        {"I taught myself Rust.", "Mara taught themself Rust."},
        {"We adopted a beagle.", "Mara and others adopted a beagle."},
        {"Just got back from Rome", "Mara just got back from Rome."},
        {"I think Ana moved to Oslo.", "Mara thinks Ana moved to Oslo."},
        {"Apparently Ana left Acme.", "Apparently Ana left Acme."},
    });
}

TEST(Rules, KeepEverydayStatementsOfWorkHomeAndFamily) {
    expect_claims({
        {"Ana and Ben live in Oslo.", "Ana and Ben live in Oslo."},
        {"Jonas and I are married.", "Jonas and Mara are married."},
        {"Jonas is my ex-husband.", "Jonas is Mara's ex-husband."},
        {"Ivo's moved to Oslo.", "Ivo has moved to Oslo."},
        {"Dr. Amara Singh teaches at Leiden.", "Dr. Amara Singh teaches at Leiden."},
        {"Émile van der Berg lives in Delft.", "Émile van der Berg lives in Delft."},
        {"I co-founded Hooli.", "Mara co-founded Hooli."},
        {"I know Ivo Brandt.", "Mara knows Ivo Brandt."},
        {"These days I work for Hooli.", "Mara works for Hooli."},
        {"I'm happy to announce that I've joined Hooli.", "Mara has joined Hooli."},
        {"Ana works at Hooli, I think.", "Ana works at Hooli, Mara thinks."},
    });
}

TEST(Rules, WriteTheDateIn) {
    expect_claims({
        {"Went hiking yesterday", "Mara went hiking on 2022-01-22."},
        {"Last Friday I printed the screenplay.", "Mara printed the screenplay on 2022-01-21."},
        {"I joined Acme Robotics on 1 March 2020.", "Mara joined Acme Robotics on 2020-03-01."},
        {"I'm gonna visit Rome in March.", "Mara is going to visit Rome in 2022-03."},
        {"I made this apple pie yesterday!", "Mara made an apple pie on 2022-01-22."},
        {"Today is my birthday!", "2022-01-23 is Mara's birthday."},
        {"Last week was wild - I joined Acme.", "Mara joined Acme in the week of 2022-01-10."},
        {"Here's a photo from last Friday.", "Mara shared a photo from 2022-01-21."},
        {"I booked a table for Friday.", "Mara booked a table for 2022-01-28."},
        {"I've worked at Acme for three years.", "Mara has worked at Acme since 2019."},
        {"I moved to Porto a few weeks ago.", "Mara moved to Porto a few weeks ago."},
        {"I ran yesterday and I will swim tomorrow.",
         "Mara ran on 2022-01-22. Mara will swim on 2022-01-24."},
        {"Ana Ruiz left in 1990. Ana Ruiz saw Rome in May.",
         "Ana Ruiz left in 1990. Ana Ruiz saw Rome in May.", Source::article},
    });
}

TEST(Rules, StripWhatAssertsNothing) {
    expect_claims({
        {"Hi! I printed the screenplay last Friday. Did you move to Lisbon?",
         "Mara printed the screenplay on 2022-01-21."},
        {"Wow, btw I bought a kayak 🎉", "Mara bought a kayak."},
        {"Hey Ana, I joined Acme, how are you?", "Mara joined Acme."},
        {"Wow, Ana, I joined Acme!", "Mara joined Acme."},
        {"I joined Acme - it was so cool!", "Mara joined Acme."},
        {"- I use **[Vim](https://example.org/vim)** daily.", "Mara uses Vim daily.", Source::note},
    });
}

TEST(Rules, GiveEachDropItsReason) {
    const RuleCase cases[] = {
        {"Hey Ana!", "pleasantry"},
        {"Sent from my iPhone", "pleasantry"},
        {"Hope all is well in Porto.", "pleasantry"},
        {"Did Ana move to Lisbon?", "question"},
        {"You should visit Rome.", "advice or command"},
        {"Install Python 3 first.", "advice or command", Source::note},
        {"If Acme calls, I will move to Oslo.", "hypothetical"},
        {"I'd love a house in Rome.", "hypothetical"},
        {"I'm so happy!", "bare feeling"},
        {"I'll keep painting.", "undated plan"},
        {"Your dog bit Ana.", "about the listener"},
        {"She works at Acme.", "unknown subject"},
        {"I gave it to Ana.", "unknown reference"},
        {"Seven months later, Ana Ruiz left Acme.", "unknown reference", Source::article},
        {"12 is a warning.", "unknown subject", Source::note},
        {"Ana said \"I work at Acme\".", "quotation"},
        {"> I work at Acme.", "quotation"},
        {"Ich wohne seit 2019 in Berlin und arbeite dort.", "not English"},
        {"# Ana joined Acme", "heading", Source::note},
        {"```\nI live in Porto.\n```", "code", Source::note},
        {"| a | b |\n|---|---|\n| Ana is 5 | 2 |", "table", Source::note},
        {"Two bags of clay", "fragment", Source::note},
        {"I live in Porto.", "unknown subject", Source::article},
        {"We can use MockPool to catch requests.", "unknown subject", Source::note},
        {"The Android version sold 900 copies.", "unknown subject", Source::article},
        {"Full Unicode folding is supported.", "unknown subject", Source::note},
        {"A parser for Python that aims to be fast.", "unknown subject", Source::note},
        {"The file NOTES lists the ports.", "unknown subject", Source::note},
        {"I want my kids to learn that too.", "unknown reference"},
        {"`tarData` is a buffer.", "unknown subject", Source::note},
        {"Ana Ruiz served under Ivo W.", "fragment", Source::article},
        {"At the time, Ana Ruiz lived in Rome.", "unknown reference", Source::article},
    };
    for (const RuleCase& each : cases) {
        const Extraction extraction = extract_by_rules(excerpt_of(each.text, each.source));
        EXPECT_TRUE(extraction.claims.empty()) << each.text;
        EXPECT_EQ(extraction.drops.empty() ? "" : extraction.drops[0].reason, each.expected) << each.text;
    }
}

TEST(Rules, ResolveAPronounOnlyWhereOneThingFits) {
    expect_claims({
        {"My sister Ana lives in Oslo. She works at Acme.",
         "Mara's sister Ana lives in Oslo. Mara's sister Ana works at Acme."},
        {"Ana Ruiz met Lena Kato. She works at Acme.", "Ana Ruiz met Lena Kato.", Source::article},
        {"Ana Ruiz works at Acme.\n\nShe lives in Oslo.", "Ana Ruiz works at Acme.", Source::article},
        {"Ana Ruiz is a painter. Ruiz lives in Oslo.", "Ana Ruiz is a painter. Ana Ruiz lives in Oslo.",
         Source::article},
        {"Blue Hours is an album. The album sold 900 copies.",
         "Blue Hours is an album. Blue Hours sold 900 copies.", Source::article},
        {"Elm End is a village in Kent. It has 300 houses.",
         "Elm End is a village in Kent. Elm End has 300 houses.", Source::article},
    });
}

TEST(Rules, TakeNoEmployerPlaceOrMonthForAPerson) {
    expect_claims({
        {"Ana Ruiz joined Hooli in March 2020. She lives in Oslo.",
         "Ana Ruiz joined Hooli in 2020-03. Ana Ruiz lives in Oslo.", Source::note},
        {"Ana Ruiz left Acme Robotics. She moved to Oslo. She works at Hooli.",
         "Ana Ruiz left Acme Robotics. Ana Ruiz moved to Oslo. Ana Ruiz works at Hooli.", Source::note},
        {"Ana Ruiz left Tom. He lives in Oslo.", "Ana Ruiz left Tom.", Source::note},
        {"Ana Ruiz joined Lena Kato. She lives in Oslo.", "Ana Ruiz joined Lena Kato.", Source::note},
    });
}

TEST(Rules, KeepWhatFactsAreMadeOf) {
    expect_claims({
        {"Acme was founded in 1999.", "Acme was founded in 1999.", Source::note},
        {"Globex is based in Porto.", "Globex is based in Porto.", Source::note},
        {"I joined Acme yesterday.", "Mara joined Acme on 2022-01-22."},
        {"My wife Anna works at Globex.", "Mara's wife Anna works at Globex."},
        {"We moved to Porto.", "Mara and others moved to Porto.", Source::note},
        {"Ana Ruiz sold a coal mine.", "Ana Ruiz sold a coal mine.", Source::note},
        {"Ana Ruiz acted in the BBC's My Street.", "Ana Ruiz acted in the BBC's My Street.", Source::note},
        {"Song of Rain is a film.", "Song of Rain is a film.", Source::article},
        {"Hope Cove is a village in Devon.", "Hope Cove is a village in Devon.", Source::article},
        {"\"Your Blue Door\" is a song by Ana Ruiz.", "\"Your Blue Door\" is a song by Ana Ruiz.",
         Source::article},
        {"Anatoly Brandt (; born 1955) is a chemist.", "Anatoly Brandt (born 1955) is a chemist.",
         Source::article},
        {"Elm End (Welsh: Pen Llwyf) is a village.", "Elm End (Welsh: Pen Llwyf) is a village.",
         Source::article},
    });
}

TEST(Rules, FollowTheSubjectOfALife) {
    expect_claims({
        {"Ana Ruiz is a painter. She married Ivo Brandt. She studied at Yale.",
         "Ana Ruiz is a painter. Ana Ruiz married Ivo Brandt. Ana Ruiz studied at Yale.", Source::article},
        {"Ana Ruiz is a painter. She met Lena Kato. She is a nurse.",
         "Ana Ruiz is a painter. Ana Ruiz met Lena Kato.", Source::article},
        {"Ana Ruiz is a painter. Her mother left Peru. She studied at Yale.",
         "Ana Ruiz is a painter. Ana Ruiz's mother left Peru.", Source::article},
    });
    Excerpt later = excerpt_of("Ruiz left Peru. She studied at Yale.", Source::article);
    later.header = "Ana Ruiz (painter) > Youth";
    EXPECT_EQ(extract_by_rules(later).claims.at(1).claim.text, "Ana Ruiz studied at Yale.");
}

TEST(Rules, SayNoMoreOfAnUnknownThingThanIsKnown) {
    expect_claims({
        {"I pitched it to Acme yesterday.", "Mara pitched something to Acme on 2022-01-22."},
        {"I started teaching here last year.", "Mara started teaching somewhere in 2021."},
        {"I wrote a play and printed it yesterday.", "Mara wrote a play and printed it on 2022-01-22."},
    });
}

TEST(Rules, GiveNoWindowThatIsOnlyPartOfTheTime) {
    for (const std::string_view text :
         {"Ana Ruiz saw Rome in May.", "Founded in 1999, Acme Labs is a bakery.",
          "Ana Ruiz drove a Cressida, a model dropped in 1992.",
          "From May 1946 up until the flood, Ana Ruiz lived in Rome.",
          "In 1976, Ana Ruiz was made a judge, and in 1981 a senator."}) {
        EXPECT_TRUE(extract_by_rules(excerpt_of(text, Source::article)).claims.at(0).claim.window.empty())
            << text;
    }
}

TEST(Rules, CiteTheSentenceThatNamesAPronoun) {
    const Excerpt excerpt = excerpt_of("Ana Ruiz is a painter. She lives in Oslo.", Source::article);
    const Proposal proposal = extract_by_rules(excerpt).claims.at(1);
    EXPECT_EQ(proposal.origin.of(excerpt.text), "She lives in Oslo.");
    EXPECT_EQ(proposal.support.at(0).span.of(excerpt.text), "Ana Ruiz is a painter.");
}

void expect_record_claims(std::initializer_list<std::pair<std::string_view, std::string_view>> cases) {
    for (const auto& [text, expected] : cases) {
        expect_claims({{text, expected, Source::article}});
    }
}

TEST(Records, StateTheColumnsThatAreKnown) {
    expect_record_claims({
        {"| Name | Employer | Shoe size | Job_Title |\n|-|-|-|-|\n| Ana Ruiz | Acme Inc. | 38 | CTO |",
         "Ana Ruiz works at Acme Inc. Ana Ruiz's title is CTO."},
        {"firstName | LAST NAME | Reports to\n---|---|---\nAna | Ruiz | Ivo Brandt",
         "Ana Ruiz reports to Ivo Brandt."},
        {"| Employee | Dept | E-mail |\n|-|-|-|\n| Ruiz, Ana | R\\|D | a\\_r@example.org |",
         "Ana Ruiz is a member of R|D. Ana Ruiz's email is a_r@example.org."},
        {"| Company | City | Founder |\n|-|-|-|\n| Acme | Porto | Ana Ruiz |",
         "Acme is located in Porto. Ana Ruiz founded Acme."},
        {"| Name | City |\n|-|-|\n| Ana Ruiz | Porto |\n| Globex Labs | Oslo |",
         "Ana Ruiz lives in Porto. Globex Labs is located in Oslo."},
        {"| Title | Author |\n|-|-|\n| Blue Hours<br>on loan | Ana Ruiz |", "Ana Ruiz wrote Blue Hours."},
    });
}

TEST(Records, SayNothingOfWhatIsBlankOrUnknown) {
    expect_record_claims({
        {"| Name | Colour |\n|-|-|\n| Ana Ruiz | Red |", ""},
        {"| Team | City |\n|-|-|\n| Sales | Porto |", ""},
        {"| Name | Company | Manager | City |\n|-|-|-|-|\n| Ana Ruiz | N/A | 1042 | Remote |\n| | Acme | Ivo "
         "| Oslo |",
         ""},
        {"| Name | Company | Price |\n|-|-|-|\n| Blue Kettle | Acme | 30 |", ""},
        {"| Name | Project |\n|-|-|\n| Mend the kiln | Apollo |", ""},
        {"Company: Acme\nName: Ana Ruiz\nCompany: Globex\nName: Ivo Brandt", ""},
    });
}

TEST(Records, KeepEachKeyWithItsOwnName) {
    expect_record_claims({
        {"**Name:** Ana Ruiz\n**City:** Porto\n**Name:** Ivo Brandt\n**City:** Oslo",
         "Ana Ruiz lives in Porto. Ivo Brandt lives in Oslo."},
        {"- name: Ana Ruiz\n- boss\n  - name: Ivo Brandt\n  - city: Oslo\n- city: Porto",
         "Ivo Brandt lives in Oslo. Ana Ruiz lives in Porto."},
        {"- Item 1\n  - name: Ana Ruiz\n- Item 2\n  - city: Oslo", ""},
        {"ORG:Globex\nEND:VCARD\nBEGIN:VCARD\nFN:Ana Ruiz\nORG;TYPE=work:Acme;Sales\nEND:VCARD",
         "Ana Ruiz works at Acme."},
        {"Name: Ana Ruiz\nCity: Porto\nIvo Brandt joined Acme.",
         "Ana Ruiz lives in Porto. Ivo Brandt joined Acme."},
    });
}

bool is_valid_utf8(std::string_view text) {
    std::string copy;
    for (std::size_t offset = 0; offset < text.size();) {
        append_code_point(copy, next_code_point(text, offset));
    }
    return copy == text;
}

Excerpt random_excerpt(std::mt19937& random) {
    static const auto parts = split(
        "I|I'm|my|we|She|It|The|Ana|Acme|is|a|city|live|went|joined|in|and|but|that|Wow|here's|last week|was|"
        "yesterday|since 2019|,|.|. |?|-|:|\"|(|)|`|*|[|](|'s|\n|\n\n|# |é|🎉",
        '|');
    Excerpt excerpt;
    for (const std::string_view speaker : {"Mara", "", "Ana"}) {
        excerpt.text += "Label: ";
        const std::size_t start = excerpt.text.size();
        for (std::size_t count = random() % 14; count > 0; --count) {
            excerpt.text += random() % 20 == 0 ? std::string(1, static_cast<char>(random()))
                                               : std::string(parts[random() % parts.size()]) + " ";
        }
        excerpt.utterances.push_back({.span = {.start = start, .end = excerpt.text.size()},
                                      .speaker = std::string(speaker),
                                      .time = parse_time("2022-01-23T12:00:00Z"),
                                      .is_turn = random() % 2 == 0});
    }
    return excerpt;
}

/// Blanks the span in `rest`, and says whether it lies inside one utterance.
bool cross_off(Span span, const Excerpt& excerpt, std::string& rest) {
    for (const Utterance& utterance : excerpt.utterances) {
        if (utterance.span.start <= span.start && span.start < span.end && span.end <= utterance.span.end) {
            rest.replace(span.start, span.size(), span.size(), ' ');
            return true;
        }
    }
    return false;
}

TEST(Rules, AccountForEveryWordOfAnyBytes) {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
    std::size_t claims = 0;
    for (int round = 0; round < 10000; ++round) {
        const Excerpt excerpt = random_excerpt(random);
        SCOPED_TRACE(excerpt.text);
        const Extraction extraction = extract_by_rules(excerpt);
        std::string rest = excerpt.text;
        for (const Proposal& proposal : extraction.claims) {
            ASSERT_TRUE(cross_off(proposal.origin, excerpt, rest));
            ASSERT_TRUE(is_valid_utf8(proposal.claim.text));
        }
        for (const Drop& drop : extraction.drops) {
            ASSERT_TRUE(cross_off(drop.span, excerpt, rest) && !drop.reason.empty());
        }
        for (const Utterance& utterance : excerpt.utterances) {
            ASSERT_TRUE(std::ranges::none_of(utterance.span.of(rest), is_ascii_letter)) << rest;
        }
        claims += extraction.claims.size();
    }
    EXPECT_GT(claims, 100U);
}

}  // namespace
}  // namespace recount
