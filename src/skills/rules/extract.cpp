#include <algorithm>
#include <array>
#include <set>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "claims/dates.hpp"
#include "skills/rules.hpp"
#include "skills/rules/blocks.hpp"
#include "skills/rules/code.hpp"
#include "skills/rules/sentence.hpp"

namespace recount {
namespace skills {
namespace {

constexpr std::string_view code_version = "3";

/// Tables and records, whose sentences may be anybody's.
constexpr auto data_types = std::to_array<std::string_view>(
    {"csv", "tsv", "json", "jsonl", "ndjson", "xml", "log", "lock", "xls", "xlsx", "ods"});
/// Extensions that several languages share: a ".h" file may be C or C++.
constexpr auto shared_types = std::to_array<std::string_view>({"h", "m", "d", "v", "s"});

/// Reads one stretch of the owner's words.
class StretchReader {
public:
    StretchReader(const OwnText& passage, const OwnWords& words, const Catalogue& catalogue)
        : passage_(passage), words_(words), catalogue_(catalogue) {}

    std::vector<Finding> read() {
        if (!words_.is_turn) {
            findings_ = read_configuration(passage_, words_.span, catalogue_);
            if (const std::string_view language = language_of_file(passage_); !language.empty()) {
                add_code(words_.span, language, !std::ranges::contains(shared_types, passage_.file_type));
                return std::move(findings_);
            }
        }
        setting_ = first_setting();
        for (const Block& block : find_blocks(passage_.text, words_.span)) {
            if (block.kind == Block::Kind::code) {
                // A notebook's cells are the owner's code, and so is a script that its first line identifies.
                const bool is_own =
                    passage_.file_type == "ipynb" || block.span.of(passage_.text).starts_with("#!");
                add_code(block.span, block.language, is_own && !words_.is_turn);
            } else {
                read_block(block);
            }
        }
        return std::move(findings_);
    }

private:
    [[nodiscard]] Setting first_setting() const {
        if (words_.is_activity) {
            return Setting::activity;
        }
        // A turn that has no label began in an earlier passage. People paste prompts of that length.
        const bool is_long_prompt = words_.is_turn && passage_.has_assistant && words_.span.start == 0;
        const bool is_data = !words_.is_turn && std::ranges::contains(data_types, passage_.file_type);
        return is_long_prompt || is_data ? Setting::pasted : Setting::prose;
    }

    void add_code(Span code, std::string_view language, bool is_own) {
        const std::string_view text = code.of(passage_.text);
        if (!text.contains("DO NOT EDIT") && !text.contains("@generated")) {
            findings_.append_range(read_code(passage_.text, code, language, is_own, catalogue_));
        }
    }

    void read_block(const Block& block) {
        const std::vector<Token> tokens = catalogue_.vocabulary.read(passage_.text, block.span);
        if (tokens.empty()) {
            return;
        }
        const Sentence whole{passage_.text, tokens};
        const Setting setting = setting_of(block, whole);
        std::size_t first = 0;
        bool is_in_quote = false;
        bool starts_in_quote = false;
        for (std::size_t place = 0; place < tokens.size(); ++place) {
            is_in_quote = tokens[place].tags.any(Tag::quote) ? whole.opens_quote(place) : is_in_quote;
            const bool ends = tokens[place].tags.any(Tag::ends) &&
                              !whole.tags(place - 1).any(Tag::abbreviation) &&
                              !whole.tags(place + 1).any(Tag::ends) && setting != Setting::activity;
            if (ends || place + 1 == tokens.size()) {
                const Sentence sentence{passage_.text, whole.tokens.subspan(first, place + 1 - first),
                                        setting, passage_.has_assistant, starts_in_quote};
                findings_.append_range(read_sentence(sentence, catalogue_));
                first = place + 1;
                starts_in_quote = is_in_quote;
            }
        }
        if (introduces_paste(whole)) {
            setting_ = Setting::pasted;
        }
    }

    /// As "Summarise this article:" does.
    [[nodiscard]] bool introduces_paste(const Sentence& block) const {
        const auto last = block.tokens.last(std::min<std::size_t>(block.tokens.size(), 8));
        return setting_ == Setting::prose && words_.is_turn &&
               block.spelling(block.tokens.size() - 1) == ":" &&
               std::ranges::any_of(last, [](const Token& token) { return token.tags.any(Tag::introduces); });
    }

    /// A title such as "Skills" holds for what follows it, and a label such as "Skills:" for its line.
    Setting setting_of(const Block& block, const Sentence& words) {
        if (setting_ >= Setting::pasted) {
            return setting_;
        }
        const Tags first = words.tags(0);
        const Setting titled =
            first.any(Tag::skills_title) ? Setting::skill_list
            : first.any(Tag::plans_title) ||
                    (first.any(Tag::to) && words.tokens.size() <= 3 && words.tags(1).any(Tag::base_form))
                ? Setting::plan_list
                : Setting::prose;
        const bool is_label = words.spelling(1) == ":";
        if (block.kind == Block::Kind::heading || words.tokens.size() == (is_label ? 2 : 1)) {
            // A skill alone on its line is an item of the list, and no title.
            if (block.kind == Block::Kind::heading || titled != Setting::prose) {
                setting_ =
                    words.tags(1).is_content() && titled == Setting::skill_list ? Setting::prose : titled;
            }
        } else if (is_label && titled != Setting::prose) {
            return titled;
        }
        return block.kind == Block::Kind::pasted      ? Setting::pasted
               : block.kind == Block::Kind::open_task ? Setting::plan_list
                                                      : setting_;
    }

    const OwnText& passage_;
    const OwnWords& words_;
    const Catalogue& catalogue_;
    Setting setting_ = Setting::prose;
    std::vector<Finding> findings_;
};

/// "I built it in 2014" shows no recent skill.
std::optional<Time> time_of(const Finding& finding, const OwnText& passage, const OwnWords& words) {
    constexpr std::int64_t month_ms = std::int64_t{30} * 24 * 60 * 60 * 1000;
    if (finding.type > EvidenceType::used || finding.confidence < firm_confidence || !finding.is_past) {
        return words.time;
    }
    const auto dates = find_dates(finding.span.of(passage.text), words.time, Tense::past);
    const std::optional<Time> end = dates.size() == 1 ? parse_time(dates[0].window.to) : std::nullopt;
    return end && words.time && end->unix_ms + month_ms < words.time->unix_ms ? end : words.time;
}

}  // namespace
}  // namespace skills

std::string skill_rules_basis() {
    return hash_fields({skills::code_version, skills::Vocabulary::english()}).abbreviated(16);
}

std::vector<SkillRecord> read_skills(const OwnText& passage, const Taxonomy& taxonomy) {
    std::vector<SkillRecord> records;
    for (const OwnWords& words : passage.words) {
        // To say a thing again in the same breath shows no more.
        std::set<std::tuple<skills::SkillIndex, EvidenceType, bool>> seen;
        for (const skills::Finding& finding : skills::StretchReader(passage, words, taxonomy.data()).read()) {
            if (!seen.emplace(finding.skill, finding.type, finding.confidence >= firm_confidence).second) {
                continue;
            }
            if (records.empty() || records.back().span != finding.span ||
                records.back().type != finding.type || records.back().confidence != finding.confidence) {
                records.push_back({.span = finding.span,
                                   .type = finding.type,
                                   .confidence = finding.confidence,
                                   .time = skills::time_of(finding, passage, words)});
            }
            records.back().candidates.push_back(taxonomy.data().skills[finding.skill].name);
        }
    }
    return records;
}

}  // namespace recount
