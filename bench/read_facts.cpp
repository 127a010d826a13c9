// Reads claims by the built-in patterns and any others, and prints one line of JSON for each.
//
//   read_facts facts FILE [PATTERNS]   FILE is a JSON array of {claim, speaker}
//   read_facts speed FILE [PATTERNS]   prints only the CPU time, beside that of finding the claims' dates

#include <ctime>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "claims/dates.hpp"
#include "facts/rules.hpp"

namespace recount {
namespace {

Claim claim_of(const JsonValue& item) {
    return {.text = std::string(item["claim"].text())};
}

void print_facts(const FactRules& rules, const JsonValue& item) {
    std::vector<std::string> rows;
    for (const Assertion& one : rules.read(claim_of(item), item["speaker"].text())) {
        rows.push_back(fmt::format(
            R"({{"subject": {}, "predicate": {}, "object": {}, "phrase": {}, "aspect": "{}", "from": "{}", "to": "{}"}})",
            json_string(one.subject.name), json_string(one.predicate), json_string(one.object.name),
            json_string(one.phrase), name_of(one.aspect), one.window.from, one.window.to));
    }
    fmt::println("[{}]", join(rows, ", "));
}

void print_speed(const FactRules& rules, const std::vector<JsonValue>& items) {
    const auto seconds_of = [&](auto work) {
        const std::clock_t start = std::clock();
        for (const JsonValue& item : items) {
            (void)work(claim_of(item), item["speaker"].text());
        }
        return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    };
    fmt::println(
        R"({{"seconds": {}, "dates_seconds": {}}})",
        seconds_of([&](const Claim& claim, std::string_view speaker) { return rules.read(claim, speaker); }),
        seconds_of(
            [](const Claim& claim, std::string_view) { return find_dates(claim.text, std::nullopt); }));
}

void run(const std::vector<std::string>& arguments) {
    if (arguments.size() < 3 || (arguments[1] != "facts" && arguments[1] != "speed")) {
        fail(ErrorCode::usage, "Usage: read_facts facts|speed FILE [PATTERNS]");
    }
    const FactRules rules = require(FactRules::load(arguments.size() > 3 ? read_file(arguments[3]) : ""));
    JsonParser parser;
    const std::vector<JsonValue> items = require(parser.parse(read_file(arguments[2]))).items();
    if (arguments[1] == "speed") {
        print_speed(rules, items);
        return;
    }
    for (const JsonValue& item : items) {
        print_facts(rules, item);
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
