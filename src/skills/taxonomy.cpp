#include "skills/taxonomy.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/word_lists.hpp"

namespace recount {

struct Taxonomy::Data {
    std::unordered_map<std::string, KnownSkill> by_name;
    std::vector<std::string> domains;
};

namespace {

constexpr unsigned char skills_file[] = {
#embed "data/skills.txt"
};

void read_file(std::string_view text, Taxonomy::Data& data) {
    std::string domain;
    int number = 0;
    for (std::string_view line : split(text, '\n')) {
        ++number;
        line = trim(line);
        if (line.empty() || line.starts_with('#')) {
            continue;
        }
        if (line.starts_with('[') && line.ends_with(']')) {
            domain = trim(line.substr(1, line.size() - 2));
            if (!std::ranges::contains(data.domains, domain)) {
                data.domains.push_back(domain);
            }
            continue;
        }
        if (domain.empty()) {
            fail(ErrorCode::usage, fmt::format("Line {} of skills.txt is under no [Domain].", number));
        }
        const std::size_t colon = std::min(line.find(':'), line.size());
        const KnownSkill skill{std::string(trim(line.substr(0, colon))), domain};
        data.by_name[fold_case(skill.name)] = skill;
        for (const std::string_view alias : split(line.substr(std::min(colon + 1, line.size())), ',')) {
            if (!trim(alias).empty()) {
                data.by_name[fold_case(trim(alias))] = skill;
            }
        }
    }
}

}  // namespace

Result<Taxonomy> Taxonomy::load(std::string_view additions) {
    return attempt([&] {
        auto data = std::make_shared<Data>();
        read_file(as_text(skills_file), *data);
        read_file(additions, *data);
        Taxonomy taxonomy;
        taxonomy.data_ = std::move(data);
        taxonomy.basis_ = hash_fields({as_text(skills_file), additions}).abbreviated(16);
        return taxonomy;
    });
}

std::optional<KnownSkill> Taxonomy::find(std::string_view name) const {
    const auto found = data_->by_name.find(fold_case(one_line(name)));
    return found == data_->by_name.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> Taxonomy::domains() const {
    return data_->domains;
}

}  // namespace recount
