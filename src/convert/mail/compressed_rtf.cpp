#include "convert/mail/compressed_rtf.hpp"

#include <bit>
#include <cstdint>

#include "convert/little_endian.hpp"

namespace recount::mail {
namespace {

/// What the format's window holds at the start.
constexpr std::string_view preamble =
    R"({\rtf1\ansi\mac\deff0\deftab720{\fonttbl;}{\f0\fnil \froman \fswiss \fmodern \fscript \fdecor )"
    R"(MS Sans SerifSymbolArialTimes New RomanCourier{\colortbl\red0\green0\blue0)"
    "\r\n"
    R"(\par \pard\plain\f0\fs20\b\i\u\tab\tx)";
static_assert(preamble.size() == 207);

constexpr std::size_t header_bytes = 16;
constexpr std::size_t window_bytes = 4096;

}  // namespace

std::string decompress_rtf(std::string_view packed) {
    if (slice(packed, 8, 4) == "MELA") {
        return std::string(slice(packed, header_bytes));
    }
    std::string text(preamble);
    unsigned flags = 1;  // A bit for each of the next eight items, under a bit that marks their end.
    for (std::size_t at = header_bytes; at < packed.size(); flags >>= 1U) {
        if (flags == 1) {
            flags = 0x100U | little_endian<std::uint8_t>(packed, at++);
        }
        if ((flags & 1U) == 0) {
            text += slice(packed, at++, 1);
            continue;
        }
        const unsigned reference = std::byteswap(little_endian<std::uint16_t>(packed, at));
        at += 2;
        const std::size_t back = (text.size() - (reference >> 4U)) % window_bytes;
        if (back == 0 || back > text.size() || at > packed.size()) {
            break;
        }
        for (unsigned left = (reference & 0xFU) + 2; left > 0; --left) {
            text += text[text.size() - back];
        }
    }
    return text.substr(preamble.size());
}

}  // namespace recount::mail
