#include "convert/media/tools.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "convert/media/ffmpeg.hpp"
#include "convert/media/media.hpp"
#include "convert/media/ocr.hpp"

namespace recount {

namespace fs = std::filesystem;

namespace {

/// Whether one of the tools has one of the names, in any version.
bool has_tool(std::span<const std::string> tools, std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(tools, [&](std::string_view tool) {
        return std::ranges::contains(names, tool.substr(0, tool.find_first_of("/:")));
    });
}

bool has_transcriber(std::span<const std::string> tools) {
    return has_tool(tools, {"whisper.cpp", "openai_compatible"});
}

}  // namespace

fs::path Toolset::folder() const {
    const std::string given = environment(std::string(variable));
    return fs::absolute(given.empty() ? xdg_folder("XDG_CACHE_HOME", ".cache") / "recount" / name
                                      : fs::path(given));
}

Result<fs::path> Toolset::find(std::string_view program) const {
    const bool is_pinned = !environment(std::string(variable)).empty();
    auto found = find_program((folder() / "bin" / program).native());
    if (!found && !is_pinned) {
        found = find_program(program);
    }
    if (found) {
        return fs::absolute(*found);
    }
    return std::unexpected(
        Error{.code = ErrorCode::unavailable,
              .problem = fmt::format("The program {} is not installed{}.", program,
                                     is_pinned ? fmt::format(" where {} points", variable) : ""),
              .next_step = fmt::format("Run `make {}` in Recount's sources{}, then ingest again.", name,
                                       is_pinned ? "" : " or put it on PATH")});
}

const MediaSettings& media_of(const ConvertOptions& options) {
    static const MediaSettings off{.uses_ocr = false, .uses_speech = false};
    return options.media ? *options.media : off;
}

Result<fs::path> find_speech_model(const MediaSettings& settings) {
    const std::string& name = settings.speech_model;
    const bool is_file = name.ends_with(".bin");
    fs::path file = speech_tools.folder() / "models" / fmt::format("{}.bin", file_name(name));
    if (is_file) {
        file = fs::absolute(name.starts_with("~/") ? environment("HOME") + name.substr(1) : name);
    }
    if (std::error_code unreadable; fs::is_regular_file(file, unreadable)) {
        return file;
    }
    const std::string step = is_file ? "Correct speech.model"
                                     : fmt::format("Run `make speech MODEL={}{}` in Recount's sources",
                                                   name.contains('/') ? "" : "openai/", name);
    return std::unexpected(Error{.code = ErrorCode::unavailable,
                                 .problem = fmt::format("The speech model {} is not installed.", name),
                                 .next_step = step + ", then ingest again."});
}

std::string media_fingerprint(const MediaSettings& settings) {
    std::string text = fmt::format(
        "{} {} {} {} {} {} {} {} {} {}", settings.uses_ocr, join(settings.ocr_languages, "+"),
        settings.uses_speech, settings.speech_model, settings.speech_language, settings.server_origin,
        settings.ocr_seconds, settings.recording_seconds, settings.memory_bytes, settings.file_bytes);
    text +=
        fmt::format(" {} {} {}", settings.frame_seconds, settings.most_frames, settings.reads_attachments);
    for (const Result<fs::path>& found :
         {ocr_tools.find("tesseract"), speech_tools.find("ffmpeg"), speech_tools.find("ffprobe"),
          speech_tools.find("whisper-cli"), find_speech_model(settings)}) {
        text += " " + found.transform(installation_of).value_or("");
    }
    return text;
}

bool may_need_tools(std::string_view extension, const ConvertOptions& options) {
    if (extension == "pdf" || is_picture_type(extension)) {
        return Ocr::locate(media_of(options)).has_value();
    }
    return is_recording_type(extension) && Ffmpeg::locate();
}

ProcessLimits tool_limits(const MediaSettings& settings, const TemporaryFolder& folder, std::int64_t seconds,
                          std::string_view seconds_key) {
    constexpr std::size_t output_bytes = std::size_t{256} << 20U;
    return {
        .time = std::chrono::seconds(seconds),
        .memory_bytes = settings.memory_bytes,
        .advice = fmt::format("If the file is sound, raise `{}` or `limits.media_memory_mb`.", seconds_key),
        .folder = folder.path(),
        .output_bytes = settings.file_bytes + output_bytes,
        // Threads that spin while they wait take many times as long on a busy machine.
        .variables = {"OMP_WAIT_POLICY=passive"}};
}

void require_success(ChildProcess& process, std::string_view name, const TemporaryFolder& folder) {
    if (const Exit exit = process.wait(); !exit.succeeded()) {
        fail(ErrorCode::bad_input,
             fmt::format("{} {}{}.", name, exit.describe(), last_words(process.error_tail(), folder)));
    }
}

Error prefaced(std::string_view preface, Error error) {
    error.problem = fmt::format("{} {}", preface, error.problem);
    return error;
}

void credit(Draft& draft, const std::string& tool) {
    if (std::vector<std::string>& tools = draft.toolwork().tools; !std::ranges::contains(tools, tool)) {
        tools.push_back(tool);
    }
}

void wait_for(Draft& draft, const Error& cause) {
    Revisit& revisit = draft.toolwork().revisit;
    revisit =
        std::max(revisit, cause.code == ErrorCode::temporary ? Revisit::next_run : Revisit::after_setup);
}

void require_no_lost_text(const Description& before, Draft& draft) {
    const auto field = before.metadata.find(tools_field);
    if (draft.toolwork().revisit == Revisit::never || field == before.metadata.end()) {
        return;
    }
    const std::vector<std::string>& old = field->second.values;
    const std::vector<std::string>& now = draft.toolwork().tools;
    if ((has_tool(old, {"tesseract"}) && !has_tool(now, {"tesseract"})) ||
        (has_transcriber(old) && !has_transcriber(now) && !has_tool(now, {"subtitles"}))) {
        fail(ErrorCode::unavailable,
             "It would lose text that a tool read before. " + join(draft.description().warnings, " "));
    }
}

void delay(Draft& draft, Error cause) {
    wait_for(draft, cause);
    cause.code = ErrorCode::unavailable;
    throw Failure(std::move(cause));
}

}  // namespace recount
