#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/stream.hpp"

namespace recount {

/// In seconds.
struct Interval {
    double start = 0;
    double end = 0;
};

/// A few minutes of a recording, as `Ffmpeg::read_sound` gives it.
class Sound {
public:
    /// The next piece, which ends at a quiet moment; empty at the end. It is short enough for a server to
    /// take.
    [[nodiscard]] static Sound take(Stream& samples);

    [[nodiscard]] bool empty() const { return samples_.empty(); }
    [[nodiscard]] double seconds() const;
    [[nodiscard]] std::string wav() const;

    /// `claimed` without the quiet at its ends; none if it is all silence. Whisper counts a pause to the
    /// words beside it, and makes words up where there is no sound.
    [[nodiscard]] std::optional<Interval> audible_in(Interval claimed) const;

private:
    std::string samples_;
    std::vector<double> loudness_;  ///< Of each tenth of a second.
};

}  // namespace recount
