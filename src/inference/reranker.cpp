#include "inference/reranker.hpp"

#include <algorithm>
#include <atomic>

#include "base/stop.hpp"
#include "base/task_pool.hpp"

namespace recount {
namespace {

constexpr ModelUse for_reranking = {
    "reranking model", "rerank.model", "recount search --rerank",
    "Export it with tools/export_reranker.py, and set rerank.model to that folder.", 512};

}  // namespace

Reranker::Reranker(const std::string& model, std::size_t threads)
    : model_(find_model(model, for_reranking, Download::if_missing, {})),
      tokenizer_(model_.tokenizer),
      encoder_(model_.graph, OnnxEncoder::Output::score),
      threads_(threads) {}

std::vector<float> Reranker::logits(std::string_view query, std::span<const std::string> texts) const {
    std::vector<float> logits(texts.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t at = next++; at < texts.size(); at = next++) {
            if (const auto going = attempt(throw_if_stopped); !going) {
                next = texts.size();
                throw Failure(going.error());
            }
            logits[at] = encoder_.score(tokenizer_.encode_pair(query, texts[at], model_.window));
        }
    };
    // The caller works too, because a served request's deadline is known to its thread alone.
    TaskPool helpers(std::clamp<std::size_t>(texts.size(), 1, threads_));
    for (std::size_t count = 1; count < std::min(threads_, texts.size()); ++count) {
        helpers.submit(work);
    }
    work();
    helpers.wait();
    return logits;
}

}  // namespace recount
