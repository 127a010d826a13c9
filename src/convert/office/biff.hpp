#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "convert/little_endian.hpp"

namespace recount::office {

/// Goes through the records of an XLS workbook ([MS-XLS]), and through each one's fields. Reading past a
/// record's end gives zeros and empty text.
class BiffReader {
public:
    explicit BiffReader(std::string_view workbook) : workbook_(workbook) {}

    /// Moves to the next record, which takes in the records that continue it. False at the end.
    bool next();
    [[nodiscard]] std::uint16_t type() const { return type_; }
    /// Where the record starts in the workbook.
    [[nodiscard]] std::size_t offset() const { return offset_; }
    /// The unread bytes, up to where the record is continued.
    [[nodiscard]] std::string_view rest() const { return rest_; }
    [[nodiscard]] bool at_end() const { return rest_.empty() && next_piece_ == pieces_.size(); }

    template <typename Number>
    Number read() {
        turn_if_spent();
        const auto number = little_endian<Number>(rest_, 0);
        rest_ = slice(rest_, sizeof(Number));
        return number;
    }
    void skip(std::size_t bytes);
    /// A string whose length in characters has been read.
    std::string text(std::size_t length);

    /// Files of Excel 5 and 95 have strings of bytes in this charset; later ones have Unicode.
    void use_charset(std::string charset) { charset_ = std::move(charset); }
    [[nodiscard]] bool has_unicode() const { return charset_.empty(); }

private:
    bool turn_if_spent();

    std::string_view workbook_;
    std::size_t offset_ = 0;
    std::size_t end_ = 0;
    std::uint16_t type_ = 0;
    std::vector<std::string_view> pieces_;
    std::size_t next_piece_ = 0;
    std::string_view rest_;
    std::string charset_;
};

}  // namespace recount::office
