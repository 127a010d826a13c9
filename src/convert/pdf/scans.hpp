#pragma once

#include <deque>
#include <future>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "convert/media/ocr.hpp"
#include "convert/pdf/blocks.hpp"
#include "convert/pdf/workers.hpp"

namespace recount::pdf {

/// The pages of one PDF that lack text. OCR reads several at once, while the pages after them are laid out. A
/// PDF without such pages never looks for the tool.
class Scans {
public:
    Scans(const MediaSettings& settings, const PageDrawer& draw, Draft& draft)
        : settings_(settings), draw_(draw), draft_(draft) {}

    /// Pages come in order, here and to `write`.
    void add(int number);
    /// Writes what OCR found on the page, if it was added, apart from what `typed` has already.
    void write(int number, std::span<const Block> typed);
    /// Warns of what is left unread, and delays a file that has no other text.
    void finish();
    [[nodiscard]] bool empty() const { return !ocr_; }

private:
    struct Reading {
        int number = 0;
        std::shared_future<OcrText> text;
    };

    [[nodiscard]] OcrText read(int number) const;

    const MediaSettings& settings_;
    const PageDrawer& draw_;
    Draft& draft_;
    std::optional<Result<Ocr>> ocr_;
    std::vector<int> unread_;
    std::vector<int> doubtful_;
    std::deque<Reading> readings_;  ///< Last, so that they end before what they use.
};

}  // namespace recount::pdf
