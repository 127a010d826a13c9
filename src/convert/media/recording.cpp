#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "convert/formats.hpp"
#include "convert/media/key_frames.hpp"
#include "convert/media/media.hpp"
#include "convert/media/speech.hpp"
#include "convert/text_input.hpp"

namespace recount {
namespace {

constexpr auto audio_types =
    std::to_array<std::string_view>({"aac", "aif", "aiff", "amr", "caf", "flac", "m4a", "m4b", "mka", "mp3",
                                     "oga", "ogg", "opus", "wav", "weba", "wma"});
constexpr auto video_types =
    std::to_array<std::string_view>({"3g2", "3gp", "avi", "flv", "m2ts", "m4v", "mkv", "mov", "mp4", "mpeg",
                                     "mpg", "mts", "ogv", "ts", "webm", "wmv"});

/// A TypeScript file is text, and so is an error page that was saved in a recording's place.
Match match(const Probe& probe, bool is_named) {
    if (!is_named || probe.head.empty()) {
        return is_named ? Match::by_name : Match::none;
    }
    return looks_like_text(probe.head) ? Match::none : Match::by_content;
}

Match recognise_audio(const Probe& probe) {
    return match(probe, std::ranges::contains(audio_types, probe.extension));
}

Match recognise_video(const Probe& probe) {
    return match(probe, std::ranges::contains(video_types, probe.extension));
}

constexpr std::string_view lacks_speech = "Its speech is not transcribed yet.";
constexpr std::string_view lacks_frames = "The text in its frames is not read yet.";

Result<void> find_audio_tools(const ConvertOptions& options) {
    return Transcriber::find(media_of(options))
        .and_then([](const Transcriber& /*found*/) { return Ffmpeg::locate(); })
        .transform([](const auto& /*program*/) {})
        .transform_error([](Error error) { return prefaced(lacks_speech, std::move(error)); });
}

Result<void> find_video_tools(const ConvertOptions& options) {
    const MediaSettings& settings = media_of(options);
    const bool reads_frames = settings.frame_seconds > 0 && Ocr::locate(settings) && Ffmpeg::locate();
    return reads_frames ? Result<void>() : find_audio_tools(options);
}

/// Writes as much of one recording as the tools that are there can read.
class Recording {
public:
    Recording(const Input& input, Draft& draft)
        : input_(input), settings_(media_of(input.options)), draft_(draft) {}

    void write(bool may_have_frames) {
        const Result<std::filesystem::path> program = Ffmpeg::locate();
        if (program) {
            credit(draft_, Ffmpeg::id(*program));
            write_tracks(Ffmpeg(settings_, input_.bytes));
        } else if (!write_subtitles()) {
            missing_.push_back(prefaced(lacks_speech, program.error()));
        } else if (may_have_frames && settings_.frame_seconds > 0) {
            missing_.push_back(prefaced(lacks_frames, program.error()));
        }
        draft_.description().author = Role::other;
        for (const Error& error : missing_) {
            draft_.warn(error.message());
            wait_for(draft_, error);
        }
        if (!missing_.empty() && !draft_.has_text()) {
            delay(draft_, missing_.front());
        }
    }

private:
    void write_tracks(const Ffmpeg& file) {
        const Tracks tracks = file.tracks();
        describe(tracks);
        if (!write_subtitles() && tracks.has_sound) {
            transcribe(file);
        }
        if (!tracks.has_frames || settings_.frame_seconds == 0) {
            return;
        }
        if (const Result<Ocr> ocr = Ocr::find(settings_)) {
            write_key_frames(file, tracks.seconds, *ocr, settings_, draft_);
        } else {
            missing_.push_back(prefaced(lacks_frames, ocr.error()));
        }
    }

    void describe(const Tracks& tracks) {
        constexpr std::int64_t year_ms = std::int64_t{365} * 86'400'000;
        Description& description = draft_.description();
        description.title = tracks.title;
        // A device without a clock writes the first day of 1904 or 1970.
        if (const auto time = parse_time(tracks.created, input_.options.zone);
            time && time->unix_ms > year_ms) {
            description.time = input_.options.localised(*time);
            description.time_source = TimeSource::metadata;
        }
    }

    /// False if there are none with words.
    bool write_subtitles() {
        const std::optional<Companion>& subtitles = input_.subtitles;
        if (!subtitles || !looks_like_text(std::string_view(subtitles->bytes).substr(0, Probe::head_bytes))) {
            return false;
        }
        MemoryStream bytes(subtitles->bytes);
        subtitles_converter.convert({.name = subtitles->name, .bytes = bytes, .options = input_.options},
                                    draft_);
        if (draft_.has_text()) {
            credit(draft_, subtitles_converter.id());
            draft_.description().metadata["subtitles"] = {.values = {subtitles->name}};
        }
        return draft_.has_text();
    }

    void transcribe(const Ffmpeg& file) {
        const Result<Transcriber> transcriber = Transcriber::find(settings_);
        if (!transcriber) {
            missing_.push_back(prefaced(lacks_speech, transcriber.error()));
            return;
        }
        const Result<void> done = attempt(
            [&] { file.read_sound([&](Stream& samples) { write_speech(samples, *transcriber, draft_); }); });
        if (!done && done.error().code == ErrorCode::temporary) {
            delay(draft_, done.error());
        }
        require(done);
    }

    const Input& input_;
    const MediaSettings& settings_;
    Draft& draft_;
    std::vector<Error> missing_;
};

void convert_audio(const Input& input, Draft& draft) {
    Recording(input, draft).write(false);
}

void convert_video(const Input& input, Draft& draft) {
    Recording(input, draft).write(true);
}

}  // namespace

bool is_recording_type(std::string_view extension) {
    return std::ranges::contains(audio_types, extension) || std::ranges::contains(video_types, extension);
}

const Converter audio_converter{
    .name = "audio", .recognise = recognise_audio, .convert = convert_audio, .find_tools = find_audio_tools};
const Converter video_converter{
    .name = "video", .recognise = recognise_video, .convert = convert_video, .find_tools = find_video_tools};

}  // namespace recount
