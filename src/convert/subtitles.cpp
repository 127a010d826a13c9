#include <algorithm>
#include <optional>
#include <utility>

#include <re2/re2.h>

#include "base/text.hpp"
#include "convert/formats.hpp"
#include "convert/html/dom.hpp"
#include "convert/markup.hpp"
#include "convert/text_input.hpp"

namespace recount {
namespace {

struct Cue {
    std::optional<double> start;  ///< In seconds. Text before the first timing has none.
    double end = 0;
    std::vector<std::string> lines;
};

/// Of "01:02:03,450" or "02:03.450".
double seconds_in(std::string_view stamp) {
    double seconds = 0;
    for (const std::string_view field : split(stamp, ':')) {
        seconds = (seconds * 60) + parse_number(replace_all(field, ",", ".")).value_or(0);
    }
    return seconds;
}

std::optional<Cue> read_timing(std::string_view line) {
    static const RE2 timing(
        R"(\s*((?:\d{1,4}:){1,2}\d\d?(?:[.,]\d{1,9})?)\s*--?>\s*((?:\d{1,4}:){1,2}\d\d?(?:[.,]\d{1,9})?))");
    std::string_view start;
    std::string_view end;
    if (!line.contains("->") || !RE2::Consume(&line, timing, &start, &end)) {
        return std::nullopt;
    }
    return Cue{.start = seconds_in(start), .end = seconds_in(end)};
}

/// Without styles, word timings and entities. A voice tag becomes a line end, the name and a tab.
std::string plain_line(std::string_view written) {
    static const RE2 voice(R"(<v(?:\.[^ >]*)? +([^<>]*)>)");
    static const RE2 style(R"(</?(?:[biuvc]|font|ruby|rt|lang)(?:[ .][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\})");
    std::string line(written);
    if (line.contains('<') || line.contains('{')) {
        RE2::GlobalReplace(&line, voice, "\n\\1\t");
        RE2::GlobalReplace(&line, style, "");
    }
    return line.contains('&') ? html::Document(replace_all(line, "<", "&lt;")).root().text() : line;
}

/// Joins cues into paragraphs, each located at its first cue, and each a turn if its speaker is named.
class Transcript {
public:
    explicit Transcript(Draft& draft) : draft_(draft) {}

    void add(Cue cue) {
        constexpr double pause_seconds = 3;
        if (cue.lines.empty()) {
            return;
        }
        if (!cue.start || *cue.start - last_.end > pause_seconds || is_full()) {
            end_paragraph();
        }
        std::string speaker;
        for (const std::string& line : std::span(cue.lines).subspan(repeated_lines(cue))) {
            for (const std::string_view piece : split(line, '\n')) {
                add_words(piece, cue.start, speaker);
            }
        }
        last_ = std::move(cue);
    }

    void end_paragraph() {
        if (words_.empty()) {
            return;
        }
        draft_.locate({.seconds = start_});
        if (speaker_.empty()) {
            draft_.block(markup::escape(words_));
        } else {
            draft_.turn({.speaker = {.name = speaker_}}, speaker_ + ": ", words_);
        }
        words_.clear();
    }

private:
    /// Captions that roll show the last line again above the next. A lone line may be said twice.
    [[nodiscard]] std::size_t repeated_lines(const Cue& cue) const {
        constexpr double instant = 0.1;
        const bool is_held = cue.start && cue.end - *cue.start < instant;
        if (!cue.start || *cue.start - last_.end > instant ||
            (cue.lines.size() == 1 && last_.lines.size() == 1 && !is_held)) {
            return 0;
        }
        std::size_t count = std::min({cue.lines.size(), last_.lines.size(), std::size_t{4}});
        while (count > 0 &&
               !std::ranges::equal(std::span(last_.lines).last(count), std::span(cue.lines).first(count))) {
            --count;
        }
        return count;
    }

    [[nodiscard]] bool is_full() const {
        constexpr std::size_t usual_bytes = 300;
        const bool ends_sentence = words_.ends_with('.') || words_.ends_with('?') || words_.ends_with('!');
        return words_.size() >= (ends_sentence ? usual_bytes : 2 * usual_bytes);
    }

    void add_words(std::string_view words, std::optional<double> start, std::string& speaker) {
        static const RE2 named(R"((?:- ?|>> ?)?(\p{Lu}[\pL.'’-]*(?: [\p{Lu}\d(][\pL\d.'’()/-]*){0,3}): +)");
        std::string_view name;
        if (const std::size_t tab = words.find('\t'); tab != std::string_view::npos) {
            speaker = one_line(words.substr(0, tab));
            words.remove_prefix(tab);
        } else if (words.contains(": ") && RE2::Consume(&words, named, &name)) {
            speaker = name;
        }
        if (trim(words).empty()) {
            return;
        }
        if (speaker != speaker_) {
            end_paragraph();
            speaker_ = speaker;
        }
        start_ = words_.empty() ? start : start_;
        words_.append(words_.empty() ? "" : " ").append(one_line(words));
    }

    Draft& draft_;
    Cue last_;
    std::optional<double> start_;
    std::string speaker_;
    std::string words_;
};

/// Whether a block of WebVTT that starts with this line is not spoken.
bool is_aside(std::string_view line) {
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    return word == "WEBVTT" || word == "NOTE" || word == "STYLE" || word == "REGION";
}

Match recognise_subtitles(const Probe& probe) {
    return probe.extension == "srt" || probe.extension == "vtt" ? Match::by_name : Match::none;
}

void convert_subtitles(const Input& input, Draft& draft) {
    constexpr std::size_t max_cue_lines = 100;
    draft.description().author = Role::other;
    TextInput text(input, draft);
    const bool is_web = trim(text.stream().peek(64)).starts_with("WEBVTT");
    Transcript transcript(draft);
    Cue cue;
    std::size_t block_lines = 0;
    bool in_aside = false;
    bool may_be_name = false;  // Whether the last line kept could be the next cue's number or name.
    for (std::string_view line = text.read_line(); !line.empty(); line = text.read_line()) {
        if (std::optional<Cue> next = read_timing(line)) {
            cue.lines.resize(cue.lines.size() - (may_be_name ? 1 : 0));
            transcript.add(std::exchange(cue, std::move(*next)));
            in_aside = may_be_name = false;
            block_lines = 1;
            continue;
        }
        const std::string words = one_line(line);
        in_aside = block_lines == 0 ? is_web && is_aside(words) : in_aside;
        block_lines = line == "\n" ? 0 : block_lines + 1;
        may_be_name = may_be_name && words.empty();
        if (cue.lines.size() >= max_cue_lines && !words.empty()) {
            transcript.add(std::exchange(cue, {.start = cue.start, .end = cue.end}));
        }
        if (std::string plain = in_aside ? "" : plain_line(words); !trim(plain).empty()) {
            may_be_name = is_web ? block_lines == 1 : parse_integer(words).has_value();
            cue.lines.push_back(std::move(plain));
        }
    }
    if (!cue.start && !cue.lines.empty()) {
        draft.warn("It has no line such as 00:00:01,000 --> 00:00:04,000, so its text has no times.");
    }
    transcript.add(std::move(cue));
    transcript.end_paragraph();
}

}  // namespace

const Converter subtitles_converter{
    .name = "subtitles", .recognise = recognise_subtitles, .convert = convert_subtitles};

}  // namespace recount
