#include "convert/pdf/furniture.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "base/text.hpp"
#include "convert/pdf/characters.hpp"
#include "convert/pdf/wording.hpp"

namespace recount::pdf {
namespace {

// Distances from the edge, as shares of the page's height.
constexpr float outer_zone = 0.088F;
constexpr float spread_zone = 0.125F;
constexpr float number_zone = 0.2F;
constexpr float search_zone = 0.3F;

constexpr std::size_t max_rows = 4;
constexpr std::size_t min_body_phrases = 6;

}  // namespace

/// The rows nearest to the top or the bottom of the page, from the edge inwards.
struct Margin {
    std::vector<Row> rows;
    Box page;
    bool is_top = true;

    [[nodiscard]] float depth(const Box& box) const {
        return (is_top ? box.middle() - page.top : page.bottom - box.middle()) / page.height();
    }

    /// The white space on the inner side of a row.
    [[nodiscard]] float gap_after(std::size_t i) const {
        if (i + 1 >= rows.size()) {
            return std::max(0.0F, search_zone - depth(rows[i].box)) * page.height();
        }
        return is_top ? rows[i + 1].box.top - rows[i].box.bottom : rows[i].box.top - rows[i + 1].box.bottom;
    }
};

namespace {

Margin margin_of(const Layer& layer, bool is_top) {
    Margin margin{.page = layer.bounds, .is_top = is_top};
    std::vector<const Phrase*> near;
    for (const Phrase& phrase : layer.phrases) {
        if (margin.depth(phrase.box) < search_zone) {
            near.push_back(&phrase);
        }
    }
    std::ranges::sort(near, {}, [&](const Phrase* phrase) { return margin.depth(phrase->box); });
    std::vector<Phrase> outermost;
    std::size_t rows = 0;
    for (std::size_t i = 0; i < near.size() && rows <= max_rows + 2; ++i) {
        rows += i > 0 && std::abs(near[i]->baseline - near[i - 1]->baseline) > near[i]->size / 2 ? 1 : 0;
        outermost.push_back(*near[i]);
    }
    margin.rows = rows_of(std::move(outermost));
    if (!is_top) {
        std::ranges::reverse(margin.rows);
    }
    return margin;
}

/// The text itself first, and then the text with its first or last number counted from this page's.
std::vector<std::size_t> keys_of(const Phrase& phrase, const Page& page) {
    const std::string text = text_of(phrase);
    const long height = std::lround((phrase.baseline - page.main.bounds.top) / 8);
    const auto key = [&](std::string_view words) {
        return std::hash<std::string>()(fmt::format("{} {}", height, words));
    };
    std::vector<std::size_t> keys{key(text)};
    const auto add = [&](std::size_t start, std::size_t end) {
        const std::int64_t offset = parse_integer(text.substr(start, end - start)).value_or(0) - page.number;
        if (end - start <= 6) {
            keys.push_back(key(fmt::format("{}#{}#{}", text.substr(0, start), offset, text.substr(end))));
        }
    };
    constexpr std::string_view digits = "0123456789";
    if (const std::size_t first = text.find_first_of(digits); first != std::string::npos) {
        const std::size_t last = text.find_last_of(digits);
        add(first, std::min(text.size(), text.find_first_not_of(digits, first)));
        add(text.find_last_not_of(digits, last) + 1, last + 1);
    }
    return keys;
}

/// "12", "- 12 -", "xiv", "A-3", "Page 3 of 9".
bool is_page_number(const Phrase& phrase) {
    std::string rest = ascii_lower(text_of(phrase));
    if (rest.size() <= 6 && rest.find_first_not_of("ivx") == std::string::npos) {
        return true;
    }
    for (const std::string_view word : {"page", "seite", "página", "pagina", "of", "von", "sur", "de"}) {
        rest = replace_all(rest, word, "");
    }
    const auto digits = std::ranges::count_if(rest, is_digit);
    const bool is_amount =
        rest.find_first_of("$%,.") != std::string::npos || (rest.starts_with('(') && rest.size() < 5);
    return digits > 0 && digits <= 6 && rest.size() <= 14 && !is_amount &&
           count_letters(rest) <= (rest.contains('-') ? 1U : 0U);
}

bool has_page_number(const Row& row) {
    return row.phrases.size() <= 5 && std::ranges::count_if(row.phrases, is_page_number) == 1;
}

bool is_footnote(const Row& row, const Margin& margin) {
    const std::string text = text_of(row.phrases);
    return !margin.is_top && row.phrases.size() <= 2 && count_letters(text) > 3 &&
           (ends_sentence(text) || std::u32string_view(U"*†‡¹²³⁴⁵⁶⁷⁸⁹").contains(first_character(text)));
}

float widest_gap(const Row& row) {
    float widest = 0;
    for (std::size_t i = 1; i < row.phrases.size(); ++i) {
        widest = std::max(widest, (row.phrases[i].box.left - row.phrases[i - 1].box.right) / row.size);
    }
    return widest;
}

/// Such as "2 Method", whose number is no page's.
bool is_title(const Row& row, float body_size) {
    const Phrase& words = row.phrases.back();
    const bool is_bold = words.share(wire::bold) > 0.9F;
    return row.size > (is_bold ? 0.95F : 1.1F) * body_size && widest_gap(row) < 2.5F &&
           !is_page_number(words);
}

/// Parts that are spread across the page, next to running text.
bool is_spread(const Margin& margin, std::size_t i) {
    const Row& row = margin.rows[i];
    const bool has_parts = row.phrases.size() >= 3 || (margin.is_top && has_page_number(row));
    return margin.depth(row.box) < spread_zone && has_parts && widest_gap(row) > 5 &&
           i + 1 < margin.rows.size() && joined(margin.rows[i + 1]).is_prose() &&
           widest_gap(margin.rows[i + 1]) < 2;
}

/// Whether a row that no other page repeats still looks like furniture.
bool has_the_look(const Margin& margin, std::size_t i, float body_size) {
    const Row& row = margin.rows[i];
    const std::string text = text_of(row.phrases);
    if (row.size > 1.4F * body_size || row.phrases.size() > 5 || text.size() > 200 || is_caption(text) ||
        is_footnote(row, margin)) {
        return false;
    }
    if (has_page_number(row)) {
        // A table's last row may be a word and a number too.
        const bool ends_table = i + 1 < margin.rows.size() && margin.rows[i + 1].phrases.size() > 1 &&
                                margin.gap_after(i) < 2 * row.size;
        return margin.depth(row.box) < (margin.is_top ? number_zone : spread_zone) && !ends_table &&
               !is_title(row, body_size);
    }
    const bool is_set_apart = row.size < 0.95F * body_size || row.phrases.size() > 1 || text.contains('|') ||
                              std::ranges::any_of(text, is_digit) ||
                              row.phrases.front().share(wire::italic) > 0.5F;
    return is_spread(margin, i) ||
           (margin.depth(row.box) < outer_zone && is_set_apart && !is_title(row, body_size));
}

/// Whether white space parts the row from the body, and more of it than parts the body's own rows.
bool stands_apart(const Margin& margin, std::size_t i, bool repeats) {
    const Row& row = margin.rows[i];
    const float gap = margin.gap_after(i) / row.size;
    const float next_gap = i + 2 < margin.rows.size() ? margin.gap_after(i + 1) / row.size : 0;
    if (is_spread(margin, i) || (has_page_number(row) && margin.depth(row.box) < outer_zone &&
                                 gap > std::max(0.3F, 1.5F * next_gap))) {
        return true;
    }
    return gap > 1.8F || (gap > 0.7F && (gap > 1.3F * next_gap || (repeats && row.phrases.size() == 1)));
}

/// A table's header is repeated too, and stays.
bool is_in_table(const Row& row, const Ruling& ruling) {
    return row.phrases.size() > 1 && std::ranges::any_of(ruling.lines.down, [&](const Rule& rule) {
               return rule.covers(row.box.middle()) && rule.to - rule.from > 6 * row.size &&
                      rule.at > row.box.left && rule.at < row.box.right;
           });
}

}  // namespace

void Furniture::learn(const Page& page) {
    std::set<std::size_t> keys;
    for (const bool is_top : {true, false}) {
        const Margin margin = margin_of(page.main, is_top);
        for (const Row& row : std::span(margin.rows).first(std::min(max_rows, margin.rows.size()))) {
            for (const Phrase& phrase : row.phrases) {
                keys.insert_range(keys_of(phrase, page));
            }
        }
    }
    for (const std::size_t key : keys) {
        ++pages_with_[key];
    }
    has_body_ = has_body_ || page.main.phrases.size() >= min_body_phrases;
    pages_ += page.main.phrases.empty() ? 0 : 1;
}

bool Furniture::is_repeated(const Row& row, const Page& page) const {
    const auto is_common = [&](std::size_t key) {
        const auto found = pages_with_.find(key);
        return found != pages_with_.end() && found->second >= (pages_ <= 5 ? 2 : 3);
    };
    float repeated = 0;
    for (const Phrase& phrase : row.phrases) {
        const std::vector<std::size_t> keys = keys_of(phrase, page);
        // Beside a page number, a chapter's title changes too often to be repeated.
        if (row.phrases.size() <= 3 && std::any_of(keys.begin() + 1, keys.end(), is_common)) {
            return true;
        }
        repeated += is_common(keys.front()) ? phrase.box.width() : -phrase.box.width();
    }
    return repeated > 0;
}

std::size_t Furniture::count_rows(const Margin& margin, const Page& page, float body_size) const {
    // Later pages of a longer document would have shown it by repeating it.
    const bool trusts_looks =
        (pages_ <= 4 || page.number == 1) && page.main.phrases.size() >= min_body_phrases;
    std::size_t count = 0;
    for (std::size_t i = 0; i < std::min(max_rows, margin.rows.size()); ++i) {
        const Row& row = margin.rows[i];
        const float depth = margin.depth(row.box);
        // "Day 1" and "Day 2" at the head of their pages are titles.
        const bool repeats = depth < number_zone && row.size < 1.3F * body_size &&
                             (depth < outer_zone || !is_title(row, body_size)) && is_repeated(row, page);
        const bool is_number = row.phrases.size() == 1 && has_page_number(row) &&
                               row.size < 1.4F * body_size && (i == 0 || depth < number_zone);
        const bool is_ornament = depth < spread_zone && gist(text_of(row.phrases)).empty();
        const bool looks_it = (trusts_looks || has_page_number(row)) && has_the_look(margin, i, body_size);
        if (!(repeats || is_number || is_ornament || looks_it) || is_in_table(row, page.main.ruling)) {
            break;
        }
        count = stands_apart(margin, i, repeats) ? i + 1 : count;
    }
    return count;
}

std::vector<std::string> Furniture::strip(Page& page, float body_size) const {
    std::vector<std::string> texts = std::move(page.stamps);
    std::vector<Phrase>& phrases = page.main.phrases;
    std::set<std::uint32_t> dropped;
    for (const bool is_top : {true, false}) {
        const Margin margin = margin_of(page.main, is_top);
        const std::size_t count = count_rows(margin, page, body_size);
        for (const Row& row : std::span(margin.rows).first(count)) {
            texts.push_back(text_of(row.phrases));
            std::ranges::for_each(row.phrases, [&](const Phrase& phrase) { dropped.insert(phrase.order); });
        }
    }
    // A document of nothing else keeps it.
    if (dropped.size() < phrases.size() || has_body_) {
        std::erase_if(phrases, [&](const Phrase& phrase) { return dropped.contains(phrase.order); });
    }
    return texts;
}

}  // namespace recount::pdf
