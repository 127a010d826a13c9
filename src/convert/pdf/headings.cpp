#include "convert/pdf/headings.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "convert/pdf/characters.hpp"

namespace recount::pdf {
namespace {

int count_numbers(std::string_view text) {
    std::string_view word = text.substr(0, text.find(' '));
    word.remove_suffix(word.ends_with('.') ? 1 : 0);
    const auto parts = split(word, '.');
    const auto is_number = [&](std::string_view part) {
        const bool is_appendix = parts.size() > 1 && part.size() == 1 && part.data() == word.data();
        return is_appendix || (!part.empty() && part.size() <= 2 && std::ranges::all_of(part, is_digit));
    };
    return text.contains(' ') && std::ranges::all_of(parts, is_number) ? static_cast<int>(parts.size()) : 0;
}

bool is_capitals(std::string_view text) {
    return std::ranges::none_of(text, [](char c) { return c >= 'a' && c <= 'z'; }) &&
           std::ranges::count_if(text, is_ascii_letter) >= 4;
}

bool could_be_title(std::string_view text) {
    const std::size_t letters = count_letters(text);
    return letters >= 2 &&
           2 * letters > count_code_points(text) - std::min<std::size_t>(count_code_points(text), 6) &&
           !is_caption(text) && !text.contains('=') && !text.contains('@') && !text.contains(". . .") &&
           !text.contains("....") && !text.ends_with(',') && !text.ends_with(';') &&
           !is_bullet(text.substr(0, text.find(' ')));
}

}  // namespace

Headings::Headings(std::span<const Bookmark> outline) {
    for (const Bookmark& bookmark : outline) {
        outline_.try_emplace({bookmark.page, gist(plain_letters(bookmark.title))}, bookmark.depth + 1);
    }
}

bool Headings::Heading::is_above(const Heading& other) const {
    if (numbers > 0 && other.numbers > 0 && numbers != other.numbers) {
        return numbers < other.numbers;
    }
    if (std::abs(size - other.size) > 0.05F * size) {
        return size > other.size;
    }
    const auto rank = [](const Heading& heading) {
        return std::tuple(heading.is_in_outline, heading.numbers > 0, heading.is_bold, heading.is_capitals);
    };
    return (numbers == 0 || other.numbers == 0) && rank(*this) > rank(other);
}

/// An outline may leave out a heading's number, or its "Chapter 2".
int Headings::outline_level(std::string_view text, int page) {
    for (int skipped = 0; skipped <= 2 && !outline_.empty(); ++skipped) {
        const auto found = outline_.find({page, gist(text)});
        if (found != outline_.end() && !found->first.second.empty()) {
            return outline_.extract(found).mapped();
        }
        const std::size_t space = text.find(' ');
        if (space > 10 || (skipped == 1 && !is_figure(text.substr(0, space)))) {
            break;
        }
        text.remove_prefix(space + 1);
    }
    return 0;
}

bool Headings::Heading::stands_out(std::string_view text, const Block& block, const Block* next,
                                   const BodyStyle& body) const {
    const Phrase& first = block.lines.front().text;
    const std::size_t length = count_code_points(text);
    const bool is_sentence = text.ends_with('.') && first.words.size() > 3;
    // Where small print is the body, ordinary text is large too, but it is followed by more of its size.
    const bool is_alone = next != nullptr && (next->lines.empty() ||
                                              std::abs(next->lines.front().text.size - first.size) > 0.3F);
    const bool is_large =
        first.size > (is_alone || is_bold ? 1.14F : 1.35F) * body.size && length <= 200 && !is_sentence;
    const bool heads_text = next != nullptr && !next->lines.empty() && next->lines.front().text.is_prose();
    const bool is_set_apart =
        (is_bold && !body.is_bold) ||
        (heads_text && block.lines.size() == 1 && (is_capitals || (numbers > 1 && !block.is_full)));
    const bool is_marked = is_set_apart && first.size > 0.88F * body.size && length <= 120 &&
                           block.lines.size() <= 2 && !is_sentence && !is_lower_case(first_character(text)) &&
                           next != nullptr;
    return could_be_title(text) && !is_entry(block.lines.back().text) && (is_large || is_marked);
}

int Headings::level_of(const Block& block, const Block* next, int page, const BodyStyle& body) {
    constexpr std::size_t max_lines = 4;
    if (block.lines.empty() || block.lines.size() > max_lines ||
        (block.kind == Block::Kind::code && block.lines.size() > 1)) {
        return 0;
    }
    std::string text;
    for (const Block::Line& line : block.lines) {
        text += (text.empty() ? "" : " ") + text_of(line.text);
    }
    const Phrase& first = block.lines.front().text;
    Heading heading{
        .size = first.size,
        .is_bold = std::ranges::all_of(
            block.lines, [](const Block::Line& line) { return line.text.share(wire::bold) > 0.85F; }),
        .is_capitals = is_capitals(text),
        .numbers = count_numbers(text),
        .level = outline_level(text, page)};
    heading.is_in_outline = heading.level > 0;
    if (!heading.is_in_outline && !heading.stands_out(text, block, next, body)) {
        return 0;
    }
    while (!open_.empty() &&
           (heading.is_in_outline ? open_.back().level >= heading.level : !open_.back().is_above(heading))) {
        open_.pop_back();
    }
    if (!heading.is_in_outline) {
        heading.level = open_.empty() ? 1 : open_.back().level + 1;
    }
    open_.push_back(heading);
    return heading.level;
}

}  // namespace recount::pdf
