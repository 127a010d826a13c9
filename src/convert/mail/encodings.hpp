#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/stream.hpp"

/// The ways in which mail spells bytes and text in ASCII. All of them read what they can of damaged input.
namespace recount::mail {

/// Decodes as it is read, so a picture that no converter wants costs only its first bytes.
class Base64Stream final : public Stream {
public:
    explicit Base64Stream(std::string_view encoded) : encoded_(encoded) {}

private:
    std::string_view fetch() override;

    std::string_view encoded_;
    std::string decoded_;
    std::uint32_t bits_ = 0;
    unsigned bit_count_ = 0;
};

[[nodiscard]] std::string decode_base64(std::string_view encoded);
[[nodiscard]] std::string decode_quoted_printable(std::string_view encoded);
/// Turns `mark` and two hexadecimal digits into that byte.
[[nodiscard]] std::string decode_hex_escapes(std::string_view encoded, char mark);

/// The charset that mail programs mean by a label; `fallback` for ASCII, an unknown label or none.
[[nodiscard]] std::string charset_named(std::string_view label, std::string_view fallback = {});

/// A header's text, which is UTF-8, with its RFC 2047 words decoded, on one line.
[[nodiscard]] std::string decode_words(std::string_view text);

/// Joins the lines of `format=flowed` text (RFC 3676) into its paragraphs.
[[nodiscard]] std::string unflow(std::string_view text, bool delete_space);

}  // namespace recount::mail
