#pragma once

#include <algorithm>
#include <cstdint>

#include "base/stream.hpp"
#include "pipeline/progress.hpp"

namespace recount {

/// One material's share of the progress. It is counted as the bytes are used, so that the bar moves through a
/// huge file too, and the rest when the meter ends. For one thread at a time.
class Meter {
public:
    /// A member's `share` is less than its `size`, as progress counts its archive's packed bytes.
    Meter(Progress& progress, std::uint64_t share, std::uint64_t size)
        : progress_(progress),
          left_(share),
          per_byte_(static_cast<double>(share) / static_cast<double>(std::max<std::uint64_t>(size, 1))) {}
    Meter(const Meter&) = delete;
    Meter& operator=(const Meter&) = delete;
    ~Meter() { progress_.advance(left_); }

    void count(std::size_t bytes) {
        const std::uint64_t amount =
            std::min(left_, static_cast<std::uint64_t>(static_cast<double>(bytes) * per_byte_));
        left_ -= amount;
        progress_.advance(amount);
    }

private:
    Progress& progress_;
    std::uint64_t left_;
    double per_byte_;
};

class MeteredStream final : public Stream {
public:
    /// `meter` may be null.
    MeteredStream(Stream& bytes, Meter* meter) : bytes_(bytes), meter_(meter) {}

private:
    std::string_view fetch() override {
        const std::string_view piece = bytes_.read();
        if (meter_ != nullptr) {
            meter_->count(piece.size());
        }
        return piece;
    }

    Stream& bytes_;
    Meter* meter_;
};

}  // namespace recount
