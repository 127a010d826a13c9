#include "store/keyword_index.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "store/analyser/analyser.hpp"
#include "store/engine.hpp"
#include "store/indexes.hpp"
#include "store/name_index.hpp"

namespace recount {
namespace {

constexpr std::string_view version_property = "analyser";

const KeywordIndex& index_of(Store& store) {
    return store.db().engine().keywords();
}

Shelf shelf_of(Corpus corpus) {
    return corpus == Corpus::claims ? Shelf::claims : Shelf::passages;
}

std::string check_corpus(Store& store, Corpus corpus) {
    const auto indexed = index_of(store).check(store.db(), shelf_of(corpus));
    if (!indexed) {
        return fmt::format("The keyword index is damaged: {}.", indexed.error());
    }
    const std::int64_t chunks =
        store.db().integer("SELECT count(*) FROM chunks WHERE corpus = ?", {std::to_underlying(corpus)});
    return indexed == chunks ? "" : fmt::format("The keyword index holds {} of {} chunks.", *indexed, chunks);
}

}  // namespace

IndexTerms index_terms(std::string_view context, std::string_view text) {
    IndexTerms terms{.context = analyse_for_index(context), .text = analyse_for_index(text)};
    terms.length = static_cast<std::size_t>(std::ranges::count(terms.context, ' ') +
                                            std::ranges::count(terms.text, ' '));
    return terms;
}

void add_keywords(Store& store, ChunkId chunk, const IndexTerms& terms, Corpus corpus) {
    index_of(store).add(store.db(), shelf_of(corpus), chunk.value, terms);
}

void remove_keywords(Store& store, std::string_view chunks) {
    // The index keeps no text, so it must be told exactly the terms that it was given.
    refresh_keyword_index(store);
    for (const sql::Row row :
         store.db().query("SELECT c.id, c.context, c.text, c.corpus FROM json_each(?) listed"
                          " CROSS JOIN chunks c ON c.id = listed.value WHERE c.corpus < 2",
                          {chunks})) {
        index_of(store).remove(store.db(), shelf_of(static_cast<Corpus>(row.integer(3))), row.integer(0),
                               index_terms(row.view(1), row.view(2)));
    }
}

void refresh_keyword_index(Store& store) {
    if (store.property(version_property) != analyser_version()) {
        rebuild_keyword_index(store);
    }
}

void rebuild_keyword_index(Store& store) {
    auto transaction = store.transaction();
    index_of(store).clear(store.db(), Shelf::passages);
    index_of(store).clear(store.db(), Shelf::claims);
    for (const sql::Row row :
         store.db().scan("SELECT id, context, text, corpus FROM chunks WHERE corpus < 2 ORDER BY id")) {
        add_keywords(store, row.id<ChunkId>(0), index_terms(row.view(1), row.view(2)),
                     static_cast<Corpus>(row.integer(3)));
    }
    rebuild_names(store);
    store.set_property(version_property, analyser_version());
    transaction.commit();
}

std::string check_keyword_index(Store& store) {
    const auto snapshot = store.snapshot();
    const std::string fault = check_corpus(store, Corpus::passages);
    return fault.empty() ? check_corpus(store, Corpus::claims) : fault;
}

bool is_keyword_index_current(Store& store) {
    const std::string version = store.property(version_property);
    return version.empty() || version == analyser_version();
}

Postings find_postings(Store& store, std::span<const std::string> phrase, Corpus corpus, bool is_prefix) {
    return index_of(store).find(store.db(), shelf_of(corpus), phrase, is_prefix);
}

}  // namespace recount
