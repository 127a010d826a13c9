#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "domain/assertion.hpp"
#include "facts/predicates.hpp"

namespace recount {

/// The built-in back end: reads claims by data/patterns.txt, and then by the user's own patterns.
/// Usable from several threads.
class FactRules {
public:
    /// `additions` is in the format of that file. An error names the line.
    [[nodiscard]] static Result<FactRules> load(std::string_view additions);

    /// Nothing for a plan, a wish, a question or hearsay. `speaker` is a name, even if it is in lower case,
    /// and stands in the assertions exactly as given. It may be empty.
    [[nodiscard]] std::vector<Assertion> read(const Claim& claim, std::string_view speaker) const;
    /// Changes with the code and the patterns.
    [[nodiscard]] const std::string& basis() const { return basis_; }

private:
    struct Patterns;
    std::shared_ptr<const Patterns> patterns_;
    std::string basis_;
};

}  // namespace recount
