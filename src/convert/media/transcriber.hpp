#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "convert/media/sound.hpp"
#include "convert/media/tools.hpp"

namespace recount {

/// A sentence or so of speech.
struct SpokenWords {
    Interval time;
    std::string text;
};

/// whisper.cpp with its model, or a server. Usable from several threads.
class Transcriber {
public:
    /// It runs nothing. `settings` must outlive the result.
    [[nodiscard]] static Result<Transcriber> find(const MediaSettings& settings);

    /// "whisper.cpp/whisper-base", or "openai_compatible/whisper-1".
    [[nodiscard]] std::string id() const;

    /// With times as it claims them. Fails with `ErrorCode::temporary` where a server may yet answer.
    [[nodiscard]] std::vector<SpokenWords> hear(const Sound& sound) const;

private:
    explicit Transcriber(const MediaSettings& settings) : settings_(&settings) {}

    [[nodiscard]] std::vector<SpokenWords> ask_server(const Sound& sound) const;
    [[nodiscard]] std::vector<SpokenWords> run_whisper(const Sound& sound) const;

    const MediaSettings* settings_;
    std::filesystem::path program_;
    std::filesystem::path model_;
};

}  // namespace recount
