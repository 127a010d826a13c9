#include "pipeline/annotations/annotating.hpp"
#include "pipeline/embed.hpp"
#include "pipeline/facts.hpp"
#include "pipeline/kept_materials.hpp"
#include "pipeline/metadata.hpp"
#include "pipeline/pipeline.hpp"
#include "pipeline/scoring.hpp"
#include "pipeline/skills.hpp"
#include "store/absence.hpp"
#include "store/cutting.hpp"

namespace recount {
namespace {

constexpr std::size_t all_parts = std::numeric_limits<std::size_t>::max();

}  // namespace

void Pipeline::embed_claims(Store& store, Progress& progress, Summary& summary, std::int64_t enough) {
    // Where the passages' vectors could not be made, trying these would only say so again.
    if (embedder_ && summary.unembedded == 0) {
        embed_pending(store, Corpus::claims, config_, embedder_, progress, summary, enough);
    } else {
        summary.unembedded_claims = pending_embeddings(store, config_, Corpus::claims);
    }
    if (embedder_ && summary.unembedded + summary.unembedded_claims == 0) {
        embed_pending(store, Corpus::profiles, config_, embedder_, progress, summary, enough);
    }
}

Summary Pipeline::ask_model() {
    Store store(config_.store, Store::Mode::existing);
    Summary summary;
    if (store.exists()) {
        Progress progress({}, observer_);
        ModelRound round(config_, model_);
        fill_without_model(store, config_, progress, summary);
        fill_by_model(store, config_, round, progress, summary);
        attach_annotations(store, config_, summary);
        describe_pictures(store, config_, round, progress, summary);
        extract_pending(store, config_, round, progress, summary, all_parts);
        derive_facts(store, config_, round, progress, summary);
        derive_skills(store, config_, round, progress, summary);
    }
    return summary;
}

void Pipeline::run_later_stages(Store& store, Stage through, Progress& progress, Summary& summary) {
    sweep(store);
    fill_without_model(store, config_, progress, summary);
    if (through >= Stage::embed) {
        embed_pending(store, Corpus::passages, config_, embedder_, progress, summary);
    } else {
        summary.unembedded = pending_embeddings(store, config_);
    }
    ModelRound round(config_, model_);
    if (through >= Stage::metadata) {
        fill_by_model(store, config_, round, progress, summary);
    }
    if (through >= Stage::claims) {
        const std::int64_t chunks = summary.chunks.added;
        attach_annotations(store, config_, summary);
        describe_pictures(store, config_, round, progress, summary);
        summarise_links(store, config_, progress, summary, links_tried_);
        if (summary.chunks.added > chunks && summary.unembedded == 0) {
            embed_pending(store, Corpus::passages, config_, embedder_, progress, summary);
        }
        extract_pending(store, config_, round, progress, summary, all_parts);
    } else {
        summary.unextracted = pending_extractions(store);
    }
    // Facts and skills take seconds where the claims' vectors take minutes, so they go first.
    if (through >= Stage::facts) {
        derive_facts(store, config_, round, progress, summary);
    } else {
        summary.unread_claims = pending_facts(store);
    }
    if (through >= Stage::skills) {
        derive_skills(store, config_, round, progress, summary);
    } else {
        summary.unscored = pending_skills(store);
    }
    if (through >= Stage::claims) {
        sweep_batch_answers(store);
        embed_claims(store, progress, summary, std::numeric_limits<std::int64_t>::max());
    }
}

Summary Pipeline::work(Stage through) {
    Store store(config_.store, Store::Mode::existing);
    Summary summary;
    if (!store.exists()) {
        summary.notes.push_back(absence_note(store));
        return summary;
    }
    refresh_keyword_index(store);
    settle_cutting(store);
    Progress progress(config_.store.folder() / "progress.json", observer_);
    convert_kept(store, config_, progress, summary);
    run_later_stages(store, through, progress, summary);
    return summary;
}

Json Pipeline::score(ScoreMode mode, Summary& summary) {
    Store store(config_.store, Store::Mode::existing);
    require_store(store);
    ModelRound round(config_, model_);
    return score_skills(store, config_, mode, round, summary);
}

}  // namespace recount
