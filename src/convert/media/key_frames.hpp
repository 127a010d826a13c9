#pragma once

#include "convert/media/ffmpeg.hpp"
#include "convert/media/ocr.hpp"

namespace recount {

/// Looks at a video's frames at even steps, and reads those that differ from the last one read. A line is
/// written when it comes into view, and not again while it stays. `seconds` is the video's length, or zero.
void write_key_frames(const Ffmpeg& video, double seconds, const Ocr& ocr, const MediaSettings& settings,
                      Draft& draft);

}  // namespace recount
