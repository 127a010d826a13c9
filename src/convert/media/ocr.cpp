#include "convert/media/ocr.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/decode.hpp"
#include "base/text.hpp"
#include "convert/markup.hpp"

namespace recount {

bool is_ocr_format(std::string_view head) {
    using namespace std::string_view_literals;
    constexpr std::array signatures{
        "\x89PNG\r\n\x1a\n"sv, "\xFF\xD8\xFF"sv, "II*\0"sv, "MM\0*"sv, "GIF87a"sv, "GIF89a"sv,
        "\0\0\0\x0CjP  \r\n"sv};
    constexpr std::size_t shortest = 12;
    if (head.size() < shortest) {
        return false;
    }
    const bool is_netpbm = head[0] == 'P' && head[1] >= '4' && head[1] <= '6' && head[2] == '\n' &&
                           (is_digit(head[3]) || head[3] == '#');
    return std::ranges::any_of(signatures, [&](std::string_view start) { return head.starts_with(start); }) ||
           (head.starts_with("RIFF") && head.substr(8, 4) == "WEBP") ||
           (head.starts_with("BM") && head.substr(6, 4) == "\0\0\0\0"sv) || is_netpbm;
}

std::string doubt_about(std::string_view where) {
    return fmt::format(
        "OCR left out some text{} that it could not make out. If that is in another language, add it to "
        "ocr.languages.",
        where);
}

Result<std::filesystem::path> Ocr::locate(const MediaSettings& settings) {
    if (!settings.uses_ocr) {
        return std::unexpected(Error{.code = ErrorCode::unavailable,
                                     .problem = "OCR is switched off.",
                                     .next_step = "Set ocr.provider to tesseract, then ingest again."});
    }
    return ocr_tools.find("tesseract");
}

Result<Ocr> Ocr::find(const MediaSettings& settings) {
    const Result<std::filesystem::path> program = locate(settings);
    if (!program) {
        return std::unexpected(program.error());
    }
    const ProcessLimits limits{.time = std::chrono::seconds(settings.ocr_seconds)};
    // One that does not list them is tried all the same, and then fails in its own words.
    const std::string listed = ask_program(*program, "--list-langs", limits);
    for (const std::string& language : settings.ocr_languages) {
        if (!listed.empty() && !std::ranges::contains(split(listed, '\n'), language)) {
            return std::unexpected(Error{
                .code = ErrorCode::temporary,
                .problem = fmt::format("Tesseract has no data for the language \"{}\".", language),
                .next_step = fmt::format("Set ocr.languages to some that `{} --list-langs` prints, such as "
                                         "eng or deu, then ingest again.",
                                         program->string())});
        }
    }
    const std::string name = with_version("tesseract", ask_program(*program, "--version", limits));
    return Ocr(settings, *program, fmt::format("{}:{}", name, join(settings.ocr_languages, ",")));
}

OcrText Ocr::read(Stream& picture) const {
    constexpr std::size_t table_bytes = std::size_t{256} << 20U;
    static Slots slots;
    // Tesseract takes any other file for a list of paths and addresses, and opens those.
    if (!is_ocr_format(picture.peek(Probe::head_bytes))) {
        fail(ErrorCode::bad_input, "This file is not a picture, or is too damaged to read.");
    }
    const TemporaryFolder folder;
    const std::filesystem::path file = copy_into(folder, "picture", picture);
    ProcessLimits limits = tool_limits(*settings_, folder, settings_->ocr_seconds, "limits.ocr_seconds");
    limits.variables.emplace_back("OMP_THREAD_LIMIT=1");  // Pages are read side by side instead.

    const Slots::Held slot(slots, settings_->threads);
    // Mode 1 first finds which way up the page is.
    ChildProcess process(
        {program_, file, "stdout", "-l", join(settings_->ocr_languages, "+"), "--psm", "1", "tsv"},
        std::move(limits));
    process.close_input();
    OcrText text = read_ocr_table(decode_text(process.read_all(table_bytes)));
    require_success(process, "tesseract", folder);
    if (text.pages == 0) {
        fail(ErrorCode::bad_input,
             fmt::format("tesseract read no page{}.", last_words(process.error_tail(), folder)));
    }
    return text;
}

void Ocr::write(std::span<const OcrParagraph> paragraphs, Location place, Draft& draft) const {
    credit(draft, id_);
    place.derivation = {.kind = DerivationKind::ocr, .by = id_};
    for (const OcrParagraph& paragraph : paragraphs) {
        std::string markdown;
        for (const std::string& line : paragraph.lines) {
            markdown += markup::escape(line) + "\n";
        }
        place.region = paragraph.region;
        draft.locate(place);
        draft.block(markdown);
    }
}

}  // namespace recount
