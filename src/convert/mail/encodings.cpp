#include "convert/mail/encodings.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <optional>

#include "base/decode.hpp"
#include "base/markdown.hpp"
#include "base/text.hpp"
#include "convert/html/charset.hpp"

namespace recount::mail {
namespace {

constexpr std::uint8_t not_base64 = 64;

constexpr auto base64_values = [] {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> values{};
    values.fill(not_base64);
    for (std::size_t i = 0; i < digits.size(); ++i) {
        values[static_cast<unsigned char>(digits[i])] = static_cast<std::uint8_t>(i);
    }
    return values;
}();

void append_unescaped(std::string& bytes, std::string_view encoded, char mark) {
    for (std::size_t at = 0; (at = encoded.find(mark)) != std::string_view::npos;) {
        const std::string_view digits = encoded.substr(at + 1, 2);
        std::uint8_t byte = 0;
        const bool valid =
            digits.size() == 2 && std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
        bytes += encoded.substr(0, at);
        bytes += valid ? static_cast<char>(byte) : mark;
        encoded.remove_prefix(at + (valid ? 3 : 1));
    }
    bytes += encoded;
}

struct EncodedWord {
    std::string charset;
    std::string bytes;
    std::size_t size = 0;
};

/// Reads "=?charset?B?text?=" at the start of `text`.
std::optional<EncodedWord> read_word(std::string_view text) {
    constexpr std::size_t npos = std::string_view::npos;
    const std::size_t mark = text.find('?', 2);
    if (mark == npos || mark + 3 > text.size() || text[mark + 2] != '?') {
        return std::nullopt;
    }
    const std::size_t end = text.find('?', mark + 3);
    const char method = text[mark + 1];
    if (end == npos || !text.substr(end).starts_with("?=") || !std::string_view("BbQq").contains(method)) {
        return std::nullopt;
    }
    const std::string_view label = text.substr(2, mark - 2);
    const std::string_view encoded = text.substr(mark + 3, end - mark - 3);
    return EncodedWord{.charset = charset_named(label.substr(0, label.find('*'))),
                       .bytes = method == 'B' || method == 'b'
                                    ? decode_base64(encoded)
                                    : decode_hex_escapes(replace_all(encoded, "_", " "), '='),
                       .size = end + 2};
}

}  // namespace

std::string_view Base64Stream::fetch() {
    constexpr std::size_t slice_bytes = std::size_t{16} * 1024;
    decoded_.clear();
    while (decoded_.empty() && !encoded_.empty()) {
        const std::string_view slice = encoded_.substr(0, slice_bytes);
        encoded_.remove_prefix(slice.size());
        decoded_.resize_and_overwrite(slice.size(), [&](char* buffer, std::size_t /*capacity*/) {
            std::size_t size = 0;
            std::uint32_t bits = bits_;
            unsigned count = bit_count_;
            for (const char c : slice) {
                const std::uint8_t value = base64_values[static_cast<unsigned char>(c)];
                if (value == not_base64) {
                    count = c == '=' ? 0 : count;  // Some programs pad every line.
                    continue;
                }
                bits = (bits << 6U) | value;
                count += 6;
                if (count >= 8) {
                    count -= 8;
                    buffer[size++] = static_cast<char>(bits >> count);
                }
            }
            bits_ = bits;
            bit_count_ = count;
            return size;
        });
    }
    return decoded_;
}

std::string decode_base64(std::string_view encoded) {
    return Base64Stream(encoded).take(std::numeric_limits<std::size_t>::max());
}

std::string decode_quoted_printable(std::string_view encoded) {
    std::string bytes;
    bytes.reserve(encoded.size());
    for (std::size_t offset = 0; offset < encoded.size();) {
        const std::string_view line = next_line(encoded, offset);
        const std::size_t last = line.find_last_not_of(" \t\r\n");
        const bool continues = last != std::string_view::npos && line[last] == '=';
        append_unescaped(bytes, continues ? line.substr(0, last) : line, '=');
    }
    return bytes;
}

std::string decode_hex_escapes(std::string_view encoded, char mark) {
    std::string bytes;
    append_unescaped(bytes, encoded, mark);
    return bytes;
}

std::string charset_named(std::string_view label, std::string_view fallback) {
    std::string name = ascii_lower(trim(label));
    if (name == "utf-8") {
        return name;
    }
    const std::string charset = name.empty() || name.ends_with("ascii") ? "" : html::charset_for_label(name);
    return charset.empty() ? std::string(fallback) : charset;
}

std::string decode_words(std::string_view text) {
    std::string decoded;
    EncodedWord run;  // Programs cut words inside a character, so neighbours are decoded together.
    const auto end_run = [&] {
        decoded += run.bytes.empty() ? "" : decode_text(run.bytes, run.charset);
        run = {};
    };
    for (std::size_t at = 0; (at = text.find("=?", at)) != std::string_view::npos;) {
        std::optional<EncodedWord> word = read_word(text.substr(at));
        if (!word) {
            at += 2;
            continue;
        }
        const bool adjoins = run.size != 0 && trim(text.substr(0, at)).empty();
        // Each word of ISO-2022 is whole, and two escapes in a row would be an error.
        if (!adjoins || word->charset != run.charset || word->bytes.starts_with('\x1B')) {
            end_run();
        }
        decoded += adjoins ? "" : text.substr(0, at);
        text.remove_prefix(at + word->size);
        at = 0;
        run.charset = std::move(word->charset);
        run.bytes += word->bytes;
        run.size += word->size;
    }
    end_run();
    return one_line(decoded += text);
}

std::string unflow(std::string_view text, bool delete_space) {
    std::string joined;
    std::optional<std::size_t> open_depth;  // Of the paragraph that the last line left open.
    for (std::string_view line : split(text, '\n')) {
        const std::size_t depth = std::min(line.find_first_not_of('>'), line.size());
        line.remove_prefix(depth + (line.substr(depth).starts_with(' ') ? 1 : 0));
        const bool is_signature = line == "-- ";
        if (open_depth != depth || is_signature || line.empty()) {
            joined += '\n';
            joined.append(depth, '>');
            joined += depth > 0 || line.starts_with('>') ? " " : "";
        }
        const bool flows = line.ends_with(' ') && !is_signature;
        joined += line.substr(0, line.size() - (flows && delete_space ? 1 : 0));
        open_depth = flows ? std::optional(depth) : std::nullopt;
    }
    return joined;
}

}  // namespace recount::mail
