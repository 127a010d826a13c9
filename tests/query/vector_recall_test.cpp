// The vector scan against an exact one, on the default model's vectors.

#include <algorithm>
#include <random>
#include <set>
#include <string>

#include <gtest/gtest.h>

#include "base/text.hpp"
#include "inference/embedder.hpp"
#include "store/vector_index.hpp"
#include "store/vector_search.hpp"
#include "support/scratch.hpp"

namespace recount {
namespace {

constexpr std::size_t passage_count = 5000;
constexpr std::size_t query_count = 200;
constexpr std::size_t top = 10;

/// Distinct sentences, short so that they embed quickly.
std::vector<std::string> sentences(std::size_t count, unsigned seed) {
    const auto people = split(
        "nurse farmer judge child pilot baker soldier priest banker student plumber singer thief "
        "tourist chemist miner",
        ' ');
    const auto deeds = split(
        "bought lost repaired painted sold hid studied burned borrowed cleaned found measured "
        "shipped described",
        ' ');
    const auto things = split(
        "violin tractor vaccine contract bridge telescope soup passport laptop horse mortgage "
        "statue battery glacier novel engine orchid ballot fossil tent satellite cheese coin "
        "ladder virus carpet trophy map",
        ' ');
    const auto places = split(
        "Lisbon Kenya court hospital winter secret Tokyo prison church 1984 orbit school anger "
        "Alaska parliament August",
        ' ');
    std::mt19937 random(seed);
    const auto one_of = [&](const auto& words) { return std::string(words[random() % words.size()]); };
    std::set<std::string> made;
    while (made.size() < count) {
        made.insert(
            join({{"The", one_of(people), one_of(deeds), "a", one_of(things), "in", one_of(places)}}, " "));
    }
    return {made.begin(), made.end()};
}

float dot(const Vector& left, const Vector& right) {
    // The compiler does not optimise tests, and a plain loop is then several times faster than an algorithm.
    const float* first = left.data();
    const float* second = right.data();
    float sum = 0;
    for (std::size_t left_over = left.size(); left_over > 0; --left_over) {
        sum += *first++ * *second++;
    }
    return sum;
}

/// Chunks' keys count from 1.
std::set<ChunkId> exactly_nearest(const Vector& query, const std::vector<Vector>& vectors) {
    std::vector<ScoredChunk> all;
    all.reserve(vectors.size());
    for (std::int64_t key = 0; const Vector& vector : vectors) {
        all.push_back({.chunk = ChunkId{++key}, .score = dot(query, vector)});
    }
    std::partial_sort(
        all.begin(), all.begin() + top, all.end(),
        [](const ScoredChunk& left, const ScoredChunk& right) { return left.score > right.score; });
    std::set<ChunkId> nearest;
    for (std::size_t at = 0; at < top; ++at) {
        nearest.insert(all[at].chunk);
    }
    return nearest;
}

GenerationId fill(Store& store, const std::vector<Vector>& vectors) {
    auto transaction = store.transaction();
    std::vector<ChunkId> chunks;
    while (chunks.size() < vectors.size()) {
        chunks.push_back(store.db().insert<ChunkId>(
            "INSERT INTO chunks (id, hash, backstage, context, text) VALUES (NULL, ?, 0, '', '')",
            {chunks.size()}));
    }
    const GenerationId generation = ensure_generation(store, "default");
    add_vectors(store, generation, chunks, vectors);
    transaction.commit();
    return generation;
}

TEST(VectorSearch, FindsWhatAnExactScanFindsWhileRescoringFewVectors) {
    const auto embedder = require(open_embedder({}, Download::if_missing));
    const std::vector<Vector> vectors = require(embedder->embed_passages(sentences(passage_count, 1)));
    const Scratch scratch;
    Store store(scratch.path() / "store", Store::Mode::create);
    const GenerationId generation = fill(store, vectors);

    double found = 0;
    std::size_t rescored = 0;
    const auto count_and_admit = [&](ChunkId /*chunk*/) { return ++rescored > 0; };
    for (const std::string& sentence : sentences(query_count, 2)) {
        const Vector query =
            require(embedder->embed_query("Who" + sentence.substr(sentence.find(' ', 4)) + "?"));
        const std::set<ChunkId> exact = exactly_nearest(query, vectors);
        std::vector<ScoredChunk> nominees =
            VectorSearch(store, generation, query).nominate(top, count_and_admit);
        nominees.resize(top);
        for (const ScoredChunk& nominee : nominees) {
            found += exact.contains(nominee.chunk) ? 1 : 0;
        }
    }
    RecordProperty("recall", std::to_string(found / (query_count * top)));
    EXPECT_GE(found / (query_count * top), 0.97);
    EXPECT_LT(rescored / query_count, passage_count / 10);
}

TEST(VectorSearch, SpreadsOutTheCosinesOfAModelThatFindsEverythingSimilar) {
    // Each has the cosine 0.64 with all others.
    std::vector<Vector> vectors(128, Vector(129));
    for (std::size_t at = 0; Vector& vector : vectors) {
        vector[0] = 0.8F;
        vector[++at] = 0.6F;
    }
    const Scratch scratch;
    Store store(scratch.path() / "store", Store::Mode::create);
    const VectorSearch search(store, fill(store, vectors), vectors.front());
    EXPECT_NEAR(search.similarity(ChunkId{1}).value_or(-1), 1, 0.01);
    EXPECT_NEAR(search.similarity(ChunkId{2}).value_or(-1), 0, 0.01);
}

}  // namespace
}  // namespace recount
