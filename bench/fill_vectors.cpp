// Gives every chunk of a store a generated vector, for benchmarks of stores that would take hours to embed.
// A few chunks are really embedded, and each vector is a noisy mixture of two of theirs.
// usage: fill_vectors STORE

#include <cmath>
#include <random>

#include <fmt/format.h>

#include "api/workspace.hpp"
#include "store/embedding_plan.hpp"
#include "store/vector_index.hpp"

namespace recount {
namespace {

constexpr std::size_t real_vectors = 2000;

Vector mixture_of(std::span<const Vector> real, std::mt19937& random) {
    const Vector& first = real[random() % real.size()];
    const Vector& second = real[random() % real.size()];
    std::uniform_real_distribution<float> noise(-0.03F, 0.03F);
    Vector mixed(first.size());
    float squares = 0;
    for (std::size_t at = 0; at < mixed.size(); ++at) {
        mixed[at] = first[at] + (second[at] / 2) + noise(random);
        squares += mixed[at] * mixed[at];
    }
    for (float& value : mixed) {
        value /= std::sqrt(squares);
    }
    return mixed;
}

void fill(const char* address) {
    Workspace workspace({.store = address});
    Store& store = workspace.store();
    const Embedder& embedder = *require(workspace.embedder(Download::if_missing));
    const GenerationId generation = ensure_generation(store, embedder.generation());
    plan_embedding(store, generation);
    std::vector<Vector> real;
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): every run is alike.
    while (const std::optional<Job> job = lease_job(store, embedding_queue(generation), {})) {
        const EmbeddingInput input = load_embedding_input(store, *job);
        std::vector<Vector> vectors;
        if (real.size() < real_vectors) {
            vectors = require(embedder.embed_passages(input.texts));
            real.append_range(vectors);
        }
        while (vectors.size() < input.chunks.size()) {
            vectors.push_back(mixture_of(real, random));
        }
        auto transaction = store.side_transaction();
        add_vectors(store, generation, input.chunks, vectors);
        (void)finish_job(store, *job);
        transaction.commit();
    }
}

}  // namespace
}  // namespace recount

int main(int argc, char** argv) {
    const auto done =
        recount::attempt([&] { recount::fill(std::span(argv, static_cast<std::size_t>(argc)).back()); });
    if (!done) {
        fmt::println(stderr, "{}", done.error().message());
    }
    return done ? 0 : 1;
}
