#include "convert/pdf/phrase.hpp"

#include <algorithm>
#include <cmath>

namespace recount::pdf {

bool Box::holds_centre_of(const Box& other) const {
    return other.centre() >= left && other.centre() <= right && other.middle() >= top &&
           other.middle() <= bottom;
}

void Box::include(const Box& other) {
    left = std::min(left, other.left);
    top = std::min(top, other.top);
    right = std::max(right, other.right);
    bottom = std::max(bottom, other.bottom);
}

Phrase Phrase::of(std::vector<Word> words) {
    // A majority vote by width, in one pass.
    const Word* leader = &words.front();
    float lead = 0;
    Phrase phrase{.box = leader->box, .order = leader->order};
    for (const Word& word : words) {
        phrase.box.include(word.box);
        phrase.order = std::min(phrase.order, word.order);
        lead += std::abs(word.size - leader->size) < 0.3F ? word.box.width() : -word.box.width();
        if (lead < 0) {
            leader = &word;
            lead = -lead;
        }
    }
    phrase.baseline = leader->baseline;
    phrase.size = leader->size;
    phrase.box.top = leader->box.top;
    phrase.box.bottom = leader->box.bottom;
    phrase.words = std::move(words);
    return phrase;
}

float Phrase::share(std::uint16_t style) const {
    std::size_t all = 0;
    std::size_t styled = 0;
    for (const Word& word : words) {
        all += word.text.size();
        styled += (word.style & style) != 0 ? word.text.size() : 0;
    }
    return static_cast<float>(styled) / static_cast<float>(std::max<std::size_t>(all, 1));
}

bool Phrase::is_prose() const {
    // Chinese and Japanese have no spaces, so a line is one long word.
    return !words.empty() && box.width() > 10 * size &&
           (words.size() >= 4 || words.front().text.size() + words.back().text.size() > 40);
}

std::vector<Row> rows_of(std::vector<Phrase> phrases) {
    std::ranges::stable_sort(phrases, {}, &Phrase::baseline);
    std::vector<Row> rows;
    float widest = 0;
    for (Phrase& phrase : phrases) {
        if (rows.empty() || phrase.is_table() || rows.back().is_table() ||
            phrase.baseline - rows.back().baseline > 0.45F * std::max(phrase.size, rows.back().size)) {
            rows.push_back({.box = phrase.box});
            widest = -1;
        }
        Row& row = rows.back();
        row.box.include(phrase.box);
        if (phrase.box.width() > widest) {
            widest = phrase.box.width();
            row.baseline = phrase.baseline;
            row.size = phrase.size;
        }
        row.phrases.push_back(std::move(phrase));
    }
    for (Row& row : rows) {
        std::ranges::sort(row.phrases, {}, [](const Phrase& phrase) { return phrase.box.left; });
    }
    return rows;
}

Phrase joined(Row row) {
    if (row.phrases.size() == 1) {
        return std::move(row.phrases.front());
    }
    std::vector<Word> words;
    for (Phrase& phrase : row.phrases) {
        std::ranges::move(phrase.words, std::back_inserter(words));
    }
    return Phrase::of(std::move(words));
}

float median(std::vector<float> values, float fallback) {
    if (values.empty()) {
        return fallback;
    }
    const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

}  // namespace recount::pdf
