#include "store/embedding_plan.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "base/json_output.hpp"
#include "base/text.hpp"
#include "store/vector_index.hpp"

namespace recount {
namespace {

/// About a second of work, so that little is lost by a stop and the last job leaves no core idle for long.
constexpr std::size_t chunks_per_job = 64;

struct DatedChunk {
    ChunkId chunk;
    std::int64_t time = 0;
};

std::string_view generation_property(Corpus corpus) {
    if (corpus == Corpus::profiles) {
        return "generation of profiles";
    }
    return corpus == Corpus::claims ? "generation of claims" : "generation";
}

/// Of the chunk `c`.
std::string_view time_query(Corpus corpus) {
    return corpus == Corpus::claims
               ? "SELECT o.asserted FROM claims k JOIN occurrences o ON o.claim = k.id WHERE k.chunk = c.id"
               : "SELECT coalesce(p.time, d.time) FROM passages p JOIN parts t ON t.id = p.part"
                 " JOIN documents d ON d.id = t.document WHERE p.chunk = c.id";
}

std::int64_t watermark(Store& store, GenerationId generation) {
    return store.db().integer("SELECT planned_through FROM generations WHERE id = ?", {generation});
}

/// For the chunks `c` that meet the condition, in which ?2 is `value`.
void add_embedding_jobs(Store& store, GenerationId generation, Corpus corpus, std::string_view condition,
                        sql::Value value) {
    std::vector<DatedChunk> chunks;
    for (const sql::Row row :
         store.db().scan(fmt::format("SELECT c.id, ({} LIMIT 1) FROM chunks c WHERE "
                                     "c.backstage = 0 AND c.corpus = ?1 AND {} ORDER BY c.id",
                                     time_query(corpus), condition),
                         sql::Values{std::to_underlying(corpus), value})) {
        chunks.push_back({.chunk = row.id<ChunkId>(0), .time = row.integer(1)});
    }
    std::ranges::stable_sort(chunks, std::greater(), &DatedChunk::time);
    for (std::size_t first = 0; first < chunks.size(); first += chunks_per_job) {
        const auto batch = std::span(chunks).subspan(first, std::min(chunks_per_job, chunks.size() - first));
        const Json subject = Json::array_of(batch, [](const DatedChunk& dated) { return dated.chunk.value; });
        add_job(store, embedding_queue(generation), subject.text(), std::ssize(batch), batch.front().time);
    }
}

}  // namespace

Queue embedding_queue(GenerationId generation) {
    return {.stage = "embed", .scope = generation.value};
}

GenerationId active_generation(Store& store, Corpus corpus) {
    return GenerationId{parse_integer(store.property(generation_property(corpus))).value_or(0)};
}

void plan_embedding(Store& store, GenerationId generation, Corpus corpus) {
    auto transaction = store.transaction();
    add_embedding_jobs(store, generation, corpus, "c.id > ?2", watermark(store, generation));
    store.db().run(
        "UPDATE generations SET planned_through = coalesce((SELECT max(id) FROM chunks), planned_through)"
        " WHERE id = ? AND planned_through < (SELECT max(id) FROM chunks)",
        {generation});
    store.set_property(generation_property(corpus), std::to_string(generation.value));
    transaction.commit();
}

void plan_lost_vectors(Store& store, GenerationId generation, Corpus corpus) {
    add_embedding_jobs(
        store, generation, corpus,
        R"(c.id IN (SELECT id FROM chunks WHERE id <= (SELECT planned_through FROM generations WHERE id = ?2)
                    EXCEPT SELECT chunk FROM vectors WHERE generation = ?2
                    EXCEPT SELECT value FROM jobs j, json_each(j.subject) WHERE stage = 'embed' AND scope = ?2))",
        generation);
}

std::int64_t count_unplanned(Store& store, GenerationId generation, Corpus corpus) {
    return store.db().integer("SELECT count(*) FROM chunks WHERE backstage = 0 AND corpus = ? AND id > ?",
                              {std::to_underlying(corpus), watermark(store, generation)});
}

std::int64_t count_unembedded(Store& store, GenerationId generation, Corpus corpus) {
    const auto snapshot = store.snapshot();
    return count_unplanned(store, generation, corpus) + count_items(store, embedding_queue(generation));
}

void drop_other_generations(Store& store, GenerationId generation) {
    auto transaction = store.transaction();
    keep_only_generation(store, generation);
    store.db().run("DELETE FROM jobs WHERE stage = 'embed' AND scope NOT IN (SELECT id FROM generations)");
    transaction.commit();
}

void thin_embedding_jobs(Store& store) {
    for (const Job& job : list_jobs(store)) {
        if (job.stage != embedding_queue({}).stage) {
            continue;
        }
        const auto left = store.db().ids<ChunkId>(
            "SELECT c.id FROM json_each(?) listed JOIN chunks c ON c.id = listed.value ORDER BY listed.key",
            {job.subject});
        // A server's complaint can quote the text that it was sent.
        store.db().run(
            "UPDATE jobs SET reason = '', subject = ?1, size = ?2 WHERE id = ?3 AND size != ?2",
            {Json::array_of(left, [](ChunkId chunk) { return chunk.value; }).text(), left.size(), job.id});
    }
    store.db().run("DELETE FROM jobs WHERE stage = 'embed' AND size = 0");
}

EmbeddingInput load_embedding_input(Store& store, const Job& job) {
    EmbeddingInput input;
    for (const sql::Row row : store.db().query(
             "SELECT c.id, c.context, c.text FROM json_each(?) listed JOIN chunks c ON c.id = listed.value"
             " ORDER BY listed.key",
             {job.subject})) {
        input.chunks.push_back(row.id<ChunkId>(0));
        input.texts.push_back(row.view(1).empty() ? row.text(2) : row.text(1) + "\n" + row.text(2));
    }
    return input;
}

}  // namespace recount
