#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "domain/skill.hpp"
#include "skills/rules/vocabulary.hpp"
#include "skills/taxonomy.hpp"

namespace recount::skills {

/// A place in `Catalogue::skills`.
using SkillIndex = std::uint32_t;
/// A place in `Catalogue::word_sets`. The set at 0 is empty.
using WordSetIndex = std::uint32_t;

struct ListedSkill {
    std::string name;
    std::size_t domain = 0;
    WordSetIndex near = 0;  ///< The words that make its ambiguous names mean it.
    bool is_tool = false;   ///< Something that other things are made with, as against a practice.
};

/// One way in which a phrase can show a skill.
struct Sense {
    enum class Kind : std::uint8_t { name, ambiguous_name, practitioner, makes, does };

    SkillIndex skill = 0;
    Kind kind = Kind::name;
    WordSetIndex objects = 0;  ///< For a verb: it needs one of these, if there are any.
    std::string spelling;      ///< For a name: how it has to be written, if case matters.

    [[nodiscard]] bool is_verb() const { return kind == Kind::makes || kind == Kind::does; }
};

using SkillsByKey = std::unordered_map<std::string, SkillIndex>;

/// The taxonomy, laid out for reading text.
struct Catalogue {
    Vocabulary vocabulary;
    std::vector<std::string> domains;
    std::vector<ListedSkill> skills;
    std::vector<std::vector<Sense>> senses;           ///< By phrase. The last one prevails.
    std::vector<std::vector<PhraseId>> word_sets{1};  ///< Each is sorted.
    std::unordered_map<std::string, WordSetIndex> named_sets;
    SkillsByKey by_language;
    SkillsByKey by_import;
    SkillsByKey by_file;

    /// Adds a file in the format of data/skills.txt. Throws a Failure that names a faulty line.
    void add_file(std::string_view text);

    [[nodiscard]] bool is_in(WordSetIndex set, const Token& token) const {
        return token.phrase != 0 && (std::ranges::binary_search(word_sets[set], token.base) ||
                                     std::ranges::binary_search(word_sets[set], token.phrase));
    }
};

}  // namespace recount::skills

namespace recount {

struct Taxonomy::Data : skills::Catalogue {};

}  // namespace recount
