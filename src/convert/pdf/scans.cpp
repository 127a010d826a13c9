#include "convert/pdf/scans.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "convert/pdf/describe.hpp"
#include "convert/pdf/wording.hpp"

namespace recount::pdf {
namespace {

std::string without_spaces(std::string text) {
    std::erase(text, ' ');
    return text;
}

/// A stamp on a scan, or a title over a picture, is in the drawn page too.
void drop_typed(std::vector<OcrParagraph>& paragraphs, std::span<const Block> typed) {
    std::string known;
    for (const Block& block : typed) {
        for (const Block::Line& line : block.lines) {
            known += without_spaces(text_of(line.text));
        }
    }
    for (OcrParagraph& paragraph : paragraphs) {
        std::erase_if(paragraph.lines,
                      [&](const std::string& line) { return known.contains(without_spaces(line)); });
    }
}

}  // namespace

void Scans::add(int number) {
    if (!ocr_) {
        ocr_ = Ocr::find(settings_);
    }
    if (!*ocr_) {
        unread_.push_back(number);
        return;
    }
    // A page that fails ends the file before more are begun.
    if (readings_.size() >= settings_.threads) {
        (void)readings_[readings_.size() - settings_.threads].text.get();
    }
    readings_.push_back(
        {.number = number, .text = std::async(std::launch::async, &Scans::read, this, number)});
}

OcrText Scans::read(int number) const {
    // A drawn page takes up to 18 MB, so only those that OCR has time for are drawn, of all files together.
    static Slots slots;
    const Slots::Held slot(slots, settings_.threads);
    const std::string page = draw_(number);
    MemoryStream picture(page);
    return (*ocr_)->read(picture);
}

void Scans::write(int number, std::span<const Block> typed) {
    if (!ocr_ || readings_.empty() || readings_.front().number != number) {
        return;
    }
    OcrText text = readings_.front().text.get();
    readings_.pop_front();
    drop_typed(text.paragraphs, typed);
    (*ocr_)->write(text.paragraphs, {.page = number}, draft_);
    if (text.is_doubtful) {
        doubtful_.push_back(number);
    }
}

void Scans::finish() {
    if (!doubtful_.empty()) {
        draft_.warn(doubt_about(" on " + name_pages(doubtful_)));
    }
    if (!ocr_ || *ocr_) {
        return;
    }
    const Error& cause = ocr_->error();
    draft_.warn(fmt::format("There is no readable text on {}: OCR is needed. {}", name_pages(unread_),
                            cause.message()));
    wait_for(draft_, cause);
    if (!draft_.has_text()) {
        delay(draft_, prefaced("This PDF has no text that can be read without OCR.", cause));
    }
}

}  // namespace recount::pdf
