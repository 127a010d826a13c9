#include "api/claim_rows.hpp"

#include "api/rows.hpp"
#include "claims/encoding.hpp"
#include "store/claims.hpp"
#include "store/extractions.hpp"
#include "store/objects.hpp"

namespace recount {

Json to_json(const CitedClaim& claim) {
    const auto quote_to_json = [](const Quote& quote) {
        return Json::object({{"start", quote.span.start}, {"end", quote.span.end}, {"text", quote.text}});
    };
    const Window& window = claim.claim.window;
    const Passage& passage = claim.passage;
    Json json = Json::object({
        {"id", claim.id},
        {"kind", "claim"},
        {"text", claim.claim.text},
        {"document", passage.document},
        {"speaker", Json::text_or_null(claim.speaker)},
        {"role", name_of(claim.role)},
        {"asserted_at", claim.asserted_at},
        {"valid_from", Json::text_or_null(window.from)},
        {"valid_to", Json::text_or_null(window.to)},
        {"precision", name_of(window.precision)},
        {"time_kind", window.kind == TimeKind::none ? Json() : Json(name_of(window.kind))},
        {"extractor", claim.extractor},
        {"basis", claim.basis},
        {"model", Json::text_or_null(claim.model)},
        {"spans", Json::array_of(claim.quotes, quote_to_json)},
        {"current", claim.is_current},
        {"passage", Json::text_or_null(passage.id)},
        {"source", passage.source},
        {"title", passage.title},
        {"section", passage.section},
        {"time", claim.asserted_at},
        {"start", claim.quotes.front().span.start},
        {"end", claim.quotes.front().span.end},
        {"speakers", claim.speaker.empty() ? Json::array() : Json::array({claim.speaker})},
        {"roles", Json::array({name_of(claim.role)})},
        {"metadata", to_json(passage.metadata)},
        {"earlier_version", Json::text_or_null(passage.earlier_version)},
    });
    add_location(json, passage.location);
    return json;
}

Json extraction_to_json(Store& store, const Passage& passage) {
    const std::optional<SavedExtraction> saved = extraction_of(store, passage.key);
    if (!saved) {
        return {};
    }
    const auto drop_to_json = [&](const Drop& drop) {
        const bool is_placed = drop.span.size() > 0;
        return Json::object({{"reason", drop.reason},
                             {"start", is_placed ? Json(passage.span.start + drop.span.start) : Json()},
                             {"end", is_placed ? Json(passage.span.start + drop.span.end) : Json()},
                             {"quote", Json::text_or_null(drop.span.of(passage.text))},
                             {"proposed", Json::text_or_null(drop.text)}});
    };
    return Json::object(
        {{"passage", passage.id},
         {"extractor", saved->extractor},
         {"basis", saved->basis},
         {"model", Json::text_or_null(saved->model)},
         {"claims", Json::array_of(claims_of(store, passage.key),
                                   [](const CitedClaim& claim) { return to_json(claim); })},
         {"drops", Json::array_of(decode_extraction(decompress(saved->result)).drops, drop_to_json)}});
}

}  // namespace recount
