#include "convert/mail/introductions.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include <re2/re2.h>

#include "base/text.hpp"
#include "base/word_lists.hpp"

namespace recount::mail {
namespace {

using Lines = std::span<const std::string_view>;

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t max_line_bytes = 400;
constexpr std::string_view wide_colon = "：";

constexpr unsigned char word_file[] = {
#embed "data/mail_words.txt"
};

const auto& known_words() {
    static const auto words = read_word_lists(as_text(word_file));
    return words;
}

/// Without the dashes, emphasis and spaces that programs put around their words.
std::string bare(std::string_view text) {
    const std::string spaced = replace_all(text, "\u00A0", " ");
    const std::size_t start = spaced.find_first_not_of("-_*:= \t");
    return start == npos ? "" : spaced.substr(start, spaced.find_last_not_of("-_*:= \t") + 1 - start);
}

std::string_view group_of(std::string_view word) {
    const auto found = known_words().find(fold_case(bare(word)));
    return found == known_words().end() ? std::string_view() : found->second;
}

bool ends_in_colon(std::string_view line) {
    return trim(line).ends_with(':') || trim(line).ends_with(wide_colon);
}

bool says_wrote(std::string_view text) {
    const std::string folded = fold_case(text);
    return std::ranges::any_of(known_words(), [&](const auto& word) {
        return word.second == "wrote" && folded.contains(word.first);
    });
}

/// The person in "Ada <ada@example.org>", "Ada [mailto:ada@example.org]" or a link's Markdown.
Address read_person(std::string_view text) {
    static const RE2 email(R"(([\w.+=-]+@[\w-]+(?:\.[\w-]+)+))");
    text = utf8_prefix(text, max_line_bytes);
    std::string_view found;
    (void)RE2::PartialMatch(text, email, &found);
    const std::size_t name_end = found.empty() ? npos : static_cast<std::size_t>(found.data() - text.data());
    const std::string name =
        replace_all(text.substr(0, std::min(name_end, text.find_first_of("<[("))), "\"", "");
    return {.name = one_line(bare(name)), .email = ascii_lower(found)};
}

/// In "On DATE, NAME wrote:" and "Am DATE schrieb NAME:", the name follows the last word of the date.
Voice read_attribution(std::string_view text, const Zone& zone) {
    static const RE2 dated(
        R"(^(?:\pL+ )?([^<@\[]*\d(?:[ \x{202F}][AaPp]\.?[Mm]\b\.?)?(?: [A-Z]{3,4}\b)?)[, ]+(.*))");
    std::string_view date;
    std::string_view rest = text;
    (void)RE2::PartialMatch(text, dated, &date, &rest);
    std::string person(rest);
    for (const auto& [word, group] : known_words()) {
        if (const std::size_t at = group == "wrote" ? person.find(word) : npos; at != npos) {
            person.erase(at, at == 0 ? word.size() : npos);
        }
    }
    return {.author = read_person(person), .time = parse_time(date, zone), .relayed = true};
}

std::optional<Introduction> attribution(Lines lines, const Zone& zone) {
    // A long one is wrapped, and then its date is on the first line and not on the second.
    const bool may_wrap = lines.size() > 1 && ends_in_colon(lines[1]);
    if ((!ends_in_colon(lines[0]) && !may_wrap) || lines[0].size() > max_line_bytes) {
        return std::nullopt;
    }
    static const RE2 clock(R"(\d:\d\d)");
    const bool has_clock = RE2::PartialMatch(lines[0], clock);
    const std::size_t count = ends_in_colon(lines[0]) ? 1 : 2;
    if (count == 2 && (!has_clock || lines[1].starts_with('>') || RE2::PartialMatch(lines[1], clock) ||
                       lines[1].size() > max_line_bytes || trim(lines[0]).ends_with('.'))) {
        return std::nullopt;
    }
    const std::string text = one_line(std::string(lines[0]) + " " + std::string(count == 2 ? lines[1] : ""));
    const bool wrote = says_wrote(text);
    if (!wrote && !(has_clock && text.contains('@'))) {
        return std::nullopt;
    }
    // "As Ada wrote:" may be the sender's own sentence.
    if (!has_clock && !text.contains('@') && std::ranges::count(text, ' ') > 8) {
        return std::nullopt;
    }
    return Introduction{
        .lines = count, .voice = read_attribution(text, zone), .is_certain = wrote && has_clock};
}

/// The group of a header's name, and its value.
std::pair<std::string_view, std::string_view> read_field(std::string_view line) {
    const std::string_view start = line.substr(0, 32);
    const std::size_t colon = std::min(start.find(':'), start.find(wide_colon));
    if (colon == npos) {
        return {};
    }
    return {group_of(line.substr(0, colon)),
            line.substr(colon + (line[colon] == ':' ? 1 : wide_colon.size()))};
}

std::optional<Introduction> header_block(Lines lines, const Zone& zone) {
    constexpr std::size_t max_lines = 12;
    const auto [first_group, sender] = read_field(lines[0]);
    if (first_group != "from") {
        return std::nullopt;
    }
    Introduction block{.voice = {.author = read_person(sender), .relayed = true}};
    int fields = 0;
    bool has_date = false;
    for (std::size_t i = 1; i < std::min(lines.size(), max_lines); ++i) {
        const auto [group, value] = read_field(lines[i]);
        if (group == "from") {
            break;
        }
        if (group == "date" && !std::exchange(has_date, true)) {
            block.voice.time = parse_time(bare(value), zone);
        }
        if (group == "date" || group == "field") {
            ++fields;
            block.lines = i + 1;
        }
    }
    // An itinerary has "From:", "To:" and "Date:" as well, but no address and no subject.
    const bool is_mail = fields >= 3 || (fields == 2 && !block.voice.author.email.empty());
    return is_mail ? std::optional(block) : std::nullopt;
}

/// A rule or a line such as "--- Original Message ---", with the headers under it.
std::optional<Introduction> divider(Lines lines, const Zone& zone) {
    constexpr std::size_t max_bytes = 120;
    const std::string_view line = trim(lines[0]);
    if (line.size() > max_bytes ||
        !(line.starts_with("--") || line.starts_with("__") || ends_in_colon(line))) {
        return std::nullopt;
    }
    const bool is_named = group_of(line) == "divider";
    if (!is_named && ends_in_colon(line)) {
        return std::nullopt;
    }
    const std::size_t skipped = lines.size() > 1 && trim(lines[1]).empty() ? 2 : 1;
    if (auto block = lines.size() > skipped ? header_block(lines.subspan(skipped), zone) : std::nullopt) {
        block->lines += skipped;
        return block;
    }
    return is_named ? std::optional(Introduction{.lines = 1}) : std::nullopt;
}

}  // namespace

std::optional<Introduction> read_introduction(Lines lines, const Zone& zone) {
    return divider(lines, zone).or_else([&] { return header_block(lines, zone); }).or_else([&] {
        return attribution(lines, zone);
    });
}

}  // namespace recount::mail
