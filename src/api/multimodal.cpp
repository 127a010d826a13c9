#include "api/multimodal.hpp"

#include "base/process.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

/// No shell reads it: spaces part its words, unless all of it is a program's path.
std::vector<std::string> words_of(const std::string& command) {
    if (command.contains('/') && find_program(command)) {
        return {command};
    }
    const std::string line = one_line(command);
    const std::vector<std::string_view> words = split(line, ' ');
    return line.empty() ? std::vector<std::string>(1) : std::vector<std::string>(words.begin(), words.end());
}

}  // namespace

MultimodalSettings multimodal_settings_of(const Settings& settings) {
    const auto is_on = [&](std::string_view key) { return settings.text(key) == "true"; };
    const auto count = [&](std::string_view key) { return static_cast<std::int64_t>(settings.number(key)); };
    const std::string& mode = settings.text("multimodal.remote_media_enrichment_video_mode");
    std::vector<std::string> command = words_of(settings.text("multimodal.remote_media_enrichment_command"));
    command.insert(command.end(), {"--extract", "--video-mode", mode});
    if (is_on("multimodal.enable_remote_media_slides")) {
        command.emplace_back("--slides");
        if (is_on("multimodal.enable_remote_media_slides_ocr")) {
            command.emplace_back("--slides-ocr");
        }
    }
    return {.enables_vision = is_on("multimodal.enable_vision"),
            .picture_pixels = static_cast<int>(count("multimodal.picture_pixels")),
            .picture_seconds = count("limits.picture_seconds"),
            .picture_memory_bytes = settings.number("limits.picture_memory_mb") << 20U,
            .enables_remote_media = is_on("multimodal.enable_remote_media_enrichment"),
            .remote_command = std::move(command),
            .remote_video_mode = mode,
            .remote_links = count("limits.remote_media_links"),
            .remote_seconds = count("limits.remote_media_seconds"),
            .remote_output_bytes = settings.number("limits.remote_media_output_kb") << 10U};
}

}  // namespace recount
