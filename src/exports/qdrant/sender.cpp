#include "exports/qdrant/sender.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/task_pool.hpp"
#include "exports/qdrant/retrying.hpp"
#include "exports/qdrant/sparse.hpp"

namespace recount {
namespace {

constexpr std::size_t batch_points = 256;
constexpr std::size_t usual_request_bytes = std::size_t{8} << 20U;
constexpr std::size_t points_per_task = 16;

/// `Json` would write each float with the digits of a double.
Json numbers(const auto& values) {
    return Json::raw(fmt::format("[{}]", fmt::join(values, ",")));
}

Json encode(const OutgoingPoint& point, const SenderSettings& settings) {
    Json vectors = Json::object({{"", numbers(point.vector)}});
    if (settings.has_sparse) {
        const SparseVector sparse = bm25_vector(point.text);
        vectors.set(sparse_vector_name, Json::object({{"indices", numbers(std::views::keys(sparse))},
                                                      {"values", numbers(std::views::values(sparse))}}));
    }
    return Json::object(
        {{"id", point_id(point.edition, point.index)},
         {"vector", vectors},
         {"payload", Json::object({{"page_content", point.text},
                                   {"metadata", point.metadata},
                                   {label_key, point_label(settings.mark, point.edition, point.index)}})}});
}

/// Where the embedder refuses them, halves are tried until the text is found that it does not take.
void embed(std::span<OutgoingPoint> points, const Embedder& embedder, const RetryPolicy& retry) {
    const auto texts = std::ranges::to<std::vector>(std::views::transform(points, &OutgoingPoint::text));
    Result<std::vector<Vector>> vectors = with_retries(retry, [&] { return embedder.embed_passages(texts); });
    if (vectors || vectors.error().code != ErrorCode::bad_input) {
        for (auto&& [point, vector] : std::views::zip(points, require(std::move(vectors)))) {
            point.vector = std::move(vector);
        }
    } else if (points.size() == 1) {
        points.front().refusal =
            vectors.error().problem + " If the windows are too long for it, lower splitter.chunk_size.";
    } else {
        embed(points.first(points.size() / 2), embedder, retry);
        embed(points.subspan(points.size() / 2), embedder, retry);
    }
}

/// Calls `work` with where each task's share of `count` points starts, and how many it has.
void in_parallel(std::size_t count, std::size_t threads,
                 const std::function<void(std::size_t, std::size_t)>& work) {
    TaskPool pool(threads);
    for (std::size_t first = 0; first < count; first += points_per_task) {
        pool.submit([&, first] { work(first, std::min(points_per_task, count - first)); });
    }
    pool.wait();
}

}  // namespace

PointSender::PointSender(Collection& collection, SenderSettings settings)
    : collection_(collection), settings_(std::move(settings)), request_bytes_(usual_request_bytes) {}

void PointSender::add(OutgoingPoint point) {
    if (refusals_.contains(point.edition.name)) {
        return;
    }
    batch_bytes_ += point.text.size() + point.metadata.text().size();
    batch_.push_back(std::move(point));
    if (batch_.size() >= batch_points || batch_bytes_ >= usual_request_bytes) {
        flush();
    }
}

void PointSender::retire(std::string edition, std::string successor) {
    retired_.emplace(std::move(edition), std::move(successor));
}

void PointSender::flush() {
    if (!batch_.empty() && batch_.front().vector.empty()) {
        embed_batch();
    }
    if (!batch_.empty()) {
        send(batch_, encode_batch());
    }
    batch_.clear();
    batch_bytes_ = 0;
    std::vector<std::string> replaced;
    for (const auto& [edition, successor] : std::exchange(retired_, {})) {
        if (!refusals_.contains(successor) || !is_same_version(edition, successor)) {
            replaced.push_back(edition);
        }
    }
    remove_editions(collection_, settings_.mark, replaced);
}

void PointSender::embed_batch() {
    in_parallel(batch_.size(), settings_.threads, [&](std::size_t first, std::size_t count) {
        embed(std::span(batch_).subspan(first, count), *settings_.embedder, collection_.retry());
    });
    for (const OutgoingPoint& point : batch_) {
        if (!point.refusal.empty()) {
            refusals_.try_emplace(point.edition.name, point.refusal);
        }
    }
    std::erase_if(batch_, [&](const OutgoingPoint& point) { return refusals_.contains(point.edition.name); });
}

std::vector<Json> PointSender::encode_batch() {
    std::vector<Json> encoded(batch_.size());
    in_parallel(batch_.size(), settings_.threads, [&](std::size_t first, std::size_t count) {
        for (std::size_t at = first; at < first + count; ++at) {
            encoded[at] = encode(batch_[at], settings_);
        }
    });
    return encoded;
}

void PointSender::send(std::span<const OutgoingPoint> points, std::span<const Json> encoded) {
    const std::size_t bytes =
        std::ranges::fold_left(encoded, std::size_t{0},
                               [](std::size_t sum, const Json& point) { return sum + point.text().size(); });
    const bool is_alone = points.size() == 1;
    if (is_alone || bytes <= request_bytes_) {
        if (collection_.upsert(encoded)) {
            points_sent_ += points.size();
            return;
        }
        if (is_alone) {
            refusals_.try_emplace(points.front().edition.name,
                                  "One of its points is larger than the server takes.");
            return;
        }
        request_bytes_ = bytes / 2;
    }
    const std::size_t half = points.size() / 2;
    send(points.first(half), encoded.first(half));
    send(points.subspan(half), encoded.subspan(half));
}

}  // namespace recount
