#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "domain/representation.hpp"

namespace recount::dates {

/// The groups of data/date_words.txt, with the meaning of their numbers.
enum class Term : std::uint8_t {
    month,    ///< 1 to 12.
    weekday,  ///< Monday is 0.
    cardinal,
    ordinal,
    decade,
    ordinal_suffix,
    homograph,
    given_name,
    unit,  ///< A `Unit`.
    own_year,
    named_day,  ///< Days from today, and a `day_part`.
    day_part,
    now,
    to_date,  ///< A `Unit`.
    shift,    ///< The direction, and 1 where it means the very next.
    stretch,  ///< The direction, here and in the next two.
    skip,
    offset,
    narrative,
    vague,
    some,
    about,
    beyond,
    ago,
    afterwards,
    starting,
    week_of,
    part,       ///< Which third, and 1 where it is a noun.
    remainder,  ///< The direction.
    season,     ///< Its first month.
    holiday,    ///< Month, day, and the weekday (Monday is 1) on or after it, if any. Month 0 counts from
                ///< Easter.
    lead,       ///< A `Lead`.
    onwards,
    range_start,  ///< 1 where "and" links the ends.
    range_link,
    validity,
    measure,
    perfect,
    lasting,
    determiner,
    label,
    follower,
    counted,
};

using Numbers = std::array<int, 3>;
struct Phrase;

/// A run of letters, a run of digits or one mark.
struct Token {
    Span span;
    std::string_view text;  ///< In lower case, with every dash as "-" and every apostrophe as "'".
    int digits = 0;
    int value = 0;
    bool is_word = false;
    bool is_capital = false;
    bool is_joined = false;   ///< No space comes before it.
    std::uint64_t terms = 0;  ///< A bit for each term that has a phrase which starts so.
    const std::vector<Phrase>* phrases = nullptr;

    [[nodiscard]] bool may_start(Term term) const { return ((terms >> static_cast<int>(term)) & 1U) != 0; }
};

/// The tokens point into `lower`, which is `text` in ASCII lower case.
[[nodiscard]] std::vector<Token> tokenize(std::string_view text, std::string_view lower);

/// A place among tokens. A reader tries a copy, and assigns it back if it succeeds.
class Cursor {
public:
    Cursor(std::string_view source, std::span<const Token> tokens, std::size_t at)
        : source_(source), tokens_(tokens), at_(at) {}

    [[nodiscard]] std::size_t position() const { return at_; }
    /// An empty token outside the text.
    [[nodiscard]] const Token& peek(int ahead = 0) const;
    [[nodiscard]] Cursor moved(int ahead) const { return {source_, tokens_, at_ + ahead}; }
    /// The text as written, from an earlier place up to this one.
    [[nodiscard]] std::string_view since(const Cursor& start) const;
    void advance(int count = 1) { at_ += count; }

    /// Moves past the longest phrase of the term, if one starts here.
    std::optional<Numbers> take(Term term);
    bool take(std::string_view text);
    [[nodiscard]] bool sees(Term term, int ahead = 0) const { return moved(ahead).take(term).has_value(); }

    /// "12" or "twenty-one".
    std::optional<int> take_cardinal();
    /// "12th" or "twenty-first".
    std::optional<int> take_ordinal();

private:
    std::string_view source_;
    std::span<const Token> tokens_;
    std::size_t at_;
};

}  // namespace recount::dates
