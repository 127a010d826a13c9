#include "convert/media/key_frames.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount {
namespace {

/// The next PGM file, as FFmpeg writes them; empty at the end.
std::string take_frame(Stream& frames) {
    constexpr std::size_t line_bytes = 32;
    constexpr std::int64_t longest_side = 16'384;
    std::string head(frames.read_line(line_bytes));
    const std::string size(frames.read_line(line_bytes));
    head.append(size).append(frames.read_line(line_bytes));
    std::size_t pixels = 1;
    for (const std::string_view side : split(size, ' ')) {
        pixels *= std::clamp<std::int64_t>(parse_integer(side).value_or(0), 0, longest_side);
    }
    const std::string body = frames.take(pixels);
    return body.empty() || body.size() < pixels ? "" : head + body;
}

/// Compression changes many pixels a little, and a new word changes a few a lot.
bool differs(std::string_view frame, std::string_view last) {
    constexpr int visible_change = 64;
    constexpr std::size_t few_pixels = 40;
    if (frame.size() != last.size()) {
        return true;
    }
    std::size_t changed = 0;
    for (std::size_t i = 0; i < frame.size(); ++i) {
        const int change = static_cast<unsigned char>(frame[i]) - static_cast<unsigned char>(last[i]);
        changed += std::abs(change) > visible_change ? 1 : 0;
    }
    return changed > few_pixels;
}

/// Takes out the lines that were `in_view`, which become those of this frame.
void keep_new_lines(std::vector<OcrParagraph>& paragraphs, std::set<std::string>& in_view) {
    std::set<std::string> now;
    for (OcrParagraph& paragraph : paragraphs) {
        now.insert(paragraph.lines.begin(), paragraph.lines.end());
        std::erase_if(paragraph.lines, [&](const std::string& line) { return in_view.contains(line); });
    }
    // A cut to the speaker and back shows nothing new.
    if (!now.empty()) {
        in_view = std::move(now);
    }
}

}  // namespace

void write_key_frames(const Ffmpeg& video, double seconds, const Ocr& ocr, const MediaSettings& settings,
                      Draft& draft) {
    constexpr double longest_step = 86'400;
    const double spread =
        std::min(longest_step, std::ceil(seconds / static_cast<double>(settings.most_frames)));
    const std::int64_t step =
        std::max(settings.frame_seconds, static_cast<std::int64_t>(std::max(spread, 0.0)));
    std::int64_t count = 0;
    video.read_frames(step, settings.most_frames, [&](Stream& frames) {
        std::string last;
        std::set<std::string> in_view;
        for (std::string frame = take_frame(frames); !frame.empty(); frame = take_frame(frames), ++count) {
            if (differs(frame, last)) {
                last = std::move(frame);
                MemoryStream picture(last);
                OcrText text = ocr.read(picture);
                keep_new_lines(text.paragraphs, in_view);
                ocr.write(text.paragraphs, {.seconds = static_cast<double>(count * step)}, draft);
            }
        }
    });
    if (seconds <= 0 && count == settings.most_frames) {
        draft.warn(fmt::format(
            "Only the frames of its first {} seconds were read: `limits.video_frames` allows more.",
            count * step));
    }
}

}  // namespace recount
