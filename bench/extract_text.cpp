// Runs the date resolver or the built-in extractor on a JSON array, and prints one line of JSON for each
// item.
//
//   extract_text dates FILE    items are {text, time, tense}
//   extract_text rules FILE    items are {header, utterances: [{text, speaker, time, is_turn}]}
//   extract_text speed FILE    the same items; prints only the CPU time, beside that of splitting sentences

#include <ctime>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "chunk/sentences.hpp"
#include "claims/dates.hpp"
#include "claims/rules.hpp"

namespace recount {
namespace {

std::string window_fields(const Window& window) {
    return fmt::format(R"("from": "{}", "to": "{}", "precision": "{}")", window.from, window.to,
                       name_of(window.precision));
}

void print_dates(const JsonValue& item) {
    const std::string_view text = item["text"].text();
    const std::string_view word = item["tense"].text();
    const Tense tense = word == "past" ? Tense::past : (word == "future" ? Tense::future : Tense::unknown);
    std::vector<std::string> rows;
    for (const DateExpression& date : find_dates(text, parse_time(item["time"].text()), tense)) {
        rows.push_back(fmt::format(R"({{"start": {}, "end": {}, "wording": {}, {}}})", date.span.start,
                                   date.span.end, json_string(date.wording), window_fields(date.window)));
    }
    fmt::println("[{}]", join(rows, ", "));
}

Excerpt to_excerpt(const JsonValue& item) {
    Excerpt excerpt{.header = std::string(item["header"].text())};
    for (const JsonValue& utterance : item["utterances"].items()) {
        const std::size_t start = excerpt.text.size();
        excerpt.text += utterance["text"].text();
        excerpt.utterances.push_back({.span = {.start = start, .end = excerpt.text.size()},
                                      .speaker = std::string(utterance["speaker"].text()),
                                      .time = parse_time(utterance["time"].text()),
                                      .is_turn = utterance["is_turn"].is_true()});
        excerpt.text += "\n\n";
    }
    return excerpt;
}

void print_claims(const JsonValue& item) {
    const Excerpt excerpt = to_excerpt(item);
    const Extraction extraction = extract_by_rules(excerpt);
    std::vector<std::string> rows;
    rows.reserve(extraction.claims.size() + extraction.drops.size());
    for (const Proposal& proposal : extraction.claims) {
        rows.push_back(fmt::format(R"({{"claim": {}, "quote": {}, {}}})", json_string(proposal.claim.text),
                                   json_string(proposal.origin.of(excerpt.text)),
                                   window_fields(proposal.claim.window)));
    }
    for (const Drop& drop : extraction.drops) {
        rows.push_back(fmt::format(R"({{"reason": "{}", "quote": {}}})", drop.reason,
                                   json_string(drop.span.of(excerpt.text))));
    }
    fmt::println("[{}]", join(rows, ", "));
}

void print_speed(const std::vector<JsonValue>& items) {
    std::vector<Excerpt> excerpts;
    std::size_t bytes = 0;
    for (const JsonValue& item : items) {
        bytes += excerpts.emplace_back(to_excerpt(item)).text.size();
    }
    const auto seconds_of = [&](auto work) {
        const std::clock_t start = std::clock();
        for (const Excerpt& excerpt : excerpts) {
            (void)work(excerpt);
        }
        return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    };
    const auto split_only = [](const Excerpt& excerpt) {
        return find_sentences(excerpt.text, {.start = 0, .end = excerpt.text.size()});
    };
    fmt::println(R"({{"bytes": {}, "seconds": {}, "splitting_seconds": {}}})", bytes,
                 seconds_of(extract_by_rules), seconds_of(split_only));
}

void run(const std::vector<std::string>& arguments) {
    const std::string mode = arguments.size() == 3 ? arguments[1] : "";
    if (mode != "dates" && mode != "rules" && mode != "speed") {
        fail(ErrorCode::usage, "Usage: extract_text dates|rules|speed FILE");
    }
    JsonParser parser;
    const std::vector<JsonValue> items = require(parser.parse(read_file(arguments[2]))).items();
    if (mode == "speed") {
        print_speed(items);
        return;
    }
    for (const JsonValue& item : items) {
        (mode == "dates" ? print_dates : print_claims)(item);
    }
}

}  // namespace
}  // namespace recount

int main(int count, char** arguments) {
    const auto done = recount::attempt([&] { recount::run({arguments, std::next(arguments, count)}); });
    if (!done) {
        fmt::println(stderr, "{}", done.error().message());
    }
    return done ? 0 : 1;
}
