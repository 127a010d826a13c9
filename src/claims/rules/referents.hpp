#pragma once

#include <optional>
#include <string>
#include <vector>

#include "claims/rules/clause.hpp"

namespace recount::rules {

/// Remembers, within one utterance, the one person or thing that a pronoun could stand for.
class Referents {
public:
    /// Where the subject is a "he", "its" or "the album" that can mean only one thing, names it and cites
    /// that.
    void resolve(Clause& clause);
    /// Takes note of a clause, whether or not it made a claim.
    void learn(const Clause& clause);
    /// A passage under the title "Ana Ruiz" goes on about "Ruiz".
    void learn_title(const Excerpt& excerpt);
    /// At a break in the text, only a definition and the subject of a life still hold.
    void forget() { topic_.reset(); }

private:
    struct Referent {
        std::vector<Word> words;
        Span source;
        Tags pronouns = 0;        ///< Those that may stand for it.
        bool is_defined = false;  ///< The text has said who or what it is.
        bool is_male = false;
        bool is_female = false;
    };

    [[nodiscard]] bool resolve_pronoun(Clause& clause);
    void resolve_description(Clause& clause) const;
    void resolve_surname(Clause& clause);
    void follow_life(const Clause& clause, Words name);
    void learn_subject(const Clause& clause, std::vector<Word> name, const std::string& noun);

    std::optional<Referent> topic_;
    bool is_topic_subject_ = false;    ///< Of the clause in hand.
    std::optional<Referent> defined_;  ///< By "Oslo is a city".
    std::string defined_as_;
    std::optional<Referent> person_;  ///< Whom a surname alone stands for.
    /// That person was the last one to be a subject, so "he" is not somebody whom a sentence only mentions.
    bool is_life_told_ = false;
};

}  // namespace recount::rules
