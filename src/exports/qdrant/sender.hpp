#pragma once

#include <map>
#include <string>
#include <vector>

#include "exports/qdrant/holdings.hpp"
#include "inference/embedder.hpp"

namespace recount {

struct OutgoingPoint {
    Edition edition;
    std::size_t index = 0;
    std::string text;
    Json metadata;
    Vector vector;        ///< Empty for a window, which is yet to be embedded.
    std::string refusal;  ///< Why the embedder does not take the text.
};

struct SenderSettings {
    std::string mark;
    const Embedder* embedder = nullptr;
    std::size_t threads = 1;
    bool has_sparse = false;
};

/// Why an edition cannot be sent, by its name.
using Refusals = std::map<std::string, std::string>;

/// Sends points in batches, in the order given, and removes editions once what replaces them has arrived.
class PointSender {
public:
    PointSender(Collection& collection, SenderSettings settings);

    void add(OutgoingPoint point);
    /// Removes `edition` after the points that were added so far. It stays if `successor` is of the same
    /// version and was refused, so that a slip in the settings empties no collection.
    void retire(std::string edition, std::string successor);
    void flush();

    [[nodiscard]] std::size_t points_sent() const { return points_sent_; }
    [[nodiscard]] const Refusals& refusals() const { return refusals_; }

private:
    void embed_batch();
    [[nodiscard]] std::vector<Json> encode_batch();
    void send(std::span<const OutgoingPoint> points, std::span<const Json> encoded);

    Collection& collection_;
    SenderSettings settings_;
    std::vector<OutgoingPoint> batch_;
    std::size_t batch_bytes_ = 0;
    std::size_t request_bytes_;                   ///< Falls when the server refuses that many.
    std::map<std::string, std::string> retired_;  ///< With their successors.
    std::size_t points_sent_ = 0;
    Refusals refusals_;
};

}  // namespace recount
