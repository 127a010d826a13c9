#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "skills/rules/catalogue.hpp"

namespace recount::skills {

/// What kind of text a sentence stands in.
enum class Setting : std::uint8_t { prose, skill_list, plan_list, pasted, activity };

struct Sentence {
    std::string_view text;  ///< The passage's.
    std::span<const Token> tokens;
    Setting setting = Setting::prose;
    bool is_to_assistant = false;
    bool starts_in_quote = false;

    /// Places before and after the sentence read as a full stop, so that `at(i - 1)` is always allowed.
    [[nodiscard]] const Token& at(std::size_t place) const;
    [[nodiscard]] Tags tags(std::size_t place) const { return at(place).tags; }
    [[nodiscard]] std::string_view spelling(std::size_t place) const { return at(place).span.of(text); }
    [[nodiscard]] bool has_capital(std::size_t place) const;
    /// For a quotation mark. An opening one touches the word after it, and not the one before.
    [[nodiscard]] bool opens_quote(std::size_t place) const;
    [[nodiscard]] bool is_question() const { return spelling(tokens.size() - 1) == "?"; }
};

/// A token that shows a skill.
struct Hit {
    std::size_t place = 0;
    const Sense* sense = nullptr;
};

/// The names that mean their skill here, and the verbs that have their object. In order.
[[nodiscard]] std::vector<Hit> find_hits(const Sentence& sentence, const Catalogue& catalogue);

struct Finding {
    SkillIndex skill = 0;
    EvidenceType type = EvidenceType::mentioned;
    double confidence = 0;
    Span span;
    bool is_past = false;  ///< Whether its verb is, so that a date beside it says when.
};

/// What the sentence shows of the owner: at most one finding for each skill.
[[nodiscard]] std::vector<Finding> read_sentence(const Sentence& sentence, const Catalogue& catalogue);

}  // namespace recount::skills
