// What `doctor` says of vision and of remote media.

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "api/multimodal.hpp"
#include "api/workspace.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "inference/chat/gateway.hpp"
#include "inference/vision.hpp"
#include "pipeline/annotations/annotating.hpp"
#include "pipeline/model_access.hpp"
#include "store/model_calls.hpp"

namespace recount {
namespace {

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

/// A grey square, as a PGM file. Some models refuse anything much smaller.
std::string trial_picture() {
    constexpr std::size_t side = 64;
    return fmt::format("P5 {0} {0} 255\n{1}", side, std::string(side * side, '\x80'));
}

/// Whether summarize has a way to transcribe a video that has no captions.
bool can_transcribe() {
    constexpr auto keys = std::to_array<const char*>({"GROQ_API_KEY", "ASSEMBLYAI_API_KEY", "GEMINI_API_KEY",
                                                      "GOOGLE_GENERATIVE_AI_API_KEY", "GOOGLE_API_KEY",
                                                      "OPENAI_API_KEY", "FAL_KEY"});
    const std::string program = variable("SUMMARIZE_WHISPER_CPP_BINARY");
    const std::string model = variable("SUMMARIZE_WHISPER_CPP_MODEL_PATH");
    const std::string usual_model = variable("HOME") + "/.summarize/cache/whisper-cpp/models/ggml-base.bin";
    std::error_code ignored;
    return std::ranges::any_of(keys, [](const char* key) { return !variable(key).empty(); }) ||
           (find_program(program.empty() ? "whisper-cli" : program) &&
            std::filesystem::is_regular_file(model.empty() ? usual_model : model, ignored));
}

/// A sentence for each thing that summarize needs with these flags, and lacks.
std::vector<std::string> lacks_of_summarize(const std::vector<std::string>& command) {
    struct Need {
        std::string_view flag;
        std::string_view program;
    };
    std::vector<std::string> lacks;
    for (const auto& [flag, program] :
         {Need{"--slides", "ffmpeg"}, Need{"--slides", "yt-dlp"}, Need{"--slides-ocr", "tesseract"}}) {
        if (std::ranges::contains(command, flag) && !find_program(program)) {
            lacks.push_back(fmt::format("For {} it needs {} on PATH.", flag, program));
        }
    }
    if (!can_transcribe()) {
        lacks.emplace_back(
            "For a video without captions it needs a transcription key, such as GROQ_API_KEY, or "
            "whisper-cli and a model in SUMMARIZE_WHISPER_CPP_MODEL_PATH.");
    }
    return lacks;
}

}  // namespace

Diagnosis examine_vision(Workspace& workspace) {
    const Config& config = workspace.config();
    if (!config.has_vision()) {
        return {config.multimodal.enables_vision ? "degraded" : "disabled",
                "No picture is shown to a model. " + step_to_vision(config)};
    }
    const Result<std::string> picture = prepare_for_model(config, trial_picture());
    if (!picture) {
        return {"degraded", picture.error().message()};
    }
    std::vector<std::string> models;
    for (Backend backend : config.chat.pool()) {
        if (!backend.supports_vision) {
            continue;
        }
        backend.max_retries = 0;
        Gateway gateway({backend}, std::nullopt,
                        [&](const ModelCall& call) { record_call(workspace.store(), totals_of(call)); });
        if (const Result<Annotation> seen = describe_picture(gateway, {}, *picture, ""); !seen) {
            return {"degraded", seen.error().message()};
        }
        models.push_back(backend.model);
    }
    return {"ready", join(models, " and ") + " took a picture, and gave a valid reply."};
}

Diagnosis examine_remote_media(Workspace& workspace) {
    const MultimodalSettings& settings = workspace.config().multimodal;
    if (!settings.enables_remote_media) {
        return {"disabled", "No link is followed. " + std::string(step_to_remote_media)};
    }
    const Result<std::string> program = find_remote_command(workspace.config());
    if (!program) {
        return {"degraded", program.error().message()};
    }
    const std::vector<std::string> lacks = file_name(*program) == "summarize"
                                               ? lacks_of_summarize(settings.remote_command)
                                               : std::vector<std::string>();
    const std::string found = fmt::format("Links go to {}.", *program);
    return lacks.empty() ? Diagnosis{"ready", found} : Diagnosis{"degraded", found + " " + join(lacks, " ")};
}

}  // namespace recount
