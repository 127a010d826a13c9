#include "query/reranking.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "inference/reranker.hpp"
#include "store/chunk_texts.hpp"

namespace recount {

void rerank(Store& store, const Reranking& reranking, std::string_view query, Logits& logits,
            std::vector<Ranked>& best_first) {
    const std::span best = std::span(best_first).first(std::min(best_first.size(), reranking.candidates));
    std::vector<ChunkId> unread;
    std::vector<std::string> texts;
    for (const Ranked& ranked : best) {
        if (logits.try_emplace(ranked.occurrence.chunk).second) {
            unread.push_back(ranked.occurrence.chunk);
            texts.push_back(text_with_header(store, ranked.occurrence.chunk));
        }
    }
    for (const auto [chunk, logit] : std::views::zip(unread, reranking.model->logits(query, texts))) {
        logits[chunk] = logit;
    }
    const auto logit_of = [&](const Ranked& ranked) { return logits.at(ranked.occurrence.chunk); };
    std::ranges::stable_sort(best, std::greater{}, logit_of);
    for (Ranked& ranked : best) {
        ranked.score = 1 / (1 + std::exp(-logit_of(ranked)));
    }
    for (Ranked& ranked : std::span(best_first).subspan(best.size())) {
        ranked.score *= best.back().score;
    }
}

}  // namespace recount
