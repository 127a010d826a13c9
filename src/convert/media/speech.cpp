#include "convert/media/speech.hpp"

#include <cmath>

#include <re2/re2.h>

#include "base/text.hpp"
#include "convert/markup.hpp"

namespace recount {
namespace {

/// Whisper notes what is not speech, as in "[BLANK_AUDIO]" or "(door closes)".
bool is_speech(std::string_view text) {
    static const RE2 notes(R"((?:\[[^\]]*\]|\([^)]*\)|\*[^*]*\*|[^\pL\pN])*)");
    return !RE2::FullMatch(text, notes);
}

class Paragraphs {
public:
    Paragraphs(Draft& draft, std::string by)
        : draft_(draft), made_{.kind = DerivationKind::transcription, .by = std::move(by)} {}

    void add(const SpokenWords& words) {
        constexpr double pause_seconds = 2;
        constexpr double usual_seconds = 15;
        const bool ends_sentence = text_.ends_with('.') || text_.ends_with('?') || text_.ends_with('!');
        const double patience = ends_sentence ? 1 : 2;
        if (words.time.start - time_.end > patience * pause_seconds ||
            time_.end - time_.start > patience * usual_seconds) {
            end();
        }
        time_ = {.start = text_.empty() ? words.time.start : time_.start, .end = words.time.end};
        text_.append(text_.empty() ? "" : " ").append(words.text);
    }

    void end() {
        draft_.locate({.seconds = std::round(time_.start * 10) / 10, .derivation = made_});
        draft_.block(markup::escape(text_));
        text_.clear();
    }

private:
    Draft& draft_;
    Derivation made_;
    Interval time_;
    std::string text_;
};

}  // namespace

void write_speech(Stream& samples, const Transcriber& transcriber, Draft& draft) {
    credit(draft, transcriber.id());
    Paragraphs paragraphs(draft, transcriber.id());
    double offset = 0;
    for (Sound sound = Sound::take(samples); !sound.empty(); sound = Sound::take(samples)) {
        const bool is_silent = !sound.audible_in({.end = sound.seconds()});
        for (const SpokenWords& words : is_silent ? std::vector<SpokenWords>() : transcriber.hear(sound)) {
            if (const auto time = sound.audible_in(words.time); time && is_speech(words.text)) {
                paragraphs.add(
                    {.time = {.start = offset + time->start, .end = offset + time->end}, .text = words.text});
            }
        }
        offset += sound.seconds();
    }
    paragraphs.end();
}

}  // namespace recount
