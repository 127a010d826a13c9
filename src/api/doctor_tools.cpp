#include "api/doctor_tools.hpp"

#include <fmt/format.h>

#include "api/workspace.hpp"
#include "convert/media/ffmpeg.hpp"
#include "convert/media/ocr.hpp"
#include "convert/media/transcriber.hpp"

namespace recount {
namespace {

/// Runs the check of a route that is set up, at least in part.
template <typename Check>
Diagnosis ready_unless_it_fails(Check check) {
    const Result<std::string> detail = attempt(check);
    return detail ? Diagnosis{"ready", *detail} : Diagnosis{"degraded", detail.error().message()};
}

/// Has it read an empty page.
Ocr working_ocr(const MediaSettings& settings) {
    Ocr ocr = require(Ocr::find(settings));
    const std::string page = "P5\n64 64\n255\n" + std::string(std::size_t{64} * 64, '\xFF');
    MemoryStream picture(page);
    (void)ocr.read(picture);
    return ocr;
}

std::string working_ffmpeg() {
    const std::filesystem::path program = require(Ffmpeg::locate());
    if (ask_program(program, "-version", {}).empty()) {
        fail(ErrorCode::unavailable, fmt::format("`{} -version` fails.", program.string()));
    }
    return Ffmpeg::id(program);
}

}  // namespace

Diagnosis examine_ocr(Workspace& workspace) {
    const MediaSettings& settings = *workspace.config().media;
    if (const auto program = Ocr::locate(settings); !program) {
        return {"disabled", program.error().message()};
    }
    return ready_unless_it_fails([&] {
        const Ocr ocr = working_ocr(settings);
        return fmt::format("{}, at {}, reads pictures and scanned pages.", ocr.id(), ocr.program().string());
    });
}

Diagnosis examine_transcription(Workspace& workspace) {
    const MediaSettings& settings = *workspace.config().media;
    if (!settings.uses_speech || (!settings.ask_server && !speech_tools.find("whisper-cli"))) {
        return {"disabled", Transcriber::find(settings).error().message()};
    }
    return ready_unless_it_fails([&] {
        const Transcriber transcriber = require(Transcriber::find(settings));
        const std::string ffmpeg = working_ffmpeg();
        const std::string second_of_silence(std::size_t{2} * Ffmpeg::samples_per_second, '\0');
        MemoryStream samples(second_of_silence);
        (void)transcriber.hear(Sound::take(samples));
        return fmt::format("{} transcribes the sound that {} extracts.", transcriber.id(), ffmpeg);
    });
}

Diagnosis examine_key_frames(Workspace& workspace) {
    const MediaSettings& settings = *workspace.config().media;
    if (settings.frame_seconds == 0) {
        return {"disabled", "ocr.frame_seconds is 0."};
    }
    if (const auto program = Ocr::locate(settings); !program) {
        return {"disabled", "They are read by OCR. " + program.error().message()};
    }
    return ready_unless_it_fails([&] {
        return fmt::format("{} gives {} a video's frame every {} s.", working_ffmpeg(),
                           working_ocr(settings).id(), settings.frame_seconds);
    });
}

}  // namespace recount
