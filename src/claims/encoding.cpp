#include "claims/encoding.hpp"

#include "base/json_output.hpp"

namespace recount {
namespace {

Json encode_span(Span span) {
    return Json::array({span.start, span.end});
}

Json encode_drop(const Drop& drop) {
    return Json::array({encode_span(drop.span), drop.reason, drop.text});
}

Json encode_proposal(const Proposal& proposal) {
    const Window& window = proposal.claim.window;
    const auto encode_citation = [](const Support& cited) {
        return Json::array({cited.excerpts_back, encode_span(cited.span)});
    };
    return Json::array({proposal.claim.text, window.from, window.to, name_of(window.precision),
                        name_of(window.kind), encode_span(proposal.origin),
                        Json::array_of(proposal.support, encode_citation)});
}

/// Those that are not there are missing values.
std::vector<JsonValue> members_of(JsonValue entry, std::size_t count) {
    std::vector<JsonValue> members = entry.items();
    members.resize(count);
    return members;
}

std::size_t decode_size(JsonValue number) {
    return static_cast<std::size_t>(number.integer().value_or(0));
}

Span decode_span(JsonValue entry) {
    const std::vector<JsonValue> ends = members_of(entry, 2);
    return {.start = decode_size(ends[0]), .end = decode_size(ends[1])};
}

std::vector<Drop> decode_drops(JsonValue list) {
    std::vector<Drop> drops;
    for (const JsonValue entry : list.items()) {
        const std::vector<JsonValue> members = members_of(entry, 3);
        drops.push_back(
            {.span = decode_span(members[0]), .reason = members[1].scalar(), .text = members[2].scalar()});
    }
    return drops;
}

Proposal decode_proposal(JsonValue entry) {
    const std::vector<JsonValue> members = members_of(entry, 7);
    Proposal proposal{
        .claim = {.text = members[0].scalar(),
                  .window = {.from = members[1].scalar(),
                             .to = members[2].scalar(),
                             .precision =
                                 from_name<Precision>(members[3].text()).value_or(Precision::unknown),
                             .kind = from_name<TimeKind>(members[4].text()).value_or(TimeKind::none)}},
        .origin = decode_span(members[5])};
    for (const JsonValue item : members[6].items()) {
        const std::vector<JsonValue> cited = members_of(item, 2);
        proposal.support.push_back({.excerpts_back = decode_size(cited[0]), .span = decode_span(cited[1])});
    }
    return proposal;
}

}  // namespace

std::string encode(const Extraction& extraction) {
    return Json::array({Json::array_of(extraction.claims, encode_proposal),
                        Json::array_of(extraction.drops, encode_drop)})
        .text();
}

std::string encode(const Selection& selection) {
    const auto encode_reference = [](const Reference& reference) {
        return Json::array({reference.name, reference.kind, encode_span(reference.span)});
    };
    return Json::array({Json::array_of(selection.propositions, encode_span),
                        Json::array_of(selection.references, encode_reference),
                        Json::array_of(selection.drops, encode_drop), selection.summary, selection.model})
        .text();
}

Extraction decode_extraction(std::string_view json) {
    thread_local JsonParser parser;
    const std::vector<JsonValue> lists = members_of(require(parser.parse(json)), 2);
    Extraction extraction{.drops = decode_drops(lists[1])};
    for (const JsonValue entry : lists[0].items()) {
        extraction.claims.push_back(decode_proposal(entry));
    }
    return extraction;
}

Selection decode_selection(std::string_view json) {
    JsonParser parser;
    const std::vector<JsonValue> lists = members_of(require(parser.parse(json)), 5);
    Selection selection{
        .drops = decode_drops(lists[2]), .summary = lists[3].scalar(), .model = lists[4].scalar()};
    for (const JsonValue entry : lists[0].items()) {
        selection.propositions.push_back(decode_span(entry));
    }
    for (const JsonValue entry : lists[1].items()) {
        const std::vector<JsonValue> members = members_of(entry, 3);
        selection.references.push_back(
            {.name = members[0].scalar(), .kind = members[1].scalar(), .span = decode_span(members[2])});
    }
    return selection;
}

}  // namespace recount
