#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace recount {

struct KnownSkill {
    std::string name;
    std::string domain;
};

/// data/skills.txt, and then the user's own. Cheap to copy, and usable from several threads.
class Taxonomy {
public:
    /// `additions` is in the format of that file. An error names the line.
    [[nodiscard]] static Result<Taxonomy> load(std::string_view additions);

    /// By its name or an alias, in any case. "C", "C++" and "C#" are three.
    [[nodiscard]] std::optional<KnownSkill> find(std::string_view name) const;
    [[nodiscard]] std::vector<std::string> domains() const;
    /// Changes with the data.
    [[nodiscard]] const std::string& basis() const { return basis_; }

    struct Data;
    [[nodiscard]] const Data& data() const { return *data_; }

private:
    std::shared_ptr<const Data> data_;
    std::string basis_;
};

}  // namespace recount
