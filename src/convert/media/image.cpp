#include <algorithm>
#include <array>

#include "convert/media/ffmpeg.hpp"
#include "convert/media/media.hpp"
#include "convert/media/ocr.hpp"
#include "convert/text_input.hpp"

namespace recount {
namespace {

/// HEIC and AVIF, which are a video's frame in a video's container.
bool is_still_video(std::string_view head) {
    constexpr auto brands = std::to_array<std::string_view>({"ftypheic", "ftypheix", "ftypmif1", "ftypavif"});
    return head.size() > 12 && std::ranges::contains(brands, head.substr(4, 8));
}

Match recognise_image(const Probe& probe) {
    const bool is_named = is_picture_type(probe.extension);
    if (!probe.head.empty() && looks_like_text(probe.head)) {
        return is_named && is_ocr_format(probe.head) ? Match::by_content : Match::none;
    }
    // Cameras' raw files and other formats start as TIFF does, so a name that says otherwise is believed.
    if ((is_named || probe.extension.empty()) && (is_ocr_format(probe.head) || is_still_video(probe.head))) {
        return Match::by_content;
    }
    return is_named ? Match::by_name : Match::none;
}

Error for_picture(Error error) {
    return prefaced("A picture is read by OCR.", std::move(error));
}

Result<void> find_tools(const ConvertOptions& options) {
    return Ocr::locate(media_of(options))
        .transform([](const auto& /*program*/) {})
        .transform_error(for_picture);
}

OcrText read_picture(const Input& input, const Ocr& ocr, Draft& draft) {
    if (!is_still_video(input.bytes.peek(Probe::head_bytes))) {
        return ocr.read(input.bytes);
    }
    const Result<std::filesystem::path> ffmpeg = Ffmpeg::locate();
    if (!ffmpeg) {
        delay(draft, prefaced("HEIC and AVIF pictures are opened by FFmpeg.", ffmpeg.error()));
    }
    credit(draft, Ffmpeg::id(*ffmpeg));
    std::string grey;
    Ffmpeg(media_of(input.options), input.bytes).read_picture([&](Stream& picture) {
        grey = picture.read_all(input.options.limits.whole_file_bytes);
    });
    MemoryStream picture(grey);
    return ocr.read(picture);
}

void convert_image(const Input& input, Draft& draft) {
    draft.description().author = Role::other;
    const Result<Ocr> ocr = Ocr::find(media_of(input.options));
    if (!ocr) {
        delay(draft, for_picture(ocr.error()));
    }
    const OcrText text = read_picture(input, *ocr, draft);
    for (const OcrParagraph& paragraph : text.paragraphs) {
        ocr->write({&paragraph, 1}, {.page = text.pages > 1 ? std::optional(paragraph.page) : std::nullopt},
                   draft);
    }
    if (text.is_doubtful) {
        draft.warn(doubt_about(""));
    }
}

}  // namespace

bool is_picture_type(std::string_view extension) {
    constexpr auto types =
        std::to_array<std::string_view>({"png", "jpg", "jpeg", "jfif", "tif", "tiff", "gif", "bmp", "webp",
                                         "jp2", "pbm", "pgm", "ppm", "heic", "heif", "avif"});
    return std::ranges::contains(types, extension);
}

const Converter image_converter{
    .name = "image", .recognise = recognise_image, .convert = convert_image, .find_tools = find_tools};

}  // namespace recount
