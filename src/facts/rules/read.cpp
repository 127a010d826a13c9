// Tries the patterns on a claim's statements, and turns their matches into assertions.

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/word_lists.hpp"
#include "facts/definitions.hpp"
#include "facts/rules.hpp"
#include "facts/rules/match.hpp"
#include "facts/rules/statement.hpp"

namespace recount {
namespace patterns {
namespace {

/// Change it whenever the code reads a claim differently.
constexpr std::string_view version = "3";
constexpr std::size_t max_claim_bytes = 2000;
constexpr std::size_t max_context = 3;

constexpr unsigned char built_in_words[] = {
#embed "data/pattern_words.txt"
};
constexpr unsigned char built_in_patterns[] = {
#embed "data/patterns.txt"
};

class ClaimReader {
public:
    ClaimReader(const Grammar& grammar, const Claim& claim, std::string_view speaker)
        : grammar_(grammar), sentence_(read_sentence(grammar, claim, speaker)) {}

    std::vector<Assertion> read() {
        for (const Statement& statement : find_statements(grammar_, sentence_)) {
            if (!statement.verb.is_unreal) {
                read_statement(statement);
            }
        }
        read_free_patterns();
        for (const Aside& aside : sentence_.asides) {
            const auto is_its_occupation = [&](const Assertion& one) {
                return one.predicate == "occupation" && one.subject.name == aside.name->text;
            };
            const auto occupation = std::ranges::find_if(found_, is_its_occupation);
            for (Assertion& one : read_life_dates(
                     sentence_, aside, occupation != found_.end() && occupation->aspect == Aspect::past)) {
                add(std::move(one), 0);
            }
        }
        for (Assertion& assertion : found_) {
            add_context(assertion);
        }
        return std::move(found_);
    }

private:
    [[nodiscard]] std::vector<std::uint32_t> candidates(Tokens tokens, bool is_free) const {
        std::vector<std::uint32_t> indexes = grammar_.patterns_by_word[0];
        for (const Token* token : tokens) {
            if (token->word != 0) {
                indexes.append_range(grammar_.patterns_by_word[token->word]);
            }
        }
        std::erase_if(indexes, [&](std::uint32_t index) {
            const Pattern& pattern = grammar_.patterns[index];
            return pattern.is_free != is_free ||
                   !std::ranges::all_of(pattern.needs, [&](const WordSet& need) {
                       return std::ranges::any_of(tokens,
                                                  [&](const Token* token) { return need.has(token->word); });
                   });
        });
        std::ranges::sort(indexes);
        indexes.erase(std::ranges::unique(indexes).begin(), indexes.end());
        return indexes;
    }

    [[nodiscard]] bool tells_of_change(const Statement& statement) const {
        const std::string_view words =
            sentence_.text.substr(statement.wording_start.value_or(sentence_.text.size()));
        return statement.verb.phase == Verb::Phase::over || words.starts_with("is now ");
    }

    void read_statement(const Statement& statement) {
        const Token verb{.lower = "verb",
                         .word = statement.verb.plain,
                         .date = statement.date_after_verb,
                         .is_verb = true,
                         .tells_of_change = tells_of_change(statement)};
        std::vector<const Token*> tokens = statement.subject;
        tokens.push_back(&verb);
        tokens.append_range(statement.rest);
        const std::size_t count = found_.size();
        for (const std::uint32_t index : candidates(tokens, false)) {
            const Pattern& pattern = grammar_.patterns[index];
            const std::optional<Aspect> aspect = aspect_of(pattern, statement);
            const std::optional<Match> found =
                aspect ? match(grammar_, pattern.elements, tokens, 0) : std::nullopt;
            if (!found || found->end <= statement.subject.size()) {
                continue;
            }
            read_until_ = std::max(read_until_, tokens[found->end - 1]->span.end);
            const Date* date = found->date != nullptr ? found->date : statement.date;

            add_match(pattern, tokens, 0, *found,
                      {.aspect = *aspect, .window = window_of(statement.verb, date)}, count);
        }
        if (found_.size() == count && statement.wording_start >= read_until_) {
            if (std::optional<Assertion> event = read_event(grammar_, sentence_, statement)) {
                add(std::move(*event), count);
            }
        }
    }

    void read_free_patterns() {
        const Tokens tokens = sentence_.tokens;
        for (const std::uint32_t index : candidates(tokens, true)) {
            const Pattern& pattern = grammar_.patterns[index];
            for (std::size_t start = 0; start < tokens.size(); ++start) {
                if (const std::optional<Match> found = match(grammar_, pattern.elements, tokens, start)) {
                    add_match(pattern, tokens, start, *found,
                              {.aspect = pattern.aspect.value_or(Aspect::holds)}, 0);
                }
            }
        }
    }

    [[nodiscard]] std::vector<Party> parties(Tokens tokens, const Match& found, Slot slot) const {
        std::vector<Party> all;
        for (const Capture& capture : found.captures) {
            if (capture.slot != slot || capture.end <= capture.first) {
                continue;
            }
            const Token& first = *tokens[capture.first];
            const Span span{.start = first.span.start, .end = tokens[capture.end - 1]->span.end};
            if (capture.end == capture.first + 1 && first.is_name()) {
                all.push_back({.name = first.text, .alias = first.alias});
            } else if (span.start < span.end) {
                all.push_back({.name = std::string(span.of(sentence_.text))});
            }
        }
        return all;
    }

    void add_match(const Pattern& pattern, Tokens tokens, std::size_t start, const Match& found,
                   Assertion assertion, std::size_t rivals) {
        if (!pattern.aspect && assertion.aspect != Aspect::denies &&
            is_former(grammar_, pattern, tokens.subspan(start, found.end - start))) {
            assertion = {.aspect = Aspect::ends};
        }
        assertion.predicate = pattern.predicate;
        const bool is_relation = pattern.phrase.empty();
        std::vector<Party> others = parties(tokens, found, is_relation ? Slot::object : Slot::value);
        if (!is_relation && !pattern.phrase.contains("{value}")) {
            others = {{.name = pattern.predicate}};
        }
        for (const Party& subject : parties(tokens, found, Slot::subject)) {
            assertion.subject = subject;
            for (const Party& other : others) {
                if (is_relation) {
                    assertion.object = other;
                } else {
                    assertion.value = other.name;
                    const bool takes_an = std::string_view("aeioAEIOU").contains(other.name[0]);
                    assertion.phrase = replace_all(
                        replace_all(pattern.phrase, " a {value}", takes_an ? " an {value}" : " a {value}"),
                        "{value}", other.name);
                }
                add(assertion, rivals);
            }
        }
    }

    /// Of those from `rivals` on, which read the same words, the first pattern's stands.
    void add(Assertion assertion, std::size_t rivals) {
        for (std::size_t index = 0; index < found_.size(); ++index) {
            const Assertion& other = found_[index];
            const bool is_span = assertion.aspect == Aspect::ends && !assertion.window.empty() &&
                                 other.window != assertion.window;
            if (other.predicate == assertion.predicate && other.subject.name == assertion.subject.name &&
                other.object.name == assertion.object.name && other.value == assertion.value &&
                ((index >= rivals && !is_span) ||
                 (other.aspect == assertion.aspect && other.window == assertion.window))) {
                return;
            }
        }
        if (assertion.subject.name != assertion.object.name) {
            found_.push_back(std::move(assertion));
        }
    }

    /// Only a name that a preposition governs, since "a Danish poet" names nobody.
    void add_context(Assertion& assertion) const {
        const Tokens tokens = sentence_.tokens;
        for (std::size_t index = 1; index < tokens.size() && assertion.context.size() < max_context;
             ++index) {
            const Token& name = *tokens[index];
            const Token& before = at(tokens, index - (tokens[index - 1]->lower == "the" ? 2 : 1));
            if (name.is_name() && before.is(tag::preposition) && before.lower != "as" &&
                !at(tokens, index + 1).is_content() &&
                !has_word(grammar_, Known::role, name.parts.empty() ? 0 : name.parts.back()) &&
                name.text != assertion.subject.name && name.text != assertion.object.name &&
                name.text != assertion.value &&
                !std::ranges::contains(assertion.context, name.text, &Party::name)) {
                assertion.context.push_back({.name = name.text, .alias = name.alias});
            }
        }
    }

    const Grammar& grammar_;
    Sentence sentence_;
    std::vector<Assertion> found_;
    std::size_t read_until_ = 0;  ///< No event is made of a verb that a pattern has taken in.
};

}  // namespace
}  // namespace patterns

struct FactRules::Patterns {
    patterns::Grammar grammar;
};

Result<FactRules> FactRules::load(std::string_view additions) {
    return attempt([&] {
        const std::string_view words = as_text(patterns::built_in_words);
        const std::string_view built_in = as_text(patterns::built_in_patterns);
        auto loaded = std::make_shared<Patterns>();
        for (const std::string_view text : {words, built_in, additions}) {
            read_definitions(text, "patterns.txt",
                             [&](std::string_view line) { patterns::add_definition(loaded->grammar, line); });
        }
        patterns::index_patterns(loaded->grammar);
        FactRules rules;
        rules.patterns_ = std::move(loaded);
        rules.basis_ = hash_fields({patterns::version, words, built_in, additions}).abbreviated(12);
        return rules;
    });
}

std::vector<Assertion> FactRules::read(const Claim& claim, std::string_view speaker) const {
    if (claim.text.size() > patterns::max_claim_bytes) {
        return {};
    }
    return patterns::ClaimReader(patterns_->grammar, claim, speaker).read();
}

}  // namespace recount
