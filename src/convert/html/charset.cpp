#include "convert/html/charset.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/decode.hpp"
#include "base/text.hpp"
#include "convert/html/dom.hpp"

namespace recount::html {
namespace {

/// Labels that the WHATWG Encoding Standard reads as a wider charset than they name, without punctuation.
constexpr auto widened = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"windows-1252", "iso88591 iso885911987 latin1 l1 cp819 ibm819 ascii usascii ansix341968 xuserdefined"},
    {"windows-1254", "iso88599 iso885991989 latin5 l5"},
    {"windows-874", "iso885911 tis620 dos874"},
    {"gb18030", "gb2312 gb231280 gbk xgbk chinese csgb2312"},
    {"windows-949", "euckr ksc56011987 ksc56011989 ksc5601 korean"},
    {"UTF-8", "unicode11utf8"},
});

/// The value in text such as `text/html; charset="utf-8"`.
std::string value_after(std::string_view key, std::string_view text) {
    const std::string lower = ascii_lower(text);
    const std::size_t at = lower.find(key);
    if (at == std::string::npos) {
        return {};
    }
    const std::size_t start = std::min(lower.find_first_not_of("=\"' \t\n", at + key.size()), lower.size());
    return lower.substr(start, lower.find_first_of("\"';,? \t\n", start) - start);
}

std::string meta_label(std::string_view bytes) {
    const Document head(decode_text(bytes, "ISO-8859-1"));
    for (const Node* meta : head.root().find_all("meta")) {
        std::string label(trim(meta->attribute("charset")));
        if (label.empty() && ascii_lower(meta->attribute("http-equiv")) == "content-type") {
            label = value_after("charset", meta->attribute("content"));
        }
        if (!label.empty()) {
            return label;
        }
    }
    return {};
}

}  // namespace

std::string charset_for_label(std::string_view label) {
    std::string key = ascii_lower(label);
    std::erase_if(key, [](char c) { return !is_ascii_letter(c) && !is_digit(c); });
    for (const auto& [charset, labels] : widened) {
        if (std::ranges::contains(split(labels, ' '), key)) {
            return std::string(charset);
        }
    }
    return is_known_charset(key) ? key : std::string();
}

std::string declared_charset_label(std::string_view head) {
    constexpr std::size_t usual_bytes = 1024;  // Where the standard wants it; browsers look further.
    std::string label = meta_label(head.substr(0, usual_bytes));
    if (label.empty() && head.size() > usual_bytes) {
        label = meta_label(head);
    }
    if (label.empty() && trim(head).starts_with("<?xml")) {
        label = value_after("encoding", head.substr(0, head.find('>')));
    }
    return label;
}

std::string charset_for_declaration(std::string_view label) {
    const std::string charset = charset_for_label(label);
    // A declaration that could be read as ASCII is wrong if it names UTF-16 or the like.
    constexpr std::string_view ascii = "<meta +x>";
    return charset.empty() || decode_text(ascii, charset) == ascii ? charset : "UTF-8";
}

}  // namespace recount::html
