#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "claims/words.hpp"

namespace recount::facts {

/// A text's words, as the gates ask about them. It points into the text. Groups are those of
/// data/fact_words.txt, and places count words.
class Wording {
public:
    explicit Wording(std::string_view text);

    /// Where these words last stand in a row, whatever their case and punctuation.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view words) const;
    /// The name in the text's own spelling; empty if the text lacks it.
    [[nodiscard]] std::string spelling_of(std::string_view name) const;
    /// As "dog" is in "a dog".
    [[nodiscard]] bool is_indefinite(std::string_view name) const;
    /// Whether the text has all of the other's names and numbers, and half of its other words.
    [[nodiscard]] bool grounds(const Wording& other) const;
    /// The place of the last word of `other` that carries meaning and is in this text; else the end.
    [[nodiscard]] std::size_t place_of(const Wording& other) const;
    [[nodiscard]] std::size_t count_shared(const Wording& other) const;

    [[nodiscard]] bool has(std::string_view group) const;
    [[nodiscard]] bool is_negated(std::size_t place) const;
    /// Whether what stands there is only planned, supposed, heard or asked. That the speaker "said" it is
    /// no hearsay: small models begin claims so.
    [[nodiscard]] bool is_unreal(std::size_t place, std::string_view speaker) const;
    [[nodiscard]] std::set<std::string> numbers() const;
    /// Which it tells of: "winning", "taking_part", "enjoying".
    [[nodiscard]] std::set<std::string_view> roles() const;

private:
    [[nodiscard]] std::string_view group_at(std::size_t place) const;
    [[nodiscard]] std::optional<std::size_t> find_form(const gates::Word& word) const;

    std::string_view text_;
    std::vector<gates::Word> words_;
};

}  // namespace recount::facts
