#include "api/media_settings.hpp"

#include <algorithm>

#include "base/task_pool.hpp"
#include "base/text.hpp"
#include "convert/media/settings.hpp"
#include "inference/http.hpp"
#include "inference/transcription.hpp"

namespace recount {
namespace {

/// Takes "eng+deu", "eng, deu" and "[ENG, DEU]" alike. Only the names of scripts, such as "script/Latin",
/// have capitals.
std::vector<std::string> languages_in(std::string list) {
    std::ranges::replace_if(list, [](char c) { return std::string_view("+,;[]\"'").contains(c); }, ' ');
    list = one_line(list);
    std::vector<std::string> languages;
    for (const std::string_view word : split(list, ' ')) {
        const bool is_code = word.find('_') == 3 || word.size() == 3;
        languages.push_back(is_code ? ascii_lower(word) : std::string(word));
    }
    return list.empty() ? std::vector<std::string>{"eng"} : languages;
}

/// Whisper knows no regions, so "en-GB" is "en".
std::string spoken_language(std::string_view given) {
    const std::string code = ascii_lower(trim(given.substr(0, given.find_first_of("-_"))));
    return code == "auto" ? "" : code;
}

}  // namespace

std::shared_ptr<const MediaSettings> media_settings_of(const Settings& settings) {
    const auto count = [&](std::string_view key) { return static_cast<std::int64_t>(settings.number(key)); };
    const bool has_server = settings.text("speech.provider") == "openai_compatible";
    const std::string_view usual_model = has_server ? "whisper-1" : "whisper-base";
    const std::string_view model = trim(settings.text("speech.model"));
    const std::size_t threads = settings.number("ingest.threads");
    MediaSettings media{.uses_ocr = settings.text("ocr.provider") != "none",
                        .ocr_languages = languages_in(settings.text("ocr.languages")),
                        .frame_seconds = count("ocr.frame_seconds"),
                        .most_frames = count("limits.video_frames"),
                        .uses_speech = settings.text("speech.provider") != "none",
                        .speech_model = std::string(model.empty() ? usual_model : model),
                        .speech_language = spoken_language(settings.text("speech.language")),
                        .reads_attachments = settings.text("convert.attached_media") == "true",
                        .threads = threads > 0 ? threads : usable_cores(),
                        .ocr_seconds = count("limits.ocr_seconds"),
                        .recording_seconds = count("limits.recording_seconds"),
                        .memory_bytes = settings.number("limits.media_memory_mb") << 20U,
                        .file_bytes = settings.number("limits.media_file_mb") << 20U};
    if (has_server) {
        const TranscriptionServer server{.base_url = std::string(trim(settings.text("speech.base_url"))),
                                         .model = media.speech_model,
                                         .api_key_env = settings.text("speech.api_key_env"),
                                         .language = media.speech_language,
                                         .seconds = static_cast<int>(media.recording_seconds)};
        media.server_origin = url_origin(server.base_url);
        media.ask_server = [server](const std::string& wav) { return request_transcript(server, wav); };
    }
    return std::make_shared<const MediaSettings>(std::move(media));
}

}  // namespace recount
