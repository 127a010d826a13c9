#include "exports/skill_texts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "base/text.hpp"
#include "exports/document_pages.hpp"
#include "exports/escaping.hpp"

namespace recount {
namespace {

// Mermaid draws no more than 500 edges and 50,000 characters unless it is configured to.
constexpr std::size_t most_nodes = 100;
constexpr std::size_t ties_per_node = 2;
constexpr std::size_t most_rows = 25;
constexpr std::size_t most_quotes = 3;
constexpr std::size_t name_bytes = 80;
constexpr std::size_t quote_bytes = 200;

std::string ties_between(std::span<const Skill* const> skills) {
    std::set<std::pair<std::size_t, std::size_t>> ties;
    for (std::size_t from = 0; from < skills.size(); ++from) {
        const std::vector<std::string>& related = skills[from]->related;
        for (const std::string& key : std::span(related).first(std::min(related.size(), ties_per_node))) {
            const auto to =
                static_cast<std::size_t>(std::ranges::find(skills, key, &Skill::key) - skills.begin());
            if (to < skills.size()) {
                ties.insert(std::minmax(from, to));
            }
        }
    }
    std::string lines;
    for (const auto& [from, to] : ties) {
        lines += fmt::format("    s{} -.- s{}\n", from, to);
    }
    return lines;
}

std::string years_of(const Skill& skill) {
    if (!skill.first_seen || !skill.last_seen) {
        return "";
    }
    const int first = to_civil(*skill.first_seen).year;
    const int last = to_civil(*skill.last_seen).year;
    return first == last ? std::to_string(last) : fmt::format("{}–{}", first, last);
}

std::string best_evidence(const SkillView& view) {
    std::string lines;
    for (const Skill* skill : view.strongest(most_quotes)) {
        for (const CitedRecord& record : view.records(*skill, 1)) {
            const Passage& passage = record.passage;
            const std::string title =
                markdown_text(passage.title.empty() ? file_name(passage.source) : passage.title, name_bytes);
            lines += fmt::format(
                "- {}: {}\n", markdown_text(skill->name, name_bytes),
                citation(plain_line(record.quote, quote_bytes), title, passage.location, record.time));
        }
    }
    return lines.empty() ? "" : "\n## From the evidence\n\n" + lines;
}

}  // namespace

std::string standing_of(const Skill& skill) {
    return fmt::format("{}, {}{}{}", skill.level, level_names.at(static_cast<std::size_t>(skill.level)),
                       skill.is_locked ? ", set by the owner" : "", skill.is_hidden ? ", hidden" : "");
}

std::string skills_as_mermaid(const SkillView& view) {
    const std::vector<const Skill*> skills = view.strongest(most_nodes);
    std::string text = "flowchart LR\n    top([\"Skills\"])\n";
    std::map<std::string_view, std::size_t> domains;
    for (std::size_t i = 0; i < skills.size(); ++i) {
        const Skill& skill = *skills[i];
        const auto [domain, is_new] = domains.try_emplace(skill.domain, domains.size());
        if (is_new) {
            text += fmt::format("    top --> d{}([{}])\n", domain->second,
                                mermaid_label(plain_line(skill.domain, name_bytes / 2)));
        }
        const std::string label =
            fmt::format("{} ({})", plain_line(skill.name, name_bytes / 2), standing_of(skill));
        text += fmt::format("    d{} --> s{}[{}]\n", domain->second, i, mermaid_label(label));
    }
    if (const std::size_t rest = view.skills().size() - skills.size()) {
        text += fmt::format("    top --> more[\"and {} more\"]\n", rest);
    }
    return text + ties_between(skills);
}

std::string skills_as_markdown(const SkillView& view) {
    if (view.skills().empty()) {
        return "# Skills\n\nNone yet.\n";
    }
    const std::vector<const Skill*> skills = view.strongest(most_rows);
    std::string text =
        "# Skills\n\nLevels run from 1 (exposure) to 5 (expert), and rest on the owner's own words and "
        "files.\n\n"
        "| Skill | Domain | Level | Years | Freshness | Documents |\n|---|---|---|---|---|--:|\n";
    for (const Skill* skill : skills) {
        text += fmt::format("| {} | {} | {} | {} | {} | {} |\n", markdown_text(skill->name, name_bytes),
                            markdown_text(skill->domain, name_bytes), standing_of(*skill), years_of(*skill),
                            skill->freshness(Time::now()), skill->documents);
    }
    if (skills.size() < view.skills().size()) {
        text += fmt::format("\nThese are the strongest {} of {}.\n", skills.size(), view.skills().size());
    }
    return text + best_evidence(view);
}

}  // namespace recount
