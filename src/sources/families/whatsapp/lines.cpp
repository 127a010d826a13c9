#include "sources/families/whatsapp/lines.hpp"

#include <algorithm>

#include <re2/re2.h>
#include <unicode/uchar.h>

#include "base/text.hpp"
#include "base/word_lists.hpp"
#include "sources/exports/local_time.hpp"
#include "sources/exports/paths.hpp"

namespace recount::whatsapp {
namespace {

constexpr unsigned char word_file[] = {
#embed "data/whatsapp_words.txt"
};
constexpr std::string_view left_to_right = "\u200E";

const auto& words() {
    static const auto lists = read_word_lists(as_text(word_file));
    return lists;
}

bool is_mark(char32_t c) {
    return c == 0x200E || c == 0x200F || c == 0xFEFF || (c >= 0x202A && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069);
}

bool is_odd_space(char32_t c) {
    return c == 0xA0 || c == 0x2009 || c == 0x202F;
}

/// Trimmed, without direction marks, and with each other character as `change` gives it.
template <typename Change>
std::string unmarked(std::string_view text, Change change) {
    std::string plain;
    for (std::size_t at = 0; at < text.size();) {
        if (const char32_t c = next_code_point(text, at); !is_mark(c)) {
            append_code_point(plain, change(c));
        }
    }
    return std::string(trim(plain));
}

std::string without_marks(std::string_view text) {
    return unmarked(text, [](char32_t c) { return c; });
}

std::string plain_name(std::string_view text) {
    return unmarked(text, [](char32_t c) { return is_odd_space(c) ? U' ' : c; });
}

/// With the spaces, digits and comma of ASCII.
std::string plain_stamp(std::string_view text) {
    return unmarked(text, [](char32_t c) -> char32_t {
        if (c > 0x7F && u_isdigit(static_cast<UChar32>(c)) != 0) {
            return U'0' + u_charDigitValue(static_cast<UChar32>(c));
        }
        return is_odd_space(c) ? U' ' : c == U'،' ? U',' : c;
    });
}

std::optional<int> hour_with(int hour, std::string_view half) {
    const std::string_view group = group_of(half);
    if (hour <= 12 && (group == "afternoon" || group == "night")) {
        return (hour % 12) + (group == "afternoon" || hour % 12 >= 6 ? 12 : 0);
    }
    return hour_of_day(hour, half);
}

std::optional<Entry> parse_stamp(std::string_view stamp) {
    static const RE2 shape(
        R"((\d{1,4})([./-]) ?(\d\d?)[./-] ?(\d{1,4})\.?(?:, ?| )([^\d:]*)(\d\d?)(?:[:.]| h )(\d\d)(?:[:.](\d\d))?([^\d:,+]*))");
    absl::string_view first;
    absl::string_view second;
    absl::string_view before;
    absl::string_view after;
    Entry entry;
    CivilTime& clock = entry.clock;
    if (!RE2::FullMatch(stamp, shape, &first, &entry.separator, &clock.month, &clock.year, &before,
                        &clock.hour, &clock.minute, &second, &after)) {
        return std::nullopt;
    }
    clock.day = static_cast<int>(parse_integer(first).value_or(0));
    clock.second = static_cast<int>(parse_integer(second).value_or(0));
    entry.is_year_first = first.size() == 4;
    if (entry.is_year_first) {
        std::swap(clock.day, clock.year);
    }
    clock.year += clock.year < 100 ? 2000 : 0;
    const auto hour = hour_with(clock.hour, trim(after).empty() ? before : after);
    entry.is_twelve_hour = hour.has_value();
    clock.hour = hour.value_or(clock.hour);
    const auto [low, high] = std::minmax(clock.day, clock.month);
    const bool is_possible = low >= 1 && low <= 12 && high <= 31 && clock.hour < 24 && clock.minute < 60;
    return is_possible ? std::optional(entry) : std::nullopt;
}

/// Where the sender's name ends. A colon inside quotes belongs to a notice, such as that of a new subject.
std::size_t end_of_sender(std::string_view rest) {
    constexpr std::size_t longest_name = 100;
    const std::size_t spaced = rest.find(": ");
    const std::size_t colon = spaced < longest_name ? spaced : rest.find(':');
    if (colon >= longest_name) {
        return std::string_view::npos;
    }
    const std::string_view name = rest.substr(0, colon);
    int quotes = 0;
    for (std::size_t at = 0; at < name.size();) {
        quotes += std::u32string_view(U"\"“”„«»").contains(next_code_point(name, at)) ? 1 : 0;
    }
    const bool is_address = rest.substr(colon).starts_with("://");
    return quotes % 2 == 0 && !is_address ? colon : std::string_view::npos;
}

/// Takes off the end "<This message was edited>", and "<attached: NAME>" as iOS writes it.
void take_tags(std::string_view& text, Content& content) {
    static const RE2 attached(R"( ?([^:]+?)[ \x{a0}]?: (.+\.\w+) ?)");
    while (text.ends_with('>') && text.contains('<')) {
        const std::size_t open = text.rfind('<');
        const std::string tag = without_marks(text.substr(open + 1, text.size() - open - 2));
        const bool is_marked = text.substr(0, open).ends_with(left_to_right);
        std::string label;
        std::string file;
        if (RE2::FullMatch(tag, attached, &label, &file) && (is_marked || group_of(label) == "attached")) {
            content.file = file;
        } else if (group_of(tag) == "omitted") {
            content.omits_file = true;
        } else if (!is_marked && group_of(tag) != "edited") {
            return;
        }
        text = text.substr(0, open - (is_marked ? left_to_right.size() : 0));
        text = text.substr(0, text.find_last_not_of(" \n") + 1);
    }
}

/// Takes off a first line that stands for a file, as Android writes it. A caption may follow.
void take_file_line(std::string_view& text, Content& content) {
    static const RE2 attached(R"((.+\.\w+) \(([^()]+)\))");
    static const RE2 own_name(R"([A-Z]{3}-\d{8}-WA\d+\.\w+)");
    const std::string_view first = text.substr(0, text.find('\n'));
    const std::string line = without_marks(first);
    std::string file;
    std::string label;
    if (line.ends_with(')') && RE2::FullMatch(line, attached, &file, &label) &&
        (group_of(label) == "attached" || RE2::FullMatch(file, own_name))) {
        content.file = file;
    } else if (group_of(line) == "omitted") {
        content.omits_file = true;
    } else {
        return;
    }
    text.remove_prefix(first.size());
}

}  // namespace

std::string_view group_of(std::string_view phrase) {
    constexpr std::size_t longest = 100;
    const std::size_t start = phrase.find_first_not_of("< ");
    if (start == std::string_view::npos || phrase.size() > longest) {
        return {};
    }
    phrase.remove_prefix(start);
    const auto found = words().find(name_key(phrase.substr(0, phrase.find_last_not_of(">. ") + 1)));
    return found == words().end() ? "" : found->second;
}

std::string chat_name_in(std::string_view name) {
    static const RE2 ending(R"((?i)(?: ?\(\d+\))*(?:\.zip|\.txt)?$)");
    std::string plain = plain_name(name);
    RE2::Replace(&plain, ending, "");
    const std::string folded = fold_case(plain);
    for (const auto& [phrase, group] : words()) {
        if (group == "before_name" && folded.starts_with(phrase) && phrase.size() < plain.size()) {
            return std::string(trim(std::string_view(plain).substr(phrase.size())));
        }
        if (group == "after_name" && folded.ends_with(phrase) && phrase.size() < plain.size()) {
            return std::string(trim(std::string_view(plain).substr(0, plain.size() - phrase.size())));
        }
    }
    return {};
}

std::optional<Entry> parse_line(std::string_view line) {
    constexpr std::size_t longest_stamp = 80;
    const std::string_view start = line.substr(0, longest_stamp);
    const std::size_t bracket = start.find("] ");
    const std::size_t end = std::min({bracket, start.find(" - "), start.find(" – ")});
    if (end == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string stamp = plain_stamp(start.substr(0, end));
    const bool is_bracketed = end == bracket;
    auto entry = is_bracketed == stamp.starts_with('[')
                     ? parse_stamp(std::string_view(stamp).substr(is_bracketed ? 1 : 0))
                     : std::nullopt;
    if (!entry) {
        return std::nullopt;
    }
    entry->is_bracketed = is_bracketed;
    std::string_view rest = line.substr(line.find(' ', end + 1) + 1);
    if (const std::size_t colon = end_of_sender(rest); colon != std::string_view::npos) {
        entry->sender = plain_name(rest.substr(0, colon));
        // The tilde marks a name that is not from the address book.
        entry->sender.erase(0, entry->sender.starts_with("~ ") ? 2 : 0);
        rest.remove_prefix(colon + 1);
    }
    entry->text = rest;
    return entry;
}

Content content_of(const Entry& entry) {
    std::string_view text = trim(entry.text);
    Content content;
    if (entry.sender.empty()) {
        return {.words = without_marks(text), .is_notice = true};
    }
    take_tags(text, content);
    take_file_line(text, content);
    // iOS puts "image omitted" after a caption.
    if (const std::size_t mark = text.rfind(left_to_right);
        mark != std::string_view::npos && group_of(without_marks(text.substr(mark))) == "omitted") {
        content.omits_file = true;
        text = text.substr(0, mark);
    }
    content.words = without_marks(text);
    if (content.omits_file || !content.file.empty()) {
        // In place of a caption, a document has its name, or "plan.pdf • 3 pages".
        static const RE2 description(R"([^\n]+\.\pL\w{1,4} • [^\n]+)");
        if ((content.words.contains('.') && content.file.ends_with(content.words)) ||
            RE2::FullMatch(content.words, description)) {
            content.words.clear();
        }
    } else {
        // Words in angle brackets are most likely a placeholder in a language that is not listed.
        static const RE2 placeholder(R"(<[\pL\pM]+(?: [\pL\pM]+)+>)");
        content.is_notice = (entry.is_bracketed && text.starts_with(left_to_right)) ||
                            group_of(content.words) == "notice" || RE2::FullMatch(content.words, placeholder);
    }
    return content;
}

}  // namespace recount::whatsapp
