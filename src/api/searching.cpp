#include <fmt/format.h>

#include "api/claim_rows.hpp"
#include "api/operation.hpp"
#include "api/rows.hpp"
#include "base/decode.hpp"
#include "base/files.hpp"
#include "base/stop.hpp"
#include "base/text.hpp"
#include "pipeline/claims.hpp"
#include "pipeline/embed.hpp"
#include "pipeline/metadata.hpp"
#include "query/auto_filter.hpp"
#include "query/search.hpp"
#include "store/absence.hpp"
#include "store/documents.hpp"
#include "store/embedding_plan.hpp"
#include "store/vector_index.hpp"

namespace recount {
namespace {

/// What all queries of one call share.
struct Searcher {
    Store& store;
    SearchRequest request;
    const Embedder* embedder = nullptr;
    std::int64_t unembedded = 0;
    std::int64_t unextracted = 0;
    std::optional<AutoFilter> auto_filter;
    std::int64_t unfilled = 0;  ///< Counted only where a filter could miss them.
    std::vector<std::string> notes;
};

Searcher make_searcher(const Call& call) {
    const Arguments& arguments = call.arguments;
    Searcher searcher{
        .store = call.workspace.store(),
        .request = {.corpus = from_name<Corpus>(arguments.choice("in")).value_or(Corpus::passages),
                    .by = from_name<SearchBy>(arguments.choice("by")).value_or(SearchBy::hybrid),
                    .k = arguments.count("k"),
                    .max_chars = arguments.count("max_chars"),
                    .diverse = arguments.flag("diverse"),
                    .prefix = arguments.flag("prefix"),
                    .filter = arguments.filter()},
    };
    if (arguments.flag("rerank") && has_documents(searcher.store)) {
        searcher.request.reranking = {.model = &call.workspace.reranker(),
                                      .candidates = call.workspace.settings().number("rerank.candidates")};
    }
    if (arguments.flag("auto_filter")) {
        searcher.auto_filter.emplace(searcher.store, searcher.request.filter);
    }
    if (searcher.auto_filter || !searcher.request.filter.where.empty()) {
        searcher.unfilled = pending_fields(searcher.store, call.workspace.config());
    }
    const Corpus corpus = searcher.request.corpus;
    searcher.unembedded = pending_embeddings(searcher.store, call.workspace.config(), corpus);
    searcher.unextracted = corpus == Corpus::claims ? pending_extractions(searcher.store) : 0;
    // The model is loaded, or fetched, only for a store that has vectors to compare with.
    if (searcher.request.by != SearchBy::keyword && active_generation(searcher.store, corpus)) {
        const auto embedder = call.workspace.embedder(Download::if_missing);
        searcher.embedder = embedder.value_or(nullptr);
        if (!embedder) {
            searcher.notes.push_back("Meaning was not searched. " + embedder.error().message());
        }
    }
    if (searcher.embedder != nullptr) {
        searcher.unembedded = count_unembedded(
            searcher.store, find_generation(searcher.store, searcher.embedder->generation(), corpus), corpus);
    }
    return searcher;
}

Json hit_to_json(const Hit& hit) {
    const auto span_to_json = [](Span span) { return Json::array({span.start, span.end}); };
    return (hit.claim ? to_json(*hit.claim) : to_json(hit.passage))
        .set("score", hit.score)
        .set("matches", Json::array_of(hit.matches, span_to_json));
}

Json filter_to_json(const NamedFilter& filter) {
    return Json::object({{"field", filter.name}, {"values", filter.values}});
}

std::string_view why_empty(const Searcher& searcher) {
    const bool lacks_vectors =
        searcher.request.by == SearchBy::meaning && (searcher.embedder == nullptr || searcher.unembedded > 0);
    const bool has_pending = lacks_vectors || searcher.unextracted > 0 || searcher.unfilled > 0;
    return has_pending || !has_documents(searcher.store) ? "not_processed" : "no_match";
}

Json answer_query(const Searcher& searcher, std::string_view query) {
    SearchRequest request = searcher.request;
    request.query = query;
    const auto named = searcher.auto_filter ? searcher.auto_filter->read(query) : std::vector<NamedFilter>();
    for (const NamedFilter& filter : named) {
        request.filter.where[filter.key] = filter.values;
    }
    SearchAnswer answer = search(searcher.store, searcher.embedder, request);
    answer.notes.insert_range(answer.notes.begin(), searcher.notes);
    if (!searcher.store.exists()) {
        answer.notes = {absence_note(searcher.store)};
    }
    Json pending = Json::object({{"embed", searcher.unembedded}});
    if (searcher.request.corpus == Corpus::claims) {
        pending.set("claims", searcher.unextracted);
    }
    if (searcher.unfilled > 0) {
        pending.set("metadata", searcher.unfilled);
    }
    Json json = Json::object({{"query", query},
                              {"truncated", answer.truncated},
                              {"pending", pending},
                              {"empty", answer.hits.empty() ? Json(why_empty(searcher)) : Json()},
                              {"notes", answer.notes},
                              {"results", Json::array_of(answer.hits, hit_to_json)}});
    return searcher.auto_filter ? json.set("auto_filters", Json::array_of(named, filter_to_json)) : json;
}

Answer search_store(const Call& call) {
    if (call.arguments.has("query") == call.arguments.has("queries")) {
        fail(ErrorCode::usage, "search needs either a query or --queries FILE.");
    }
    const Searcher searcher = make_searcher(call);
    if (call.arguments.has("query")) {
        return {.json = answer_query(searcher, call.arguments.text("query"))};
    }
    const std::string file = call.arguments.text("queries");
    FileStream bytes(file == "-" ? "/dev/stdin" : file);
    TextStream text(bytes, call.workspace.config().charset);
    // An empty line gets an answer too, so that line numbers agree.
    for (std::string_view line;
         !(line = text.read_line(call.workspace.config().limits.record_bytes)).empty();) {
        throw_if_stopped();
        call.observer.row(answer_query(searcher, trim(line)));
    }
    return {};
}

}  // namespace

Operation search_operation() {
    using enum Parameter::Type;
    using enum Parameter::Place;
    std::vector<Parameter> parameters = {
        {"query", words, "QUERY", "Plain words; \"quotes\" ask for a phrase.", positional},
        {"k", count, "N", "How many results; 10 unless --max-chars is given."},
        {"max_chars", count, "N", "How many characters of text the results may have in all."},
        {"by", text, "METHOD", "How to rank; hybrid unless given.", option, all_names<SearchBy>()},
        {"in", text, "KIND", "What to search.", option, all_names<Corpus>()},
        {"diverse", flag, "", "Prefer results that do not repeat each other."},
        {"rerank", flag, "", "Have a cross-encoder read the best results and order them. It is slower."},
        {"auto_filter", flag, "", "Filter by the stored values of metadata that the query names."},
        {"prefix", flag, "", "The last word may be unfinished."},
        {"queries", text, "FILE", "One query a line in, one JSON answer a line out; - is standard input."},
    };
    parameters.append_range(filter_parameters());
    return {"search",     "Find passages or claims, each with its source.", parameters, false, search_store,
            Reach::served};
}

}  // namespace recount
