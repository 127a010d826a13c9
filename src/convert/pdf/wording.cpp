#include "convert/pdf/wording.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "convert/pdf/characters.hpp"
#include "convert/pdf/wire.hpp"

namespace recount::pdf {
namespace {

constexpr std::string_view soft_hyphen = "\u00AD";

bool has_right_to_left(const Word& word) {
    for (std::size_t offset = 0; offset < word.text.size();) {
        if (is_ascii_letter(word.text[offset])) {
            ++offset;
        } else if (is_right_to_left(next_code_point(word.text, offset))) {
            return true;
        }
    }
    return false;
}

bool needs_reordering(const Phrase& phrase) {
    return std::ranges::any_of(phrase.words,
                               [](const Word& word) { return word.is_mirrored || has_right_to_left(word); });
}

/// Without the punctuation around it.
std::string_view core_of(std::string_view word) {
    constexpr std::string_view punctuation = ".,;:!?()[]\"'";
    word.remove_prefix(std::min(word.size(), word.find_first_not_of(punctuation)));
    return word.substr(0, word.find_last_not_of(punctuation) + 1);
}

/// The dots before the page numbers at the end of a line; none if there are no such.
std::span<const Word> leader_of(std::span<const Word> words) {
    const auto is_dots = [](const Word& word) {
        return word.text.find_first_not_of('.') == std::string::npos;
    };
    const auto is_page = [](const Word& word) {
        return word.text.find_first_not_of("0123456789,ivx") == std::string::npos;
    };
    const auto last = std::find_if_not(words.rbegin(), words.rend(), is_page);
    const std::span<const Word> dots(std::find_if_not(last, words.rend(), is_dots).base(), last.base());
    // Three are an ellipsis: "1, 2, . . . 9".
    const bool leads = dots.size() > 3 || (!dots.empty() && dots.front().text.size() > 3) ||
                       (dots.size() == 2 && last.base() + 1 == words.end());
    return leads && last != words.rbegin() ? dots : std::span<const Word>();
}

}  // namespace

bool is_entry(const Phrase& line) {
    return !leader_of(line.words).empty();
}

std::string text_of(const Phrase& phrase) {
    const std::size_t count = phrase.words.size();
    const bool is_mirrored = count > 0 && phrase.words.front().is_mirrored;
    std::string text;
    std::size_t backwards = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Word& word = phrase.words[is_mirrored ? count - 1 - i : i];
        text += i == 0 ? "" : " ";
        text += word.text;
        backwards += has_right_to_left(word) ? 1 : 0;
    }
    return plain_letters(backwards > 0 ? reading_order(text, is_mirrored || 2 * backwards > count) : text);
}

std::string text_of(std::span<const Phrase> phrases) {
    std::string text;
    for (const Phrase& phrase : phrases) {
        text += (text.empty() ? "" : " ") + text_of(phrase);
    }
    return text;
}

std::size_t Vocabulary::slot(std::string_view word) const {
    return std::hash<std::string>()(ascii_lower(core_of(word))) % seen_.size();
}

void Vocabulary::learn(const Phrase& phrase) {
    // A line's first word may be the second half of one.
    for (std::size_t i = 1; i < phrase.words.size(); ++i) {
        seen_[slot(phrase.words[i].text)] = true;
    }
}

bool Vocabulary::keeps_hyphen(std::string_view before, std::string_view after) const {
    const std::string start(before);
    if (seen_[slot(start + std::string(after))]) {
        return false;
    }
    if (seen_[slot(start + "-" + std::string(after))] || before.contains('-') ||
        core_of(after).contains('-')) {
        return true;
    }
    return before.size() > 3 && core_of(after).size() > 3 && seen_[slot(before)] && seen_[slot(after)];
}

bool is_broken(std::string_view word) {
    return word.size() > 1 && word != soft_hyphen && !word.ends_with("--") &&
           (word.ends_with('-') || word.ends_with(soft_hyphen));
}

void Prose::mend(Token& first_half, Token& second_half) const {
    std::string& start = first_half.text;
    const std::string_view rest = second_half.text;
    // "pre- and post-war"
    if (start.ends_with('-') && (rest == "and" || rest == "or" || rest == "und" || rest == "oder")) {
        return;
    }
    second_half.before = "";
    const std::string_view stem = utf8_prefix(start, start.size() - 1);
    const bool is_capitals = is_letter(first_character(rest)) && !is_lower_case(last_character(stem)) &&
                             !is_lower_case(last_character(core_of(rest)));
    const bool is_one_word =
        is_letter(last_character(stem)) && !stem.contains('/') &&
        (is_lower_case(last_character(stem)) ? is_lower_case(first_character(rest)) : is_capitals);
    if (start.ends_with(soft_hyphen) || (is_one_word && !vocabulary_.keeps_hyphen(stem, rest))) {
        start.resize(stem.size());
    }
    start += rest;
    second_half.text.clear();
}

void Prose::add(const Phrase& line, bool on_new_line) {
    const std::size_t first = tokens_.size();
    // Korean lines break within words too. Only a file that draws its spaces tells where.
    const bool ended_in_word = ends_in_word_;
    ends_in_word_ =
        line.words.size() > 1 && line.words.front().has_space_after && !line.words.back().has_space_after;
    if (needs_reordering(line)) {
        tokens_.push_back({.text = text_of(line)});
    } else {
        const std::span<const Word> leader = leader_of(line.words);
        for (std::size_t i = 0; i < line.words.size(); ++i) {
            const Word& word = line.words[i];
            if (&word == leader.data()) {
                tokens_.push_back({.text = "…"});
                i += leader.size() - 1;
            } else {
                tokens_.push_back({.text = plain_letters(word.text), .style = word.style});
            }
        }
    }
    if (first == 0 || first == tokens_.size()) {
        return;
    }
    Token& last = tokens_[first - 1];
    Token& next = tokens_[first];
    if (is_broken(last.text)) {
        mend(last, next);
    } else if (on_new_line) {
        next.before = "\n";
    } else if ((is_unspaced(last_character(last.text)) && is_unspaced(first_character(next.text))) ||
               (ended_in_word && is_hangul(last_character(last.text)) &&
                is_hangul(first_character(next.text)))) {
        next.before = "";
    }
}

std::string Prose::markdown(bool marks_code) const {
    markup::Inline text;
    markup::Style last;
    for (const Token& token : tokens_) {
        markup::Style style;
        if (place_ == markup::Place::paragraph) {
            style = {.bold = (token.style & wire::bold) != 0,
                     .italic = (token.style & wire::italic) != 0,
                     .code = marks_code && (token.style & wire::monospace) != 0};
        }
        // A slanted letter by itself is a variable, not emphasis.
        style.italic = style.italic && (last.italic || count_letters(token.text) > 2) &&
                       token.text.find_first_of("=<>") == std::string::npos;
        text.text(token.before, style == last ? style : markup::Style{});
        // Some fonts call every hyphen soft. One that is printed inside a line is not.
        const std::string word = replace_all(token.text, soft_hyphen, "-");
        const std::size_t size = style.code ? word.find_last_not_of(".,;:") + 1 : word.size();
        text.text(std::string_view(word).substr(0, size), style);
        if (size < word.size()) {
            style = {};
            text.text(word.substr(size));
        }
        last = style;
    }
    return text.take(place_);
}

}  // namespace recount::pdf
