#include "exports/skill_pages.hpp"

#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "exports/escaping.hpp"
#include "exports/skill_texts.hpp"

namespace recount {
namespace {

constexpr std::size_t quotes_per_skill = 10;

Page page_of(const Skill& skill) {
    return page_for("skills", skill.name, skill.id);
}

Page domain_page(std::string_view domain) {
    return page_for("domains", domain, domain);
}

std::string properties_of(const Skill& skill) {
    return fmt::format("{}level: {}\nconfidence: {:.2f}\n{}{}{}{}", property("id", skill.id), skill.level,
                       skill.confidence, property("domain", skill.domain),
                       property("freshness", skill.freshness(Time::now())),
                       property("first_seen", skill.first_seen ? to_iso_date(*skill.first_seen) : ""),
                       property("last_seen", skill.last_seen ? to_iso_date(*skill.last_seen) : ""));
}

void put_skill(const SkillView& view, const Skill& skill, const DocumentPages& documents, Pages& pages) {
    std::vector<Entry> entries;
    entries.reserve(skill.reasons.size() + quotes_per_skill);
    for (const std::string& reason : skill.reasons) {
        entries.push_back({.section = "Why this level", .text = markdown_text(reason)});
    }
    for (const CitedRecord& record : view.records(skill, quotes_per_skill)) {
        if (const auto document = documents.find(record.passage.document); document != documents.end()) {
            entries.push_back({.section = "Evidence",
                               .text = fmt::format("{}: {}", replace_all(name_of(record.type), "_", "-"),
                                                   citation(record.quote, pages.link(document->second.page),
                                                            record.passage.location, record.time))});
        }
    }
    for (const std::string& key : skill.related) {
        entries.push_back({.section = "Related", .text = pages.link(page_of(view.related(key)))});
    }
    pages.put_list(
        page_of(skill), properties_of(skill),
        fmt::format("Level {}. In {}, from {} in {}.", standing_of(skill),
                    pages.link(domain_page(skill.domain)), count_in_words(skill.evidence, "record"),
                    count_in_words(skill.documents, "document")),
        entries);
}

}  // namespace

Page put_skills(const SkillView& view, const DocumentPages& documents, Pages& pages) {
    std::map<std::string_view, std::vector<Entry>> domains;
    for (const Skill& skill : view.skills()) {
        put_skill(view, skill, documents, pages);
        domains[skill.domain].push_back(
            {.text = fmt::format("{}: {}", pages.link(page_of(skill)), standing_of(skill))});
    }
    std::vector<Entry> listed;
    for (const auto& [domain, entries] : domains) {
        const Page page = domain_page(domain);
        pages.put_list(page, "", "", entries);
        listed.push_back(
            {.text = fmt::format("{}: {}", pages.link(page), count_in_words(entries.size(), "skill"))});
    }
    Page index{.path = "skills/index", .title = "Skills"};
    pages.put_list(index, "", "", listed);
    return index;
}

}  // namespace recount
