#include "convert/office/biff.hpp"

#include <algorithm>

#include <unicode/unistr.h>

#include "base/decode.hpp"

namespace recount::office {
namespace {

constexpr std::uint16_t continuation = 0x003C;
constexpr std::size_t header_bytes = 4;
constexpr unsigned is_wide = 1;
constexpr unsigned has_phonetics = 4;
constexpr unsigned has_formatting = 8;

}  // namespace

bool BiffReader::next() {
    offset_ = end_;
    type_ = little_endian<std::uint16_t>(workbook_, offset_);
    pieces_.clear();
    while (end_ + header_bytes <= workbook_.size() &&
           (pieces_.empty() || little_endian<std::uint16_t>(workbook_, end_) == continuation)) {
        pieces_.push_back(
            slice(workbook_, end_ + header_bytes, little_endian<std::uint16_t>(workbook_, end_ + 2)));
        end_ += header_bytes + pieces_.back().size();
    }
    next_piece_ = 0;
    rest_ = {};
    return turn_if_spent();
}

bool BiffReader::turn_if_spent() {
    if (!rest_.empty() || next_piece_ == pieces_.size()) {
        return false;
    }
    rest_ = pieces_[next_piece_++];
    return true;
}

void BiffReader::skip(std::size_t bytes) {
    while (bytes > 0 && !at_end()) {
        turn_if_spent();
        const std::size_t step = std::min(bytes, rest_.size());
        rest_.remove_prefix(step);
        bytes -= step;
    }
}

std::string BiffReader::text(std::size_t length) {
    if (!has_unicode()) {
        const std::string_view bytes = rest_.substr(0, length);
        skip(bytes.size());
        return decode_text(bytes, charset_);
    }
    unsigned flags = read<std::uint8_t>();
    std::size_t trailer = (flags & has_formatting) != 0 ? std::size_t{4} * read<std::uint16_t>() : 0;
    trailer += (flags & has_phonetics) != 0 ? read<std::uint32_t>() : 0;
    icu::UnicodeString units;
    for (; length > 0 && !at_end(); --length) {
        if (turn_if_spent()) {  // Each continuation says anew how wide its characters are.
            flags = read<std::uint8_t>();
        }
        const char16_t unit = (flags & is_wide) != 0 ? read<std::uint16_t>() : read<std::uint8_t>();
        units.append(unit < u' ' && unit != u'\n' ? u' ' : unit);
    }
    skip(trailer);
    std::string utf8;
    return units.toUTF8String(utf8);
}

}  // namespace recount::office
