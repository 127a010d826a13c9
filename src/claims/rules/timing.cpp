// The tense of a clause, and the date that gives its claim a window.

#include <algorithm>

#include <re2/re2.h>

#include "claims/rules/clause.hpp"
#include "claims/rules/words.hpp"

namespace recount::rules {
namespace {

bool is_present_be(const Word& word) {
    return word.lower == "am" || word.lower == "is" || word.lower == "are";
}

bool tells_of_habit(Words words) {
    return std::ranges::any_of(words, [](const Word& word) {
        return word.lower == "every" || word.lower == "lot" || word.lower == "always" ||
               word.lower == "usually" || word.lower == "often" || word.lower == "sometimes";
    });
}

Tense tense_of(Words words) {
    for (std::size_t index = 0; index < words.size(); ++index) {
        const Word& word = words[index];
        if (is_present_be(word)) {
            const Word& next = at(words, skip_adverbs(words, index + 1));
            return next.is(tag::verb_ing | tag::future) ? Tense::future : Tense::unknown;
        }
        if (word.is(tag::past) && !at(words, index - 1).is(tag::determiner)) {
            return Tense::past;
        }
        if (word.is(tag::future) && !at(words, index - 1).is(tag::determiner)) {
            return Tense::future;
        }
        if (word.is(tag::verb | tag::verb_s) && !word.is(tag::auxiliary) && is_finite_verb(words, index)) {
            return word.is(tag::timeless) && !tells_of_habit(words) ? Tense::past : Tense::unknown;
        }
    }
    return Tense::unknown;
}

/// A past verb does not put the date in the past in "booked a table for Friday" or "said she will come in
/// May".
Tense tense_at(Words words, std::size_t index, Tense tense) {
    for (std::size_t before = 0; before < index; ++before) {
        if (words[before].is(tag::future) &&
            (words[before].is(tag::modal) || at(words, before + 1).lower == "to" ||
             at(words, before - 1).is(tag::be))) {
            return Tense::future;
        }
    }
    return tense == Tense::past && words[index].lower == "for" ? Tense::unknown : tense;
}

std::optional<ClauseDate> place(DateExpression expression, const std::vector<Span>& places) {
    const auto first = std::ranges::find(places, expression.span.start, &Span::start);
    const auto last = std::ranges::find(first, places.end(), expression.span.end, &Span::end);
    if (last == places.end()) {
        return std::nullopt;
    }
    return ClauseDate{.first = static_cast<std::size_t>(first - places.begin()),
                      .end = static_cast<std::size_t>(last - places.begin()) + 1,
                      .expression = std::move(expression)};
}

/// Whether a relative date surely counts from the time of speaking.
bool counts_from_now(Words date, const Clause& clause, const Scene& scene) {
    const bool is_article = scene.utterance.speaker.empty();
    if (!scene.utterance.is_turn && clause.tense == Tense::unknown && date.back().lower == "today") {
        return false;  // It means "nowadays".
    }
    const bool is_deictic = any_is(date, tag::deictic) || date[0].lower == "for";
    // An article that states no date of its own may have named the year in an earlier passage.
    const bool is_news = clause.tense != Tense::unknown && scene.excerpt.header.contains('\n');
    return is_deictic || (!scene.tells_of_other_year && (!is_article || is_news));
}

void read_again(DateExpression& expression, const std::vector<DateExpression>& others) {
    if (const auto same = std::ranges::find(others, expression.span, &DateExpression::span);
        same != others.end()) {
        expression = *same;
    }
}

bool names_earlier_year(const DateExpression& expression, std::optional<Time> anchor) {
    const std::string& bound = std::max(expression.window.from, expression.window.to);
    return anchor && !expression.is_relative && !bound.empty() &&
           bound.substr(0, 4) < to_iso_date(*anchor).substr(0, 4);
}

/// "(born 1963)" and "the treaty of 1863" date only a name.
bool dates_the_claim(Words date, const DateExpression& expression) {
    return !date[0].is(tag::bracketed | tag::quoted) && (expression.is_relative || date[0].lower != "of");
}

}  // namespace

bool has_earlier_year(std::string_view text, std::optional<Time> time) {
    static const RE2 year(R"(\b(1\d{3}|20\d\d)\b)");
    const std::string own = time ? to_iso_date(*time).substr(0, 4) : "";
    std::string found;
    for (absl::string_view rest = text; time && RE2::FindAndConsume(&rest, year, &found);) {
        if (found < own) {
            return true;
        }
    }
    return false;
}

void read_time(Clause& clause, Scene& scene) {
    clause.tense = tense_of(clause.words);
    std::vector<Span> places;
    const std::string text = write_words(clause.words, &places);
    const std::optional<Time> anchor = scene.utterance.time;
    for (DateExpression& found : find_dates(text, anchor, clause.tense)) {
        std::optional<ClauseDate> date = place(std::move(found), places);
        if (!date) {
            continue;
        }
        DateExpression& expression = date->expression;
        // "A shelter that I volunteer at yesterday".
        const bool is_stranded = clause.words[date->first].lower == "at" && date->first + 1 < date->end &&
                                 clause.words[date->first + 1].is(tag::deictic);
        date->first += is_stranded ? 1 : 0;
        if (const Tense tense = tense_at(clause.words, date->first, clause.tense); tense != clause.tense) {
            read_again(expression, find_dates(text, anchor, tense));
        }
        const std::span<Word> words = std::span(clause.words).subspan(date->first, date->end - date->first);
        const bool is_resolved =
            !expression.window.empty() && (!expression.is_relative || counts_from_now(words, clause, scene));
        for (Word& word : words) {
            word.tags = (word.tags & ~(tag::name | tag::past)) | tag::time | (is_resolved ? tag::dated : 0);
        }
        scene.tells_of_other_year = scene.tells_of_other_year || names_earlier_year(expression, anchor);
        if (is_resolved && !clause.date && dates_the_claim(words, expression)) {
            clause.date = std::move(date);
        }
    }
}

}  // namespace recount::rules
