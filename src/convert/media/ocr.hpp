#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "convert/media/ocr_table.hpp"
#include "convert/media/tools.hpp"

namespace recount {

/// Tesseract, with the languages that are set. Usable from several threads.
class Ocr {
public:
    /// It runs nothing.
    [[nodiscard]] static Result<std::filesystem::path> locate(const MediaSettings& settings);
    /// Also asks the program for its version and languages. `settings` must outlive the result.
    [[nodiscard]] static Result<Ocr> find(const MediaSettings& settings);

    /// "tesseract/5.5.3:eng,deu"
    [[nodiscard]] const std::string& id() const { return id_; }
    [[nodiscard]] const std::filesystem::path& program() const { return program_; }

    /// Throws a Failure unless `picture` is one that `is_ocr_format`, and the program reads it.
    [[nodiscard]] OcrText read(Stream& picture) const;

    /// Writes each paragraph at `place`, with its region.
    void write(std::span<const OcrParagraph> paragraphs, Location place, Draft& draft) const;

private:
    Ocr(const MediaSettings& settings, std::filesystem::path program, std::string id)
        : settings_(&settings), program_(std::move(program)), id_(std::move(id)) {}

    const MediaSettings* settings_;
    std::filesystem::path program_;
    std::string id_;
};

/// Whether a file that starts with these bytes is a picture that Tesseract opens by itself.
[[nodiscard]] bool is_ocr_format(std::string_view head);

/// The warning for text that `is_doubtful`. `where` follows "text", as in " on page 3".
[[nodiscard]] std::string doubt_about(std::string_view where);

}  // namespace recount
