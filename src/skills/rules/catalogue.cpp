#include "skills/rules/catalogue.hpp"

#include <optional>

#include <fmt/format.h>

#include "base/text.hpp"
#include "skills/rules/words.hpp"

namespace recount::skills {
namespace {

using Kind = Sense::Kind;

std::vector<std::string_view> items_of(std::string_view list, char separator = ',') {
    std::vector<std::string_view> items = split(list, separator);
    std::ranges::transform(items, items.begin(), trim);
    std::erase(items, "");
    return items;
}

/// What stands before and after the first separator.
std::pair<std::string_view, std::string_view> halves_of(std::string_view text, char separator) {
    const std::size_t place = text.find(separator);
    return {trim(text.substr(0, place)), place == std::string_view::npos ? "" : trim(text.substr(place + 1))};
}

std::string_view without_mark(std::string_view name) {
    return name.ends_with('?') || name.ends_with('!') ? trim(name.substr(0, name.size() - 1)) : name;
}

class FileReader {
public:
    explicit FileReader(Catalogue& catalogue) : catalogue_(catalogue) {}

    void read_line(std::string_view line) {
        ++line_number_;
        if (line.empty() || line.starts_with('#')) {
            return;
        }
        const auto [head, fields] = halves_of(line, '|');
        if (head.starts_with('[')) {
            start_domain(head);
        } else if (head.starts_with('@')) {
            const auto [name, words] = halves_of(head, ':');
            WordSetIndex& set = catalogue_.named_sets[std::string(name)];
            set = add_set(words, ',', set);
        } else if (!domain_) {
            refuse("is under no domain", "Put a line such as [Crafts] above it.");
        } else if (!head.empty()) {
            start_skill(head);
        }
        for (const std::string_view field : items_of(fields, '|')) {
            const auto [name, values] = halves_of(field, ':');
            read_field(ascii_lower(name), values);
        }
    }

private:
    [[noreturn]] void refuse(std::string_view problem, std::string_view next_step) const {
        fail(ErrorCode::usage, fmt::format("Line {} of skills.txt {}.", line_number_, problem),
             std::string(next_step));
    }

    void start_domain(std::string_view head) {
        const std::string_view name = head.ends_with(']') ? trim(head.substr(1, head.size() - 2)) : "";
        if (name.empty()) {
            refuse("names no domain", "Write it as [Crafts].");
        }
        std::vector<std::string>& domains = catalogue_.domains;
        const auto place = static_cast<std::size_t>(std::ranges::find(domains, fold_case(name), fold_case) -
                                                    domains.begin());
        if (place == domains.size()) {
            domains.emplace_back(name);
        }
        // A domain that is opened again goes on as it began.
        const auto first = std::ranges::find(catalogue_.skills, place, &ListedSkill::domain);
        domain_ = first == catalogue_.skills.end() ? ListedSkill{.domain = place} : *first;
        skill_.reset();
    }

    void start_skill(std::string_view head) {
        const auto [marked_name, aliases] = halves_of(head, ':');
        const std::string_view name = without_mark(marked_name);
        if (name.contains(',')) {
            refuse("has a comma in a skill's name", "Write one skill on a line, as `Name: alias, alias`.");
        }
        const std::vector<Sense>& senses = senses_of(catalogue_.vocabulary.add(name));
        const auto known = std::ranges::find_if(senses, [&](const Sense& sense) {
            return fold_case(catalogue_.skills[sense.skill].name) == fold_case(name) && !sense.is_verb();
        });
        if (known != senses.end()) {
            skill_ = known->skill;
            catalogue_.skills[*skill_].domain = domain_->domain;
        } else {
            skill_ = static_cast<SkillIndex>(catalogue_.skills.size());
            catalogue_.skills.push_back(*domain_);
            catalogue_.skills.back().name = one_line(name);
            add_name(marked_name);
        }
        for (const std::string_view alias : items_of(aliases)) {
            add_name(alias);
        }
    }

    std::vector<Sense>& senses_of(PhraseId phrase) {
        if (phrase == 0 || catalogue_.vocabulary.tags_of(phrase).is_punctuation()) {
            refuse("has a name without a letter or digit", "Write it as `Name: alias, alias`.");
        }
        catalogue_.senses.resize(catalogue_.vocabulary.size());
        return catalogue_.senses[phrase];
    }

    void add_name(std::string_view marked) {
        const std::string_view name = without_mark(marked);
        const bool has_case = name != marked && std::ranges::any_of(name, is_capital);
        senses_of(catalogue_.vocabulary.add(name))
            .push_back({.skill = *skill_,
                        .kind = marked.ends_with('?') ? Kind::ambiguous_name : Kind::name,
                        .spelling = std::string(has_case ? name : "")});
    }

    WordSetIndex add_set(std::string_view list, char separator, WordSetIndex extended = 0) {
        std::vector<PhraseId> words = catalogue_.word_sets[extended];
        for (const std::string_view item : items_of(list, separator)) {
            if (!item.starts_with('@')) {
                words.push_back(catalogue_.vocabulary.add_noun(item));
            } else if (const auto set = catalogue_.named_sets.find(std::string(item));
                       set == catalogue_.named_sets.end() || set->second == 0) {
                refuse(fmt::format("uses {}, which no line above defines", item),
                       "Define it as `@name: word, word`.");
            } else if (item == list && extended == 0) {
                return set->second;
            } else {
                words.append_range(catalogue_.word_sets[set->second]);
            }
        }
        if (words.empty()) {
            return 0;
        }
        std::ranges::sort(words);
        catalogue_.word_sets.push_back(std::move(words));
        return static_cast<WordSetIndex>(catalogue_.word_sets.size() - 1);
    }

    void add_verbs(std::string_view list, Kind kind) {
        for (const std::string_view item : items_of(list)) {
            const auto [verbs, objects] = halves_of(item, '>');
            const WordSetIndex set = add_set(objects, '/');
            for (const std::string_view verb : items_of(verbs, '/')) {
                senses_of(catalogue_.vocabulary.add_verb(ascii_lower(verb))).push_back({*skill_, kind, set});
            }
        }
    }

    void read_field(const std::string& name, std::string_view values) {
        if (!domain_) {
            refuse("has a field that belongs to no skill", "Put a domain and a skill above it.");
        }
        ListedSkill& owner = skill_ ? catalogue_.skills[*skill_] : *domain_;
        if (name == "near") {
            owner.near = add_set(values, ',');
        } else if (name == "tool") {
            owner.is_tool = true;
        } else if (name == "not") {
            // The longest phrase wins, and these have no sense.
            add_set(values, ',');
        } else if (!skill_ || !read_skill_field(name, values)) {
            refuse(fmt::format("has the field \"{}\", which is unknown there", name),
                   "A domain takes near, not and tool. A skill also takes makes, does, who, code, imports "
                   "and files.");
        }
    }

    bool read_skill_field(const std::string& name, std::string_view values) {
        if (name == "makes" || name == "does") {
            add_verbs(values, name == "makes" ? Kind::makes : Kind::does);
        } else if (name == "who") {
            for (const std::string_view person : items_of(values)) {
                // First, so that a name prevails: Chef is also a program.
                std::vector<Sense>& senses = senses_of(catalogue_.vocabulary.add(person));
                senses.insert(senses.begin(), {*skill_, Kind::practitioner});
            }
        } else if (name == "code" || name == "imports" || name == "files") {
            SkillsByKey& skills = name == "code"    ? catalogue_.by_language
                                  : name == "files" ? catalogue_.by_file
                                                    : catalogue_.by_import;
            for (const std::string_view key : items_of(values)) {
                skills[ascii_lower(key)] = *skill_;
            }
        } else {
            return false;
        }
        return true;
    }

    Catalogue& catalogue_;
    std::size_t line_number_ = 0;
    std::optional<ListedSkill> domain_;  ///< What the skills under it start from.
    std::optional<SkillIndex> skill_;
};

}  // namespace

void Catalogue::add_file(std::string_view text) {
    FileReader reader(*this);
    for (const std::string_view line : split(text, '\n')) {
        reader.read_line(trim(line));
    }
    senses.resize(vocabulary.size());
}

}  // namespace recount::skills
