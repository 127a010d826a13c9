#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace recount {

/// How pictures, scans and recordings are read.
struct MediaSettings {
    bool uses_ocr = true;
    std::vector<std::string> ocr_languages;  ///< As Tesseract names them.
    std::int64_t frame_seconds = 0;          ///< Between the frames that are looked at; zero for none.
    std::int64_t most_frames = 0;

    bool uses_speech = true;
    std::string speech_model;
    std::string speech_language;  ///< Empty to have it detected.
    /// Set where a server transcribes. It takes a WAV file and gives the server's JSON, or throws a Failure.
    std::function<std::string(const std::string& wav)> ask_server;
    std::string server_origin;

    bool reads_attachments = false;  ///< The pictures and recordings in mail. Attached scans are always read.
    std::size_t threads = 1;
    std::int64_t ocr_seconds = 0;
    std::int64_t recording_seconds = 0;
    std::size_t memory_bytes = 0;
    std::uint64_t file_bytes = 0;
};

}  // namespace recount
