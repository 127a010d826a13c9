// The built-in rules for dates, claims, facts and skills, which read every text that is ingested. An input is
// read once as prose and once as a turn.

#include "base/decode.hpp"
#include "claims/rules.hpp"
#include "facts/rules.hpp"
#include "harness.hpp"
#include "skills/rules.hpp"

namespace recount::fuzz {
namespace {

/// No chunk is longer.
constexpr std::size_t max_bytes = 3200;
constexpr Time spoken{.unix_ms = 1'700'000'000'000};

void expect_quote(Span span, std::string_view text) {
    expect(span.start <= span.end && span.end <= text.size(), "a quote is in bounds");
    expect_text(span.of(text), "a quote");
}

void read_claims(const std::string& text, bool is_turn) {
    static const FactRules fact_rules = require(FactRules::load(""));
    const Excerpt excerpt{
        .text = text,
        .utterances = {{.span = {.end = text.size()}, .speaker = "Ada", .time = spoken, .is_turn = is_turn}}};
    for (const Proposal& proposal : extract_by_rules(excerpt).claims) {
        expect_quote(proposal.origin, text);
        expect_text(proposal.claim.text, "a claim");
        for (const Assertion& assertion : fact_rules.read(proposal.claim, "Ada")) {
            expect_text(assertion.subject.name + " " + assertion.object.name + " " + assertion.phrase,
                        "a fact");
        }
    }
}

void read_records(const std::string& text, bool is_turn) {
    static const Taxonomy taxonomy = require(Taxonomy::load(""));
    const OwnText passage{.text = text, .words = {{.span = {.end = text.size()}, .is_turn = is_turn}}};
    for (const SkillRecord& record : read_skills(passage, taxonomy)) {
        expect_quote(record.span, text);
    }
}

}  // namespace

void run(std::string_view bytes) {
    const std::string text = decode_text(bytes.substr(0, max_bytes));
    for (const bool is_turn : {false, true}) {
        read_claims(text, is_turn);
        read_records(text, is_turn);
    }
}

}  // namespace recount::fuzz
