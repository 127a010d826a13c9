#include "convert/media/ffmpeg.hpp"

#include <fmt/format.h>

#include "base/decode.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

/// Formats that hold their own content. Playlists and scripts (hls, dash, concat, sdp and the like) name
/// other files and addresses, and FFmpeg knows them by their bytes, whatever the file is called.
constexpr std::string_view containers =
    "aac,aiff,amr,asf,avi,caf,flac,flv,matroska,mov,mp3,mpeg,mpegts,mpegvideo,ogg,wav";

}  // namespace

Result<std::filesystem::path> Ffmpeg::locate() {
    return speech_tools.find("ffmpeg").and_then([](const std::filesystem::path& ffmpeg) {
        return speech_tools.find("ffprobe").transform([&](const auto& /*ffprobe*/) { return ffmpeg; });
    });
}

std::string Ffmpeg::id(const std::filesystem::path& program) {
    // Distributions add to the number, as in "5.1.6-0+deb12u1".
    const std::string answer = ask_program(program, "-version", {});
    return with_version("ffmpeg", replace_all(answer.substr(0, answer.find('\n')), "-", " "));
}

Ffmpeg::Ffmpeg(const MediaSettings& settings, Stream& bytes)
    : settings_(settings), file_(copy_into(folder_, "recording", bytes)) {}

void Ffmpeg::run(std::string_view program, std::string_view options, const Reader& read) const {
    const std::string words = fmt::format("-v error -protocol_whitelist file -format_whitelist {} -i {} {}",
                                          containers, file_.filename().string(), options);
    std::vector<std::string> argv{require(speech_tools.find(program))};
    for (const std::string_view word : split(words, ' ')) {
        argv.emplace_back(word);
    }
    ChildProcess process(std::move(argv), tool_limits(settings_, folder_, settings_.recording_seconds,
                                                      "limits.recording_seconds"));
    process.close_input();
    read(process);
    if (!process.wait().succeeded() && process.error_tail().contains("not on whitelist")) {
        fail(ErrorCode::bad_input,
             "This file is a playlist, or in a format that could make FFmpeg open other files or addresses.",
             "Save it as MP4, MKV, MP3 or WAV.");
    }
    require_success(process, program, folder_);
}

Tracks Ffmpeg::tracks() const {
    constexpr std::size_t answer_bytes = std::size_t{1} << 20U;
    std::string answer;
    run("ffprobe",
        "-of json -show_entries "
        "format=duration:format_tags:stream=codec_type:stream_disposition=attached_pic",
        [&](Stream& json) { answer = decode_text(json.read_all(answer_bytes)); });
    JsonParser parser;
    const JsonValue file = parser.parse(answer).value_or(JsonValue());
    Tracks tracks{.seconds = file["format"]["duration"].number().value_or(0)};
    for (const auto& [name, value] : file["format"]["tags"].members()) {
        if (const std::string key = ascii_lower(name); key == "title" || key == "creation_time") {
            (key == "title" ? tracks.title : tracks.created) = one_line(value.text());
        }
    }
    for (const JsonValue stream : file["streams"].items()) {
        const std::string_view type = stream["codec_type"].text();
        tracks.has_sound |= type == "audio";
        tracks.has_frames |= type == "video" && stream["disposition"]["attached_pic"].integer() != 1;
    }
    return tracks;
}

void Ffmpeg::read_sound(const Reader& read) const {
    // Gaps and a late start are filled with silence, so that a sample's number tells its time.
    run("ffmpeg",
        fmt::format("-nostdin -map 0:a:0 -af aresample=async=1:first_pts=0 -ac 1 -ar {} -f s16le -",
                    samples_per_second),
        read);
}

void Ffmpeg::read_frames(std::int64_t step_seconds, std::int64_t most, const Reader& read) const {
    run("ffmpeg",
        fmt::format("-nostdin -map 0:V:0 -vf fps=1/{}:start_time=0:round=up:eof_action=pass -frames:v {} "
                    "-pix_fmt gray -c:v pgm -f image2pipe -",
                    step_seconds, most),
        read);
}

void Ffmpeg::read_picture(const Reader& read) const {
    run("ffmpeg", "-nostdin -frames:v 1 -pix_fmt gray -c:v pgm -f image2pipe -", read);
}

}  // namespace recount
