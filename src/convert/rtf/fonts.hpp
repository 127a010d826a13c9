#pragma once

#include <map>
#include <string>
#include <string_view>

#include "convert/rtf/tokens.hpp"

namespace recount::rtf {

/// The font table, which says what a byte or a code stands for.
class Fonts {
public:
    void set_code_page(int code_page);
    /// A token inside the table.
    void read(const Token& token);

    [[nodiscard]] bool is_fixed_width(int font) const { return find(font).is_fixed_width; }
    [[nodiscard]] std::string decode(std::string_view bytes, int font) const;
    /// Of one UTF-16 unit. The first of a pair gives nothing yet.
    [[nodiscard]] std::string decode(char16_t unit, int font);

private:
    struct Entry {
        std::string name;
        std::string charset;
        bool is_fixed_width = false;
    };

    [[nodiscard]] const Entry& find(int font) const;

    std::string charset_ = "windows-1252";
    std::map<int, Entry> entries_;
    int current_ = 0;
    char16_t lead_ = 0;
};

}  // namespace recount::rtf
