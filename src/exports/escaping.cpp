#include "exports/escaping.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include "base/json.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::size_t slug_bytes = 48;
constexpr std::size_t label_bytes = 120;

/// Two names that any file system takes for one are equal in this form.
std::string folded(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* form = icu::Normalizer2::getNFKCCasefoldInstance(status);
    if (form == nullptr) {
        fail(ErrorCode::unavailable, "ICU's normalisation data is missing.", "Install Recount again.");
    }
    std::string result;
    return form->normalize(icu::UnicodeString::fromUTF8(text), status).toUTF8String(result);
}

bool is_device_name(std::string_view name) {
    constexpr auto devices = std::to_array<std::string_view>({"con", "prn", "aux", "nul"});
    return std::ranges::contains(devices, name) ||
           (name.size() == 4 && (name.starts_with("com") || name.starts_with("lpt")) && is_digit(name[3]));
}

bool is_word_byte(char c) {
    return is_ascii_letter(c) || is_digit(c) || static_cast<unsigned char>(c) >= 0x80;
}

/// Where a line's first mark would make it a list item or a rule; past the end if none would.
std::size_t block_mark(std::string_view line) {
    const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
    const std::string_view marks = digits == 0 ? "-+" : ".)";
    return digits < line.size() && marks.contains(line[digits]) ? digits : line.size();
}

}  // namespace

std::string slug(std::string_view text) {
    const std::string form = folded(utf8_prefix(text, 16 * slug_bytes));
    std::string words;
    for (std::size_t offset = 0; offset < form.size();) {
        const char32_t c = next_code_point(form, offset);
        const bool starts_word = words.empty() || words.ends_with('-');
        const std::uint32_t kinds = U_GC_L_MASK | U_GC_ND_MASK | (starts_word ? 0 : U_GC_M_MASK);
        if ((U_GET_GC_MASK(static_cast<UChar32>(c)) & kinds) != 0) {
            append_code_point(words, c);
        } else if (!starts_word && c != U'\'' && c != U'’') {
            words += '-';
        }
    }
    words.resize(utf8_prefix(words, slug_bytes).size());
    words.resize(words.find_last_not_of('-') + 1);
    if (words.empty()) {
        return "untitled";
    }
    return is_device_name(words) ? words + "_" : words;
}

std::string plain_line(std::string_view text, std::size_t max_bytes) {
    std::string line;
    for (std::size_t offset = 0; offset < text.size();) {
        const char32_t c = next_code_point(text, offset);
        // YAML and JavaScript end a line at the first two, and YAML allows the others nowhere.
        const bool breaks = c == 0x2028 || c == 0x2029 || c == 0xFEFF || c == 0xFFFE || c == 0xFFFF;
        append_code_point(line, breaks ? U' ' : c);
    }
    line = printable(one_line(line));
    return line.size() <= max_bytes ? line : std::string(utf8_prefix(line, max_bytes)) + "…";
}

std::string markdown_text(std::string_view text, std::size_t max_bytes) {
    const std::string line = plain_line(text, max_bytes);
    const std::size_t first_mark = block_mark(line);
    std::string escaped;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const char c = line[i];
        const char last = i == 0 ? ' ' : line[i - 1];
        const char next = i + 1 == line.size() ? ' ' : line[i + 1];
        // A mark that does nothing where it stands is left bare, so that grep finds "snake_case" and "50%".
        const bool acts = std::string_view("\\`*[]<>|~^${").contains(c) || i == first_mark ||
                          (c == '_' && !(is_word_byte(last) && is_word_byte(next))) ||
                          (c == '#' && !is_word_byte(last)) || (c == '&' && next != ' ') ||
                          (std::string_view("%=:").contains(c) && (last == c || next == c));
        escaped.append(acts ? 1 : 0, '\\');
        escaped += c;
    }
    return escaped;
}

std::string wiki_label(std::string_view text, std::size_t max_bytes) {
    std::string label(text);
    std::ranges::replace_if(label, [](char c) { return std::string_view("[]|\\`<>$^").contains(c); }, ' ');
    label = replace_all(replace_all(plain_line(label, max_bytes), "%%", "% %"), "%%", "% %");
    return label.empty() ? "untitled" : label;
}

std::string yaml_text(std::string_view text, std::size_t max_bytes) {
    // Obsidian makes a link of a value that is one, even in quotes.
    const std::string line = plain_line(text, max_bytes);
    const bool is_link = line.starts_with('[') && (line.ends_with("]]") || line.ends_with(')'));
    return json_string(is_link ? "\\" + line : line);
}

std::string mermaid_label(std::string_view text) {
    std::string label;
    for (const char c : plain_line(text, label_bytes)) {
        const bool is_plain = is_word_byte(c) || std::string_view(" .,+-/()'").contains(c);
        // Mermaid takes any line with "direction TB" in it for that statement, even inside quotes.
        const bool ends_keyword = c == 'n' && label.ends_with("directio");
        label += is_plain && !ends_keyword ? std::string(1, c) : fmt::format("#{};", static_cast<int>(c));
    }
    return fmt::format("\"{}\"", label.empty() ? " " : label);
}

std::string fenced(std::string_view text) {
    std::size_t longest = 2;
    std::size_t run = 0;
    for (const char c : text) {
        run = c == '`' ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    return fmt::format("{0}text\n{1}{2}{0}\n", std::string(longest + 1, '`'), text,
                       text.ends_with('\n') ? "" : "\n");
}

}  // namespace recount
