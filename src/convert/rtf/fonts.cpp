#include "convert/rtf/fonts.hpp"

#include <algorithm>
#include <utility>

#include <unicode/utf16.h>

#include "base/decode.hpp"
#include "base/text.hpp"
#include "convert/code_page.hpp"
#include "convert/office/block.hpp"

namespace recount::rtf {

void Fonts::set_code_page(int code_page) {
    charset_ = code_page_charset(code_page);
}

void Fonts::read(const Token& token) {
    static const std::map<int, int> code_page_of_charset{{0, 1252},   {77, 10'000}, {128, 932},  {129, 949},
                                                         {130, 1361}, {134, 936},   {136, 950},  {161, 1253},
                                                         {162, 1254}, {163, 1258},  {177, 1255}, {178, 1256},
                                                         {186, 1257}, {204, 1251},  {222, 874},  {238, 1250}};
    const int number = token.number.value_or(0);
    if (token.kind == Token::Kind::bytes) {
        Entry& entry = entries_[current_];
        entry.name =
            trim((entry.name + std::string(token.text.substr(0, token.text.find(';')))).substr(0, 100));
        entry.is_fixed_width = office::is_fixed_width(entry.name);
    } else if (token.text == "f") {
        current_ = number;
    } else if (token.text == "cpg") {
        entries_[current_].charset = code_page_charset(number);
    } else if (token.text == "fcharset" && code_page_of_charset.contains(number)) {
        entries_[current_].charset = code_page_charset(code_page_of_charset.at(number));
    }
}

const Fonts::Entry& Fonts::find(int font) const {
    static const Entry none;
    const auto found = entries_.find(font);
    return found == entries_.end() ? none : found->second;
}

std::string Fonts::decode(std::string_view bytes, int font) const {
    const Entry& entry = find(font);
    if (!office::symbol(entry.name, ' ').empty()) {
        std::string symbols;
        for (const char byte : bytes) {
            symbols += office::symbol(entry.name, static_cast<unsigned char>(byte));
        }
        return symbols;
    }
    const bool is_ascii = std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; });
    return is_ascii ? std::string(bytes)
                    : decode_text(bytes, entry.charset.empty() ? charset_ : entry.charset);
}

std::string Fonts::decode(char16_t unit, int font) {
    const char16_t lead = std::exchange(lead_, U16_IS_LEAD(unit) ? unit : 0);
    std::string text = (unit & 0xFF00U) == 0xF000 ? office::symbol(find(font).name, unit) : "";
    if (U16_IS_TRAIL(unit) && lead != 0) {
        append_code_point(text, U16_GET_SUPPLEMENTARY(lead, unit));
    } else if (!U16_IS_SURROGATE(unit) && text.empty()) {
        append_code_point(text, unit == 0x2028 ? u'\n' : std::max(unit, u' '));
    }
    return text;
}

}  // namespace recount::rtf
