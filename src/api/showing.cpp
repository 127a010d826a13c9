#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "api/claim_rows.hpp"
#include "api/entity_rows.hpp"
#include "api/fact_rows.hpp"
#include "api/naming.hpp"
#include "api/operation.hpp"
#include "api/paging.hpp"
#include "api/rows.hpp"
#include "api/skills.hpp"
#include "facts/model/interpretation.hpp"
#include "store/claims.hpp"
#include "store/documents.hpp"
#include "store/interpretations.hpp"
#include "store/passages.hpp"
#include "store/skill_answers.hpp"

namespace recount {
namespace {

/// Of the passages that reach into `shown`.
Json extractions_of(Store& store, const StoredDocument& stored, Span shown) {
    Json extractions = Json::array();
    each_passage_of(store, stored.key, [&](const Passage& passage) {
        const bool is_shown = passage.span.start < shown.end && shown.start < passage.span.end;
        if (const Json extraction = is_shown ? extraction_to_json(store, passage) : Json();
            extraction.text() != "null") {
            extractions.push(extraction);
        }
    });
    return extractions;
}

Json show_revision(const Call& call, const StoredDocument& stored, RepresentationId id,
                   std::string_view kind) {
    Store& store = call.workspace.store();
    const Representation representation = load_representation(store, stored.document.id, id);
    StoredDocument shown = stored;
    std::string version;
    Json versions = Json::array();
    for (const Revision& revision : list_revisions(store, stored)) {
        versions.push(to_json(revision).set("shown", revision.representation == id));
        if (revision.representation == id) {
            version = revision.version;
            shown.document.converter = revision.converter;
        }
    }
    Json json = to_json(shown);
    json.set("kind", kind).set("version", version);
    Span span{.end = std::numeric_limits<std::size_t>::max()};
    if (asks_for_page(call.arguments)) {
        span = add_page(json, representation, call.arguments);
    } else {
        add_text(json, representation.whole);
        json.set("sections", sections_to_json(representation));
    }
    if (kind == "document" && (!asks_for_page(call.arguments) || call.arguments.flag("with_claims"))) {
        json.set("extractions", extractions_of(store, stored, span));
    }
    return json.set("versions", versions);
}

/// A citation stays good after its text was edited away: the passage is looked for in the history.
std::optional<Passage> find_past_passage(Store& store, const StoredDocument& stored, const Revision& revision,
                                         const std::string& id) {
    const Document& document = stored.document;
    const Representation past = load_representation(store, document.id, revision.representation);
    const auto found = std::ranges::find(past.passages, id, &PassageSpan::id);
    if (found == past.passages.end()) {
        return std::nullopt;
    }
    Passage passage{.id = id,
                    .text = std::string(found->span.of(past.whole.markdown)),
                    .span = found->span,
                    .document = document.id,
                    .source = document.source,
                    .title = document.description.title,
                    .metadata = document.description.metadata,
                    .earlier_version = revision.version};
    passage.location = location_at(past.whole.source_map, found->span.start);
    return passage;
}

/// `converter` is a whole ID or just its name.
Json show_conversion(const Call& call, const StoredDocument& stored, const std::string& id,
                     const std::string& converter) {
    for (const Revision& revision : list_revisions(call.workspace.store(), stored)) {
        if ((revision.converter + "/").starts_with(converter + "/") &&
            (revision.version == id || !id.starts_with("ver_"))) {
            return show_revision(call, stored, revision.representation, "version");
        }
    }
    fail(ErrorCode::not_found, fmt::format("\"{}\" was never converted by \"{}\".", id, converter),
         fmt::format("`recount show {}` lists its conversions.", stored.document.id));
}

/// What a model made of it on its way to facts; null where none did.
Json interpretation_to_json(Store& store, OccurrenceId id) {
    const std::optional<SavedInterpretation> saved = interpretation_of(store, id);
    if (!saved) {
        return {};
    }
    const Interpretation made = decode_interpretation(saved->result);
    const auto verdict_to_json = [](const Verdict& one) {
        return Json::object(
            {{"assertion", describe(one.assertion)}, {"reason", Json::text_or_null(one.reason)}});
    };
    const auto refusal_to_json = [](const Refusal& one) {
        return Json::object({{"reason", one.reason}, {"proposed", Json::text_or_null(one.proposed)}});
    };
    return Json::object({{"model", made.model},
                         {"waits_for", made.next == FactStep::done ? Json() : Json(name_of(made.next))},
                         {"assertions", Json::array_of(made.verdicts, verdict_to_json)},
                         {"drops", Json::array_of(made.refusals, refusal_to_json)}});
}

Json show_claim(Store& store, OccurrenceId id) {
    const auto change_to_json = [](const CurrencyChange& change) {
        return Json::object(
            {{"current", change.is_current}, {"reason", change.reason}, {"recorded_at", change.recorded}});
    };
    return to_json(ClaimReader(store).read(id))
        .set("currency", Json::array_of(currency_of(store, id), change_to_json))
        .set("interpretation", interpretation_to_json(store, id));
}

Answer show(const Call& call) {
    Store& store = call.workspace.store();
    const auto snapshot = store.snapshot();
    const std::string id = call.arguments.text("id");
    if (id.starts_with("ent_")) {
        return {.json = show_entity(store, id)};
    }
    if (id.starts_with("skl_")) {
        return {.json = explain_skill(call.workspace, id, default_quotes)};
    }
    if (id.starts_with("fct_")) {
        return {.json = explain(store, require_fact(store, id), default_evidence)};
    }
    const StoredDocument stored = resolve_document(store, id);
    if (call.arguments.has("converter")) {
        return {.json = show_conversion(call, stored, id, call.arguments.choice("converter"))};
    }
    if (owning_document_id(id).empty() || id == stored.document.id) {
        return {.json = show_revision(call, stored, stored.representation, "document")};
    }
    if (const OccurrenceId claim = id.starts_with("clm_") ? find_claim(store, id) : OccurrenceId{}) {
        return {.json = show_claim(store, claim)};
    }
    if (const auto passage = find_passage(store, id)) {
        const std::string proposals = proposals_of(store, passage->key);
        return {.json = to_json(*passage)
                            .set("extraction", extraction_to_json(store, *passage))
                            .set("skill_proposals", proposals.empty() ? Json() : Json::raw(proposals))};
    }
    for (const Revision& revision : list_revisions(store, stored)) {
        if (revision.version == id) {
            return {.json = show_revision(call, stored, revision.representation, "version")};
        }
        if (const auto passage =
                id.starts_with("psg_") ? find_past_passage(store, stored, revision, id) : std::nullopt) {
            return {.json = to_json(*passage)};
        }
    }
    fail(ErrorCode::not_found, fmt::format("{} has no \"{}\".", stored.document.source, id),
         fmt::format("`recount show {}` shows the document.", stored.document.id));
}

}  // namespace

Operation show_operation() {
    std::vector<Parameter> parameters = {
        {"id", Parameter::Type::text, "ID", "An ID, a document's path or a note's key.",
         Parameter::Place::required_positional},
        {"converter", Parameter::Type::text, "NAME", "Show the text that this converter made of it."}};
    parameters.append_range(paging_parameters());
    return {"show",
            "Show a document, version, passage, claim, entity or fact, with its text and where that lies.",
            parameters,
            false,
            show,
            Reach::served};
}

}  // namespace recount
