#include "skills/taxonomy.hpp"

#include <ranges>

#include "base/decode.hpp"
#include "base/hash.hpp"
#include "base/word_lists.hpp"
#include "skills/rules/catalogue.hpp"

namespace recount {
namespace {

constexpr unsigned char skills_file[] = {
#embed "data/skills.txt"
};

}  // namespace

Result<Taxonomy> Taxonomy::load(std::string_view additions) {
    return attempt([&] {
        auto data = std::make_shared<Data>();
        data->add_file(as_text(skills_file));
        data->add_file(decode_text(additions));
        Taxonomy taxonomy;
        taxonomy.data_ = std::move(data);
        taxonomy.basis_ = hash_fields({as_text(skills_file), additions}).abbreviated(16);
        return taxonomy;
    });
}

std::optional<KnownSkill> Taxonomy::find(std::string_view name) const {
    const std::vector<skills::Token> tokens = data_->vocabulary.read(name, {0, name.size()});
    if (tokens.size() != 1) {
        return std::nullopt;
    }
    for (const skills::Sense& sense : data_->senses[tokens[0].phrase] | std::views::reverse) {
        if (!sense.is_verb()) {
            const skills::ListedSkill& skill = data_->skills[sense.skill];
            return KnownSkill{skill.name, data_->domains[skill.domain]};
        }
    }
    return std::nullopt;
}

std::vector<std::string> Taxonomy::domains() const {
    return data_->domains;
}

}  // namespace recount
