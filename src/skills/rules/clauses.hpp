#pragma once

#include <cstdint>
#include <vector>

#include "skills/rules/sentence.hpp"

namespace recount::skills {

/// Whose clause it is. A diary's "Fixed the build" is `implied`, and "we" is `group`.
enum class Doer : std::uint8_t { unknown, implied, owner, group, listener, other };

/// How what the verb says stands to the facts.
enum class Mood : std::uint8_t { stated, liked, claimed, learnt, planned, supposed, asked, ordered };

/// How a word hangs from the verb: as its object, or after "in", "about", "for" or "instead of".
enum class Link : std::uint8_t { direct, means, topic, purpose, apart };

/// What has been said when a token is reached.
struct Clause {
    Doer doer = Doer::unknown;
    Mood mood = Mood::stated;
    Link link = Link::direct;
    Doer possessor = Doer::unknown;  ///< Of the noun phrase that is open.
    Tags verb;                       ///< Of the verb that governs.
    bool has_verb = false;
    bool is_at_verb = false;  ///< This token is that verb.
    bool has_be = false;
    bool is_negated = false;
    bool has_lesson = false;  ///< "A course" or "a tutorial" has come since the verb.
    bool is_in_noun = false;  ///< At "a" or "my", or at the word after it.
    bool is_quoted = false;

    [[nodiscard]] bool is_owners() const { return doer >= Doer::implied && doer <= Doer::group; }
};

/// One for each token. English only.
[[nodiscard]] std::vector<Clause> read_clauses(const Sentence& sentence);

}  // namespace recount::skills
