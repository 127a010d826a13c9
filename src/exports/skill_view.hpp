#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "domain/skill.hpp"
#include "exports/folder.hpp"
#include "skills/taxonomy.hpp"

namespace recount {

/// The skills as one audience may see them. An export shows no more of them than this gives it.
///
/// For everyone it is built up from what is known to be safe, since no list of what to strike out could be
/// whole: numbers, days, and names that the taxonomy or the user chose. So it has no hidden skill, not even
/// as a relation, and no reasons or records.
class SkillView {
public:
    SkillView(Store& store, const Taxonomy& taxonomy, Audience audience);

    [[nodiscard]] Audience audience() const { return audience_; }
    /// Those above level 0: by domain, then the strongest first. All their `related` are among them.
    [[nodiscard]] const std::vector<Skill>& skills() const { return skills_; }
    [[nodiscard]] const Skill& related(std::string_view key) const;
    /// At most `limit`, the strongest first.
    [[nodiscard]] std::vector<const Skill*> strongest(std::size_t limit) const;
    /// None for everyone.
    [[nodiscard]] std::vector<CitedRecord> records(const Skill& skill, std::size_t limit) const;
    /// How many were left out without being hidden, and why. They name none.
    [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

private:
    void make_public(const Taxonomy& taxonomy);

    Store& store_;
    Audience audience_;
    std::vector<Skill> skills_;
    std::vector<std::string> notes_;
};

}  // namespace recount
