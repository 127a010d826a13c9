#include "skills/rules/sentence.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "base/text.hpp"
#include "skills/rules/clauses.hpp"

namespace recount::skills {
namespace {

using enum EvidenceType;
using Kind = Sense::Kind;

struct Verdict {
    EvidenceType type = mentioned;
    double confidence = 0;
};

constexpr double clear = 0.85;
constexpr double likely = 0.7;
constexpr double weak = 0.4;
constexpr double faint = 0.3;
constexpr Verdict mention{mentioned, faint};

constexpr auto deeds = std::to_array<std::pair<Tag, EvidenceType>>({
    {Tag::makes, implemented},
    {Tag::fixes, debugged},
    {Tag::designs, designed},
    {Tag::reviews, reviewed},
    {Tag::teaches, taught},
    {Tag::presents, presented},
    {Tag::uses, used},
    {Tag::practises, used},
    {Tag::researches, researched},
    {Tag::studies, studied},
    {Tag::consumes, studied},
    {Tag::knows, self_claimed},
});

constexpr auto recordings = std::to_array<std::string_view>({"video", "videos", "podcast", "playlist"});
constexpr auto meetings =
    std::to_array<std::string_view>({"lesson", "class", "workshop", "course", "lecture", "seminar"});
constexpr auto hosts = std::to_array<std::string_view>({"gave", "ran", "led", "held", "hosted", "delivered"});
constexpr auto mended = std::to_array<std::string_view>({"working", "running", "passing", "compiling"});

EvidenceType type_of(Tags verb) {
    const auto* const deed =
        std::ranges::find_if(deeds, [&](const auto& pair) { return verb.any(pair.first); });
    return deed == deeds.end() ? mentioned : deed->second;
}

/// Decides what one hit shows.
class Judge {
public:
    Judge(const Sentence& sentence, const Catalogue& catalogue, const std::vector<Clause>& clauses, Hit hit)
        : sentence_(sentence),
          catalogue_(catalogue),
          place_(hit.place),
          sense_(*hit.sense),
          skill_(catalogue.skills[sense_.skill]),
          clause_(governing(clauses)) {}

    [[nodiscard]] std::optional<Verdict> verdict() const {
        if (sense_.kind == Kind::practitioner) {
            return is_self_description() && !clause_.is_negated && !clause_.is_quoted &&
                           sentence_.setting < Setting::pasted
                       ? std::optional(Verdict{self_claimed, clear})
                       : std::nullopt;
        }
        if (sentence_.setting == Setting::activity) {
            return sense_.is_verb() ? std::nullopt : std::optional(of_activity());
        }
        if (clause_.is_negated || (sense_.is_verb() && !(clause_.is_at_verb && clause_.is_owners()))) {
            return std::nullopt;
        }
        if (sentence_.setting == Setting::pasted || clause_.is_quoted) {
            return sense_.is_verb() ? std::nullopt : std::optional(mention);
        }
        const Verdict verdict = of_words();
        const bool is_anothers = clause_.doer == Doer::listener || clause_.possessor >= Doer::listener;
        if (verdict.type == mentioned && (sense_.is_verb() || is_anothers)) {
            return std::nullopt;
        }
        return verdict;
    }

private:
    /// Its own clause, or the one that follows: "In Go, I wrote a parser", "the Go parser that I wrote".
    [[nodiscard]] Clause governing(const std::vector<Clause>& clauses) const {
        const Clause& own = clauses[place_];
        if (own.has_verb || own.is_negated || sense_.is_verb() || !skill_.is_tool) {
            return own;
        }
        for (std::size_t place = place_ + 1; place < std::min(place_ + 6, clauses.size()); ++place) {
            const Clause& next = clauses[place];
            if (next.is_at_verb) {
                const bool lacks_object =
                    !sentence_.tags(place + 1).is_content() && !sentence_.tags(place + 1).precedes_noun();
                const bool is_fronted = own.link == Link::means && !own.has_be && place_ == 1;
                return next.doer == Doer::owner && next.verb.any_from(Tag::makes, Tag::uses) &&
                               (lacks_object || is_fronted)
                           ? next
                           : own;
            }
        }
        return own;
    }

    [[nodiscard]] Tags after() const { return sentence_.tags(place_ + 1); }

    [[nodiscard]] bool is_one_of(std::size_t place, std::span<const std::string_view> words) const {
        return std::ranges::contains(words, fold_case(sentence_.spelling(place)));
    }

    /// "A yoga mat" is no yoga, but "a yoga session" is.
    [[nodiscard]] bool only_describes() const {
        return !skill_.is_tool && (clause_.is_in_noun || sentence_.tags(place_ - 1).is_content()) &&
               !sentence_.tags(place_ - 1).is_verb() && after().is_content() &&
               !after().any(Tag::occasion, Tag::lesson, Tag::role, Tag::past_form, Tag::ing_form) &&
               !catalogue_.is_in(skill_.near, sentence_.at(place_ + 1));
    }

    [[nodiscard]] bool is_self_description() const {
        const bool is_being =
            (clause_.has_be && clause_.link == Link::direct && clause_.possessor == Doer::unknown) ||
            clause_.mood == Mood::claimed;
        return clause_.is_owners() && is_being && clause_.mood <= Mood::claimed;
    }

    [[nodiscard]] bool has_lesson() const {
        return clause_.has_lesson || after().any(Tag::lesson) ||
               (clause_.verb.any(Tag::practises) && is_one_of(place_ + 1, recordings)) ||
               (after().is_content() && sentence_.tags(place_ + 2).any(Tag::lesson));
    }

    /// The first word tells what was done, and the rest is somebody else's title.
    [[nodiscard]] Verdict of_activity() const {
        const auto is_tagged = [&](Tag tag) {
            return std::ranges::any_of(
                sentence_.tokens.first(std::min<std::size_t>(sentence_.tokens.size(), 40)),
                [&](const Token& token) { return token.tags.any(tag); });
        };
        if (sentence_.tags(0).any(Tag::researches)) {
            return {researched, weak};
        }
        return skill_.is_tool || is_tagged(Tag::lesson) || is_tagged(Tag::studies) ? Verdict{studied, weak}
                                                                                   : mention;
    }

    [[nodiscard]] Verdict of_words() const {
        const bool is_bare = clause_.doer != Doer::owner && clause_.doer != Doer::group &&
                             (clause_.verb.any(Tag::base_form) || !clause_.verb.any(Tag::past_form));
        if (is_bare && sentence_.setting == Setting::plan_list) {
            return {planned, likely};
        }
        if (sentence_.setting == Setting::skill_list && (is_bare || !clause_.has_verb)) {
            return {self_claimed, clear};
        }
        if (clause_.mood >= Mood::asked) {
            return of_request();
        }
        if (!clause_.is_owners() || clause_.mood == Mood::supposed) {
            return without_deed();
        }
        if (clause_.mood == Mood::planned) {
            return of_plan();
        }
        if (!sense_.is_verb() && is_self_description() && !only_describes() &&
            (clause_.mood == Mood::claimed || after().any(Tag::role))) {
            return {self_claimed, clear};
        }
        return in_mood(sense_.is_verb() ? of_own_verb() : of_verb());
    }

    [[nodiscard]] Verdict of_request() const {
        const bool asks_for_self = clause_.mood == Mood::asked && clause_.doer == Doer::owner;
        if (skill_.is_tool && clause_.possessor == Doer::owner) {
            return {used, weak};
        }
        return asks_for_self || (sentence_.is_to_assistant && !sense_.is_verb()) ? Verdict{researched, weak}
                                                                                 : mention;
    }

    [[nodiscard]] Verdict of_plan() const {
        if (sentence_.is_to_assistant && clause_.verb.any(Tag::plans)) {
            return of_request();  // "I need a Rust cache"
        }
        return sense_.is_verb() || of_verb().confidence >= firm_confidence ? Verdict{planned, likely}
                                                                           : without_deed();
    }

    /// "I designed the schema" is design, whether the list has it under `makes` or `does`.
    [[nodiscard]] Verdict of_own_verb() const {
        const EvidenceType type = type_of(clause_.verb);
        const bool is_special = type == debugged || type == designed || type == reviewed;
        return {is_special ? type : sense_.kind == Kind::makes ? implemented : used, clear};
    }

    [[nodiscard]] Verdict without_deed() const {
        if (clause_.possessor != Doer::owner || only_describes() || after().any(Tag::person, Tag::role)) {
            return mention;
        }
        return {has_lesson() ? studied : used, weak};  // "my Django app", "my pottery class"
    }

    [[nodiscard]] Verdict of_lesson(EvidenceType type) const {
        if (clause_.verb.any(Tag::inert, Tag::likes)) {
            return {studied, weak};
        }
        const bool gives_it = type <= designed && (clause_.has_lesson || clause_.link == Link::direct);
        return {gives_it ? taught : studied, clear};
    }

    /// What the governing verb makes of a name.
    [[nodiscard]] Verdict of_verb() const {
        const EvidenceType type = type_of(clause_.verb);
        if (!clause_.has_verb && clause_.has_be && sentence_.spelling(place_).ends_with("ing") &&
            sentence_.tags(place_ - 1).any(Tag::be)) {
            return {used, clear};
        }
        if (clause_.link == Link::apart && !has_lesson()) {
            return without_deed();
        }
        if (type == taught || type == presented || type == researched || clause_.verb.any(Tag::studies)) {
            return only_describes() || (type == presented && clause_.link == Link::purpose)
                       ? mention
                       : Verdict{type, clear};
        }
        if (const std::optional<EvidenceType> given = type_of_given()) {
            return {*given, clear};
        }
        if (has_lesson() && (!skill_.is_tool || type > reviewed)) {
            return of_lesson(type);
        }
        if (type == studied) {
            return (skill_.is_tool || clause_.link == Link::topic) ? Verdict{studied, likely} : mention;
        }
        // "A Redis client" that is built or debugged is a program.
        const bool is_somebody =
            after().any(Tag::role) || (after().any(Tag::person) && (!skill_.is_tool || type > designed));
        if (clause_.link == Link::topic || only_describes() || is_somebody || is_next_subject()) {
            return without_deed();
        }
        return skill_.is_tool ? of_tool(type) : of_practice(type);
    }

    /// The name splits the verb from its object: "ran a Git workshop", "gave a Git talk".
    [[nodiscard]] std::optional<EvidenceType> type_of_given() const {
        if (!sentence_.tags(place_ - 1).any(Tag::determiner) || !is_one_of(place_ - 2, hosts) ||
            sentence_.tags(place_ + 2).is_content()) {
            return std::nullopt;
        }
        if (sentence_.spelling(place_ + 1) == "talk") {
            return presented;
        }
        return is_one_of(place_ + 1, meetings) ? std::optional(taught) : std::nullopt;
    }

    /// As in "I wrote the tests and Docker was down".
    [[nodiscard]] bool is_next_subject() const {
        return sentence_.tags(place_ - 1).any(Tag::joins, Tag::comma) &&
               after().any_from(Tag::be, Tag::can) && !after().is_pronoun();
    }

    [[nodiscard]] Verdict of_tool(EvidenceType type) const {
        if (type != mentioned) {
            return {type, clause_.link == Link::purpose ? likely : clear};
        }
        // "Got the Terraform module working"
        if (clause_.verb.any(Tag::begins) && clause_.link == Link::direct &&
            (is_one_of(place_ + 1, mended) || is_one_of(place_ + 2, mended))) {
            return {used, likely};
        }
        // Whatever was done "with Docker" used it.
        const bool is_means = clause_.link == Link::means && clause_.verb.any(Tag::past_form) &&
                              !clause_.verb.any_from(Tag::plans, Tag::inert) &&
                              !sentence_.tags(place_ - 1).any(Tag::to);
        return is_means ? Verdict{used, likely} : without_deed();
    }

    [[nodiscard]] Verdict of_practice(EvidenceType type) const {
        if (type == mentioned || clause_.link == Link::purpose) {
            return without_deed();
        }
        if (type == self_claimed || type == used) {
            return {type, clear};
        }
        if (clause_.link == Link::means) {
            return {used, likely};  // "wrote the report in German"
        }
        return type == debugged ? without_deed()
                                : Verdict{type, clear};  // To mend a piano is not to play it.
    }

    [[nodiscard]] bool is_for_later() const {
        const std::size_t first = place_ - std::min<std::size_t>(place_, 6);
        const auto near =
            sentence_.tokens.subspan(first, std::min<std::size_t>(14, sentence_.tokens.size() - first));
        return !clause_.verb.any(Tag::past_form) &&
               std::ranges::any_of(near, [](const Token& token) { return token.tags.any(Tag::later); });
    }

    [[nodiscard]] Verdict in_mood(Verdict verdict) const {
        if (verdict.confidence < firm_confidence) {
            return verdict;
        }
        if (is_for_later()) {
            return {planned, likely};
        }
        switch (clause_.mood) {
            case Mood::liked:
                return {verdict.type == implemented ? used : verdict.type, weak};
            case Mood::claimed:
                return {self_claimed, likely};
            case Mood::learnt:
                return {studied, verdict.confidence};
            default:
                return {verdict.type,
                        std::min(verdict.confidence, clause_.doer == Doer::owner ? clear : likely)};
        }
    }

    const Sentence& sentence_;
    const Catalogue& catalogue_;
    std::size_t place_;
    const Sense& sense_;
    const ListedSkill& skill_;
    Clause clause_;
};

/// The sentence, or of a long one the words around the hit.
Span quote_of(const Sentence& sentence, std::size_t place) {
    constexpr std::size_t reach = 20;
    const std::size_t count = sentence.tokens.size();
    const bool is_whole = count <= 2 * reach;
    return {sentence.tokens[is_whole ? 0 : place - std::min(place, reach)].span.start,
            sentence.tokens[is_whole ? count - 1 : std::min(place + reach, count - 1)].span.end};
}

}  // namespace

std::vector<Finding> read_sentence(const Sentence& sentence, const Catalogue& catalogue) {
    const std::vector<Hit> hits = find_hits(sentence, catalogue);
    if (hits.empty()) {
        return {};
    }
    const std::vector<Clause> clauses = read_clauses(sentence);
    std::vector<Finding> findings;
    for (const Hit& hit : hits) {
        const std::optional<Verdict> verdict = Judge(sentence, catalogue, clauses, hit).verdict();
        if (!verdict) {
            continue;
        }
        const Finding finding{hit.sense->skill, verdict->type, verdict->confidence,
                              quote_of(sentence, hit.place), clauses[hit.place].verb.any(Tag::past_form)};
        const auto same = std::ranges::find(findings, finding.skill, &Finding::skill);
        if (same == findings.end()) {
            findings.push_back(finding);
        } else if (finding.confidence > same->confidence) {
            *same = finding;
        }
    }
    return findings;
}

}  // namespace recount::skills
