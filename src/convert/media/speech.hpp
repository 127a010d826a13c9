#pragma once

#include "convert/media/transcriber.hpp"

namespace recount {

/// Transcribes what `Ffmpeg::read_sound` gives piece by piece, and writes it as short paragraphs, each
/// located at its first word.
void write_speech(Stream& samples, const Transcriber& transcriber, Draft& draft);

}  // namespace recount
