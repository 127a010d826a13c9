// Reading times, text and JSON.

#include <random>
#include <string>

#include <gtest/gtest.h>

#include "base/decode.hpp"
#include "base/json_stream.hpp"
#include "base/text.hpp"
#include "base/time.hpp"

namespace recount {
namespace {

/// Hands on its bytes a few at a time.
class Trickle final : public Stream {
public:
    Trickle(std::string_view bytes, std::size_t piece_size) : bytes_(bytes), piece_size_(piece_size) {}

private:
    std::string_view fetch() override {
        const std::string_view piece = bytes_.substr(0, piece_size_);
        bytes_.remove_prefix(piece.size());
        return piece;
    }

    std::string_view bytes_;
    std::size_t piece_size_;
};

std::string read_time(std::string_view text, const Zone& zone = {}) {
    return parse_time(text, zone).transform(to_rfc3339).value_or("nothing");
}

TEST(Times, AreReadInAnySpellingThatMeansOneThing) {
    for (const std::string_view day : split("2024-03-25|2024/3/25|20240325|25.3.2024|25/03/2024|3/25/2024|"
                                            "March 25th, 2024|Monday, 25 MAR 2024|25-Mar-24",
                                            '|')) {
        EXPECT_EQ(read_time(day), "2024-03-25T00:00:00Z") << day;
    }
    for (const std::string_view time : split("2024-03-05T21:12:00+01:00|2024-03-05 21:12 "
                                             "+0100|20240305T211200+01|March 5, 2024 at 9:12\u202FPM CET|"
                                             "Tue, 5 Mar 2024 21:12:00 +0100 (CET)|Tue Mar 05 21:12:00 +0100 "
                                             "2024|5 March 2024, 9:12 p.m. +01:00",
                                             '|')) {
        EXPECT_EQ(read_time(time), "2024-03-05T21:12:00+01:00") << time;
    }
}

TEST(Times, ThatAreAmbiguousOrImpossibleGiveNothing) {
    for (const std::string_view text : split("03/05/2024|1/2/24|2023-02-29|2024-13-01|2024-03-05 "
                                             "25:00|2024-03-05T10:00+99:00|March 2024|soon|",
                                             '|')) {
        EXPECT_EQ(read_time(text), "nothing") << text;
    }
}

TEST(Times, WithoutAnOffsetAreInTheZone) {
    const Zone berlin = require(Zone::named("Europe/Berlin"));
    EXPECT_EQ(read_time("2024-01-05 12:00", berlin), "2024-01-05T12:00:00+01:00");
    EXPECT_EQ(read_time("2024-07-05 12:00", berlin), "2024-07-05T12:00:00+02:00");
    EXPECT_EQ(read_time("2024-07-05 12:00Z", berlin), "2024-07-05T12:00:00Z");
}

TEST(Times, ComeBackAsTheyWereWritten) {
    constexpr std::int64_t century_ms = std::int64_t{36'525} * 86'400'000;
    for (unsigned seed = 0; seed < 1000; ++seed) {
        std::mt19937_64 random(seed);
        const Time time{.unix_ms = static_cast<std::int64_t>(random() % (4 * century_ms)) - (2 * century_ms),
                        .offset_minutes = (static_cast<std::int32_t>(random() % 105) - 48) * 15};
        EXPECT_EQ(parse_time(to_rfc3339(time)), time) << to_rfc3339(time);
    }
}

TEST(Decoding, FollowsTheMarkOrTheCharsetAndMendsLineEnds) {
    using std::string_view_literals::operator""sv;
    EXPECT_EQ(decode_text("caf\xE9 \x80", "windows-1252"), "café €");
    EXPECT_EQ(decode_text("\xFF\xFE\xE9\0\r\0\n\0"sv, "windows-1252"), "é\n");
    EXPECT_EQ(decode_text("\xEF\xBB\xBFone\rtwo\r\n\0x\xFF"sv), "one\ntwo\nx\uFFFD");
}

TEST(Decoding, GivesTheSameValidTextInPiecesOfAnySize) {
    const auto pieces = split("a,\r,\n,\r\n,é,窯,🔥,\xF0\x9F,\x80,\xFF,\xD8", ',');
    for (unsigned seed = 0; seed < 100; ++seed) {
        std::mt19937 random(seed);
        std::string bytes = "text";
        for (std::size_t left = random() % 80; left > 0; --left) {
            bytes += pieces[random() % pieces.size()];
        }
        for (const char* charset : {"UTF-8", "UTF-16LE", "Shift_JIS", "windows-1252"}) {
            const std::string whole = decode_text(bytes, charset);
            Trickle trickle(bytes, 1 + (seed % 7));
            EXPECT_EQ(TextStream(trickle, charset).read_all(10'000), whole) << seed << charset;
            EXPECT_EQ(decode_text(whole), whole) << seed << charset;
        }
    }
}

constexpr std::string_view sample_json =
    R"( {"k\u0065y" : [ "a\\\"]\\", -1.5e3,{"x": ["}", {}]} , null], "end":true})";

/// Each key of an object, and each of its values or their items, on a line.
std::string walk(Stream& text, std::size_t max_value_bytes) {
    JsonStream json(text, max_value_bytes);
    std::string seen;
    EXPECT_TRUE(json.enter('{'));
    while (const auto key = json.next_key()) {
        seen += *key + "\n";
        if (!json.enter('[')) {
            json.skip();
            continue;
        }
        while (json.next_item()) {
            seen += json.value().value_or("too large") + "\n";
        }
    }
    return seen;
}

TEST(JsonStream, GivesTheSameValuesInPiecesOfAnySize) {
    for (std::size_t size = 1; size <= sample_json.size(); ++size) {
        Trickle trickle(sample_json, size);
        EXPECT_EQ(walk(trickle, 100), "key\n\"a\\\\\\\"]\\\\\"\n-1.5e3\n{\"x\": [\"}\", {}]}\nnull\nend\n")
            << size;
    }
}

TEST(JsonStream, GoesOnPastAValueThatIsTooLarge) {
    Trickle trickle(sample_json, 3);
    EXPECT_TRUE(walk(trickle, 12).ends_with("-1.5e3\ntoo large\nnull\nend\n"));
}

TEST(JsonStream, FailsWhereverTheTextIsCutOff) {
    for (std::size_t size = 2; size < sample_json.size(); ++size) {
        Trickle trickle(sample_json.substr(0, size), 5);
        const Result<std::string> walked = attempt([&] { return walk(trickle, 100); });
        EXPECT_EQ(walked ? "" : walked.error().problem, "The JSON is cut off.") << size;
    }
}

}  // namespace
}  // namespace recount
