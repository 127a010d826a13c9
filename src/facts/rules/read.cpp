// Tries the patterns on a claim's statements, and turns their matches into assertions.

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/word_lists.hpp"
#include "claims/dates.hpp"
#include "facts/definitions.hpp"
#include "facts/rules.hpp"
#include "facts/rules/match.hpp"
#include "facts/rules/statement.hpp"

namespace recount {
namespace patterns {
namespace {

/// Change it whenever the code reads a claim differently.
constexpr std::string_view version = "2";
constexpr std::size_t max_claim_bytes = 2000;
constexpr std::size_t max_context = 3;

constexpr unsigned char built_in_words[] = {
#embed "data/pattern_words.txt"
};
constexpr unsigned char built_in_patterns[] = {
#embed "data/patterns.txt"
};

using Phase = Verb::Phase;

/// For a pattern that names its aspect, and so tells of something that has to have happened.
std::optional<Aspect> aspect_of_happening(Aspect named, const Verb& verb) {
    const bool has_happened =
        named == Aspect::past || verb.is_past || verb.is_perfect || (verb.is_be && verb.phase == Phase::none);
    if (!has_happened || verb.is_progressive || verb.is_negated || verb.phase > Phase::became) {
        return std::nullopt;
    }
    return named;
}

std::optional<Aspect> aspect_of_state(const Statement& statement) {
    const Verb& verb = statement.verb;
    const bool is_ongoing = statement.date != nullptr && statement.date->window.to.empty();
    if (verb.is_negated) {  // "Has not worked there since 2019" is an end, but of unknown date.
        const bool is_plain = verb.phase == Phase::none && statement.date == nullptr;
        return is_plain ? std::optional(Aspect::denies) : std::nullopt;
    }
    if (verb.phase == Phase::over) {
        return Aspect::ends;
    }
    if (verb.phase != Phase::none) {
        const Aspect change = verb.phase == Phase::stopped ? Aspect::ends : Aspect::begins;
        return verb.is_past || verb.is_perfect ? std::optional(change) : std::nullopt;
    }
    const bool is_experience =
        verb.is_perfect && !verb.is_progressive && !verb.is_be && !is_ongoing &&
        (statement.date == nullptr || statement.date->window.kind == TimeKind::event_time);
    return verb.is_past || is_experience ? Aspect::past : Aspect::holds;
}

/// "No longer works there as of 2023-06" dates the end. "Used to work there in 2019" does not.
Window window_of_end(Window window) {
    if (window.to.empty() && !window.from.empty()) {
        const std::size_t size =
            window.precision == Precision::year ? 4 : (window.precision == Precision::month ? 7 : 10);
        const std::vector<DateExpression> start =
            find_dates("in " + window.from.substr(0, size), std::nullopt);
        return start.empty() ? Window{} : start[0].window;
    }
    return window.kind == TimeKind::event_time ? Window{} : window;
}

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
            read_lifespan(aside);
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
        return statement.verb.phase == Phase::over || words.starts_with("is now ");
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
            const std::optional<Aspect> aspect = pattern.aspect
                                                     ? aspect_of_happening(*pattern.aspect, statement.verb)
                                                     : aspect_of_state(statement);
            const std::optional<Match> found =
                aspect ? match(grammar_, pattern.elements, tokens, 0) : std::nullopt;
            if (!found || found->end <= statement.subject.size()) {
                continue;
            }
            read_until_ = std::max(read_until_, tokens[found->end - 1]->span.end);
            const Date* date = found->date != nullptr ? found->date : statement.date;
            const Window window = date == nullptr ? Window{} : date->window;
            const bool is_over = statement.verb.phase == Phase::over;
            add_match(pattern, tokens, 0, *found,
                      {.aspect = *aspect, .window = is_over ? window_of_end(window) : window}, count);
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

    /// "Is a former nurse at", but neither "works with a former nurse" nor "knows the former nurse Ana".
    [[nodiscard]] bool is_former(const Pattern& pattern, Tokens matched) const {
        const auto former = std::ranges::find_if(
            matched, [&](const Token* token) { return has_word(grammar_, Known::former, token->word); });
        if (former == matched.end() || std::any_of(matched.begin(), former, [&](const Token* token) {
                return token->is(tag::preposition) ||
                       (!pattern.phrase.empty() && (token->lower == "," || token->lower == "and"));
            })) {
            return false;
        }
        const auto after =
            std::find_if(former + 1, matched.end(), [](const Token* token) { return !token->is_content(); });
        const bool follows_be = std::any_of(
            matched.begin(), former, [&](const Token* token) { return token->word == grammar_.id_of("be"); });
        return pattern.is_free || follows_be || after == matched.end() || !(*after)->is_name();
    }

    void add_match(const Pattern& pattern, Tokens tokens, std::size_t start, const Match& found,
                   Assertion assertion, std::size_t rivals) {
        if (!pattern.aspect && assertion.aspect != Aspect::denies &&
            is_former(pattern, tokens.subspan(start, found.end - start))) {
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

    /// "Ana Ruiz (1920 – 1992) was a painter". Without the occupation, it could be a war or a reign.
    void read_lifespan(const Aside& aside) {
        const std::string inner = replace_all(aside.span.of(sentence_.text), "–", "-");
        const std::size_t dash = inner.find('-');
        const bool is_person = std::ranges::any_of(found_, [&](const Assertion& one) {
            return one.predicate == "occupation" && one.subject.name == aside.name->text &&
                   one.aspect == Aspect::past;
        });
        if (!is_person || dash == std::string::npos || dash != inner.rfind('-') || inner.contains("fl") ||
            inner.contains("c.")) {
            return;
        }
        for (const bool is_birth : {true, false}) {
            const std::string_view side = trim(is_birth ? std::string_view(inner).substr(0, dash)
                                                        : std::string_view(inner).substr(dash + 1));
            const std::vector<DateExpression> dates =
                find_dates((parse_integer(side) ? "in " : "") + std::string(side), std::nullopt);
            if (dates.size() == 1 && dates[0].window.kind == TimeKind::event_time) {
                add({.subject = {.name = aside.name->text, .alias = aside.name->alias},
                     .predicate = is_birth ? "born" : "died",
                     .value = is_birth ? "born" : "died",
                     .phrase = is_birth ? "was born" : "died",
                     .window = dates[0].window},
                    0);
            }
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
