// Finds where a proper name ends.

#include <algorithm>

#include "base/text.hpp"
#include "facts/rules/match.hpp"

namespace recount::patterns {
namespace {

using rules::at;
using rules::Word;
using rules::Words;

bool is_any_of(const Word& word, std::initializer_list<std::string_view> options) {
    return std::ranges::contains(options, word.lower);
}

/// "Porto", "eBay" and "example.org".
bool looks_proper(const Word& word) {
    return !word.is(tag::time | tag::mark) &&
           (word.is(tag::capital) || word.text != word.lower ||
            (!word.lower.empty() && word.lower[0] >= '\xE3' &&
             word.lower[0] <= '\xED') ||  // Han, kana, Hangul
            word.lower.ends_with(".com") ||
            word.lower.ends_with(".org") || word.lower.ends_with(".js")) &&
           word.lower != "'s" && !(word.lower.contains('\'') && word.is(tag::auxiliary));
}

class NameReader {
public:
    NameReader(const Grammar& grammar, Words words, std::size_t first)
        : grammar_(grammar), words_(words), first_(first) {}

    [[nodiscard]] std::size_t end() const {
        if (const std::size_t end = end_of_title(); end != first_) {
            return end;
        }
        if (!opens()) {
            return first_;
        }
        std::size_t end = first_ + 1;
        while (const std::size_t more = continuation(end)) {
            end += more;
        }
        return end == first_ + 1 && is_in(Known::no_name, words_[first_]) ? first_ : end;
    }

private:
    [[nodiscard]] bool is_in(Known list, const Word& word) const {
        return has_word(grammar_, list, grammar_.id_of(word.lower));
    }

    [[nodiscard]] bool has_body(std::size_t from, std::size_t to) const {
        return std::ranges::any_of(words_.subspan(from, to - from),
                                   [&](const Word& word) { return is_in(Known::body, word); });
    }

    [[nodiscard]] std::size_t end_of_run(std::size_t index) const {
        while (looks_proper(at(words_, index))) {
            ++index;
        }
        return index;
    }

    /// "Cranks and Shadows is a novel": all before a singular verb is one name.
    [[nodiscard]] std::size_t end_of_title() const {
        const bool is_first = first_ == 0 || (first_ == 1 && words_[0].lower == "the");
        if (!is_first || !looks_proper(words_[first_]) || words_[first_].is(tag::function_word)) {
            return first_;
        }
        std::size_t end = first_;
        while ((looks_proper(at(words_, end)) && !is_in(Known::role, words_[end])) ||
               is_any_of(at(words_, end), {"and", "of", "the", "for", "in", "on", "to", "a"}) ||
               (at(words_, end).lower == ":" && end > first_ + 1)) {
            ++end;
        }
        const bool is_defined =
            is_any_of(at(words_, end), {"is", "was"}) && is_any_of(at(words_, end + 1), {"a", "an"});
        return is_defined && looks_proper(at(words_, end - 1)) && !is_in(Known::no_name, words_[first_])
                   ? end
                   : first_;
    }

    [[nodiscard]] bool opens() const {
        const Word& word = words_[first_];
        const Word& next = at(words_, first_ + 1);
        if (!looks_proper(word)) {  // "the 2002 Winter Olympics"
            return word.lower.size() == 4 && parse_integer(word.lower) && !word.is(tag::time) &&
                   at(words_, first_ - 1).lower == "the" && looks_proper(next) &&
                   !at(words_, end_of_run(first_ + 1)).is_unknown();
        }
        if (first_ > 0 || word.is(tag::name)) {
            return word.lower != "i";
        }
        if (word.lower == "the") {  // "The Beatles", but "the Red Cross" and "the BBC".
            return end_of_run(1) == 2 && next.text.substr(1) == next.lower.substr(1) &&
                   continuation(2) == 0 && at(words_, 2).is(tag::auxiliary | tag::past | tag::verb_s);
        }
        // An ending misleads in "Wilfried Kern" and "Wally lives".
        const bool is_unlisted =
            word.entry == nullptr && !word.is(tag::verb_ing) &&
            (next.is(tag::capital | tag::quoted | tag::auxiliary | tag::verb_s | tag::past) ||
             next.lower == "'s");
        return word.is_unknown() || is_unlisted || word.is(tag::abbreviation) || is_in(Known::given, word) ||
               (!word.is(tag::function_word | tag::past | tag::verb_ing) && next.is(tag::capital));
    }

    /// How many words at `index` still belong to the name.
    [[nodiscard]] std::size_t continuation(std::size_t index) const {
        const Word& last = words_[index - 1];
        const Word& word = at(words_, index);
        const Word& next = at(words_, index + 1);
        if (looks_proper(word)) {  // But "President Ana Ruiz" is a rank and a name.
            const auto is_rank = [&](const Word& one) { return is_in(Known::rank, one); };
            const bool is_after_rank = is_rank(last) && looks_proper(next) && !is_rank(word);
            return is_after_rank || (is_rank(word) && word.lower.size() == 3) ? 0 : 1;
        }
        if (word.is(tag::mark)) {
            return marked_continuation(index);
        }
        if (word.is(tag::number)) {
            const bool counts = next.is_unknown() && !next.is(tag::capital);
            return word.is(tag::time) || counts || last.is(tag::number) ? 0 : 1;
        }
        if (word.lower == "'s") {  // "St Mary's Hospital" and "King's College"
            const std::size_t end = end_of_run(index + 1);
            const bool is_saint = is_any_of(words_[first_], {"st", "saint"});
            return is_saint || (index == first_ + 1 && end <= index + 3 && has_body(index + 1, end)) ? 1 : 0;
        }
        std::size_t particles = 0;
        while (is_in(Known::particle, at(words_, index + particles))) {
            ++particles;
        }
        if (particles > 0) {
            return looks_proper(at(words_, index + particles)) ? particles + 1 : 0;
        }
        return linked_continuation(index);
    }

    [[nodiscard]] std::size_t marked_continuation(std::size_t index) const {
        const Word& last = words_[index - 1];
        const Word& mark = words_[index];
        const Word& next = at(words_, index + 1);
        if (mark.lower == ".") {
            const bool is_short = last.is(tag::abbreviation) || last.lower.size() == 1 ||
                                  (last.lower.contains('.') && last.lower.size() < 6);
            return is_short && index + 1 < words_.size() ? 1 : 0;
        }
        if (is_any_of(mark, {"+", "#"})) {
            return mark.has_space_before ? 0 : 1;
        }
        if (mark.lower == ",") {
            return is_any_of(next, {"inc", "ltd", "llc", "jr", "sr", "d.c"}) ? 2 : 0;
        }
        if (is_any_of(mark, {"\"", "“"}) && mark.has_space_before) {  // A nickname.
            return is_any_of(at(words_, index + 2), {"\"", "”"}) && looks_proper(at(words_, index + 3)) ? 4
                                                                                                        : 0;
        }
        const bool joins = mark.lower == "&" || (mark.lower == "–" && !mark.has_space_before);
        return joins && looks_proper(next) ? 2 : 0;
    }

    /// Across "of", "for" and "and", which also stand between two names.
    [[nodiscard]] std::size_t linked_continuation(std::size_t index) const {
        const Word& last = words_[index - 1];
        const Word& link = at(words_, index);
        const std::size_t start = index + (at(words_, index + 1).lower == "the" ? 2 : 1);
        const std::size_t end = end_of_run(start);
        if (end == start || !is_any_of(link, {"of", "for", "and"})) {
            return 0;
        }
        const bool is_body = is_in(Known::body, last);
        bool joins = is_body && is_any_of(last, {"institute", "centre", "center", "society", "association",
                                                 "council", "prize", "award"});
        if (link.lower == "of") {
            const bool is_named_area =
                index > first_ + 1 && is_any_of(last, {"province", "county", "district"});
            joins = (is_body && !is_named_area) ||
                    (index == first_ + 1 && !is_in(Known::role, last) && !is_in(Known::given, last));
        } else if (link.lower == "and") {
            const bool is_subject_list = at(words_, index - 2).lower == "of" && !has_body(start, end) &&
                                         is_any_of(at(words_, index - 3), {"institute", "department",
                                                                           "ministry", "school", "academy"});
            joins = start == index + 1 &&
                    (is_subject_list ||
                     (!has_body(first_, index) && end > start + 1 && is_in(Known::body, words_[end - 1]) &&
                      !is_in(Known::given, words_[first_]) && first_ <= 1));
        }
        return joins ? start - index + 1 : 0;
    }

    const Grammar& grammar_;
    Words words_;
    std::size_t first_;
};

}  // namespace

std::size_t end_of_name(const Grammar& grammar, Words words, std::size_t first) {
    return NameReader(grammar, words, first).end();
}

}  // namespace recount::patterns
