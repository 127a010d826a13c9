#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "convert/media/tools.hpp"

namespace recount {

/// What a recording says of itself.
struct Tracks {
    bool has_sound = false;
    bool has_frames = false;  ///< An album's cover is none.
    double seconds = 0;       ///< Zero if it does not say.
    std::string title;
    std::string created;
};

/// A copy of one file, as FFmpeg reads it. Every function may throw a Failure.
class Ffmpeg {
public:
    static constexpr int samples_per_second = 16'000;
    using Reader = std::function<void(Stream&)>;

    /// It runs nothing.
    [[nodiscard]] static Result<std::filesystem::path> locate();
    /// "ffmpeg/9.0.2"
    [[nodiscard]] static std::string id(const std::filesystem::path& program);

    Ffmpeg(const MediaSettings& settings, Stream& bytes);

    [[nodiscard]] Tracks tracks() const;
    /// Gives `read` one channel of 16-bit samples.
    void read_sound(const Reader& read) const;
    /// Gives `read` a frame every `step_seconds` from the start, up to `most`, as PGM files end to end.
    void read_frames(std::int64_t step_seconds, std::int64_t most, const Reader& read) const;
    /// Gives `read` a still picture as a PGM file.
    void read_picture(const Reader& read) const;

private:
    /// `options` follow the input, and are parted by spaces.
    void run(std::string_view program, std::string_view options, const Reader& read) const;

    const MediaSettings& settings_;
    TemporaryFolder folder_;
    std::filesystem::path file_;
};

}  // namespace recount
