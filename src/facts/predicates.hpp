#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace recount {

/// How the facts of one subject and predicate relate in time.
enum class Shape : std::uint8_t {
    many,   ///< A state, with any number of values at a time.
    one,    ///< A state with one value at a time, so that a successor ends it.
    fixed,  ///< One value for good, so that two disagree.
    once,   ///< It happens once for each value, so that another date is a correction.
    event,  ///< It can happen again, so that another date is another fact.
};

constexpr auto names_of(Shape /*unused*/) {
    return std::to_array<std::string_view>({"many", "one", "fixed", "once", "event"});
}

inline constexpr std::string_view other_prefix = "other:";

struct Predicate {
    std::string name;
    std::string wording;  ///< Between the two names in a relation's statement: "works for".
    Shape shape = Shape::many;
    bool is_mutual = false;  ///< It holds in both directions, as `married_to` does.
    bool is_of_observations = false;
    std::vector<std::string> synonyms;
    std::vector<std::string> inverses;  ///< Names for it with the ends swapped, as `employs` is.
};

/// The governed vocabulary: data/predicates.txt, and then the user's own.
class Predicates {
public:
    struct Meaning {
        Predicate predicate;
        bool is_inverse = false;
    };

    /// `additions` is in the format of that file, and may redefine a name. An error names the line.
    /// The shortest line is `name: shape`, as in "mentors: many". It makes "other:mentors" mean "mentors".
    [[nodiscard]] static Result<Predicates> load(std::string_view additions);

    /// By its name, a synonym or an inverse, in any case, with spaces or underscores, and with or without
    /// "other:". Anything else is "other:name", with the shape `many`.
    [[nodiscard]] Meaning find(std::string_view name) const;
    [[nodiscard]] const std::vector<Predicate>& all() const { return predicates_; }
    /// Changes with the vocabulary.
    [[nodiscard]] const std::string& basis() const { return basis_; }

private:
    std::vector<Predicate> predicates_;
    std::map<std::string, std::pair<std::size_t, bool>, std::less<>> by_name_;
    std::string basis_;
};

}  // namespace recount
