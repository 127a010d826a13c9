#include "convert/media/sound.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>

#include "convert/media/ffmpeg.hpp"

namespace recount {
namespace {

constexpr std::size_t bytes_per_second = Ffmpeg::samples_per_second * sizeof(std::int16_t);
constexpr std::size_t ticks_per_second = 10;
constexpr std::size_t tick_bytes = bytes_per_second / ticks_per_second;
constexpr std::size_t longest_ticks = 300 * ticks_per_second;
/// A piece ends within this many of the longest.
constexpr std::size_t ending_ticks = 20 * ticks_per_second;

/// The root of the samples' mean square.
double loudness_of(std::string_view tick) {
    double sum = 0;
    for (std::size_t at = 0; at + 1 < tick.size(); at += sizeof(std::int16_t)) {
        std::int16_t sample = 0;
        std::memcpy(&sample, &tick[at], sizeof sample);
        sum += static_cast<double>(sample) * sample;
    }
    return std::sqrt(sum * sizeof(std::int16_t) / tick_bytes);
}

/// The middle of the quietest three ticks near the end. One alone may be the hush inside a word.
std::size_t quietest_ending(std::span<const double> loudness) {
    const auto around = [&](std::size_t tick) {
        return loudness[tick - 1] + loudness[tick] + loudness[tick + 1];
    };
    std::size_t best = loudness.size() - ending_ticks;
    for (std::size_t tick = best; tick + 1 < loudness.size(); ++tick) {
        best = around(tick) <= around(best) ? tick : best;
    }
    return best;
}

std::string little_endian(std::size_t number, std::size_t bytes) {
    std::string text;
    for (; text.size() < bytes; number >>= 8U) {
        text += static_cast<char>(number & 0xFFU);
    }
    return text;
}

}  // namespace

Sound Sound::take(Stream& samples) {
    Sound sound;
    const std::string_view ahead = samples.peek(longest_ticks * tick_bytes);
    for (std::size_t at = 0; at < ahead.size(); at += tick_bytes) {
        sound.loudness_.push_back(loudness_of(ahead.substr(at, tick_bytes)));
    }
    if (sound.loudness_.size() == longest_ticks) {
        sound.loudness_.resize(quietest_ending(sound.loudness_));
    }
    sound.samples_ = samples.take(sound.loudness_.size() * tick_bytes);
    return sound;
}

double Sound::seconds() const {
    return static_cast<double>(samples_.size()) / bytes_per_second;
}

std::string Sound::wav() const {
    const std::string format = little_endian(1, 2) +  // Plain samples.
                               little_endian(1, 2) +  // One channel.
                               little_endian(Ffmpeg::samples_per_second, 4) +
                               little_endian(bytes_per_second, 4) + little_endian(2, 2) +
                               little_endian(16, 2);  // A sample's bytes and bits.
    const std::string head =
        "WAVEfmt " + little_endian(format.size(), 4) + format + "data" + little_endian(samples_.size(), 4);
    return "RIFF" + little_endian(head.size() + samples_.size(), 4) + head + samples_;
}

std::optional<Interval> Sound::audible_in(Interval claimed) const {
    constexpr double silence = 10;  // 70 dB below the loudest that can be.
    constexpr double quiet_share = 0.08;
    constexpr double pause_seconds = 1;
    constexpr double overlap_seconds = 0.7;
    const auto tick_at = [&](double seconds) {
        return static_cast<std::size_t>(
            std::clamp(seconds * ticks_per_second, 0.0, static_cast<double>(loudness_.size())));
    };
    const std::size_t first = tick_at(claimed.start);
    const std::size_t end = tick_at(std::max(claimed.end, claimed.start + pause_seconds));
    const auto ticks = std::span(loudness_).subspan(first, end - first);
    const double quiet = std::max(silence, ticks.empty() ? 0 : quiet_share * std::ranges::max(ticks));

    std::vector<Interval> bursts;
    for (std::size_t tick = first; tick < end; ++tick) {
        if (const double now = static_cast<double>(tick) / ticks_per_second; loudness_[tick] > quiet) {
            if (bursts.empty() || now - bursts.back().end > pause_seconds) {
                bursts.push_back({.start = now});
            }
            bursts.back().end = now + (1.0 / ticks_per_second);
        }
    }
    // A moment's sound at either end, beyond a pause, belongs to the words next to these.
    if (bursts.size() > 1 && bursts.front().end < claimed.start + overlap_seconds) {
        bursts.erase(bursts.begin());
    }
    if (bursts.size() > 1 && bursts.back().start > claimed.end - overlap_seconds) {
        bursts.pop_back();
    }
    return bursts.empty() ? std::nullopt
                          : std::optional(Interval{.start = bursts.front().start, .end = bursts.back().end});
}

}  // namespace recount
