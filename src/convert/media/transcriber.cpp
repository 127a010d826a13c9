#include "convert/media/transcriber.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/decode.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

double time_in(JsonValue value) {
    const double time = value.number().value_or(0);
    return std::isfinite(time) ? time : 0;
}

/// The build that `make speech` installs has no vector code, and tools/whisper_kernels.cpp makes up for that.
void add_kernels(const std::filesystem::path& program, std::vector<std::string>& argv,
                 ProcessLimits& limits) {
    const std::filesystem::path kernels = program.parent_path().parent_path() / "lib/recount-kernels.so";
    // The level is the one that they are compiled for.
    if (std::error_code unreadable;
        __builtin_cpu_supports("x86-64-v3") != 0 && std::filesystem::exists(kernels, unreadable)) {
        limits.variables.push_back("LD_PRELOAD=" + kernels.string());
        argv.emplace_back("--no-flash-attn");  // That has loops of its own.
    }
}

}  // namespace

Result<Transcriber> Transcriber::find(const MediaSettings& settings) {
    return attempt([&] {
        if (!settings.uses_speech) {
            fail(ErrorCode::unavailable, "Transcription is switched off.",
                 "Set speech.provider to whisper_cpp, then ingest again.");
        }
        Transcriber found(settings);
        if (!settings.ask_server) {
            found.program_ = require(speech_tools.find("whisper-cli"));
            found.model_ = require(find_speech_model(settings));
        } else if (settings.server_origin.empty()) {
            fail(ErrorCode::unavailable, "speech.base_url is not an http:// or https:// address.",
                 "Set it to the transcription server's, then ingest again.");
        }
        return found;
    });
}

std::string Transcriber::id() const {
    const std::string name = settings_->ask_server ? "openai_compatible/" + settings_->speech_model
                                                   : "whisper.cpp/" + model_.stem().string();
    return replace_all(one_line(name), " ", "_");
}

std::vector<SpokenWords> Transcriber::hear(const Sound& sound) const {
    return settings_->ask_server ? ask_server(sound) : run_whisper(sound);
}

std::vector<SpokenWords> Transcriber::ask_server(const Sound& sound) const {
    JsonParser parser;
    const JsonValue answer =
        parser.parse(decode_text(settings_->ask_server(sound.wav()))).value_or(JsonValue());
    std::vector<SpokenWords> heard;
    for (const JsonValue segment : answer["segments"].items()) {
        heard.push_back({.time = {.start = time_in(segment["start"]), .end = time_in(segment["end"])},
                         .text = one_line(segment["text"].text())});
    }
    if (heard.empty() && answer["text"]) {
        heard.push_back({.time = {.end = sound.seconds()}, .text = one_line(answer["text"].text())});
    } else if (!answer["segments"]) {
        fail(ErrorCode::temporary, fmt::format("{} answered with no transcript.", settings_->server_origin),
             "Check speech.base_url, which usually ends in /v1, then ingest again.");
    }
    return heard;
}

std::vector<SpokenWords> Transcriber::run_whisper(const Sound& sound) const {
    constexpr std::size_t most_threads = 8;  // More make it no faster.
    static Slots slots;
    const TemporaryFolder folder;
    const std::string wav = sound.wav();
    MemoryStream bytes(wav);
    const std::string& language = settings_->speech_language;
    std::vector<std::string> argv{program_, "--model", model_, "--file",
                                  copy_into(folder, "sound.wav", bytes)};
    argv.append_range(std::vector<std::string>{"--language", language.empty() ? "auto" : language,
                                               "--threads",
                                               std::to_string(std::min(settings_->threads, most_threads)),
                                               "--output-json", "--output-file", "heard", "--no-prints"});

    ProcessLimits limits =
        tool_limits(*settings_, folder, settings_->recording_seconds, "limits.recording_seconds");
    add_kernels(program_, argv, limits);

    const Slots::Held slot(slots, std::max<std::size_t>(1, settings_->threads / most_threads));
    ChildProcess process(std::move(argv), std::move(limits));
    require_success(process, "whisper-cli", folder);

    JsonParser parser;
    const std::string json = attempt([&] { return read_file(folder.path() / "heard.json"); }).value_or("");
    const JsonValue segments = parser.parse(decode_text(json)).value_or(JsonValue())["transcription"];
    if (!segments) {
        // It ends with status 0 after its help, where it does not know a language.
        const std::string_view errors = trim(process.error_tail());
        fail(ErrorCode::bad_input,
             fmt::format("whisper-cli wrote no transcript{}.",
                         errors.contains("--vad") ? "" : last_words(errors, folder)),
             "Check that speech.language is auto, or a code such as en.");
    }
    std::vector<SpokenWords> heard;
    for (const JsonValue segment : segments.items()) {
        const JsonValue ms = segment["offsets"];
        heard.push_back({.time = {.start = time_in(ms["from"]) / 1000, .end = time_in(ms["to"]) / 1000},
                         .text = one_line(segment["text"].text())});
    }
    return heard;
}

}  // namespace recount
