#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "skills/rules/sentence.hpp"
#include "skills/rules/words.hpp"

namespace recount::skills {
namespace {

using Kind = Sense::Kind;

/// How far from a name its context may stand, and from a verb its object, in tokens.
constexpr std::size_t context_reach = 7;
constexpr std::size_t object_reach = 6;

class HitFinder {
public:
    HitFinder(const Sentence& sentence, const Catalogue& catalogue)
        : sentence_(sentence), catalogue_(catalogue) {}

    std::vector<Hit> find() {
        for (std::size_t place = 0; place < sentence_.tokens.size(); ++place) {
            add_verbs(place);
            add_name(place);
        }
        add_listed();
        return std::move(hits_);
    }

private:
    void add_verbs(std::size_t place) {
        if (!sentence_.tags(place).is_verb()) {
            return;
        }
        const std::size_t count = hits_.size();
        const Sense* bare = nullptr;
        for (const Sense& sense : catalogue_.senses[sentence_.at(place).base]) {
            if (sense.is_verb() && sense.objects == 0) {
                bare = &sense;
            } else if (sense.is_verb() && has_object(place, sense.objects)) {
                hits_.push_back({place, &sense});
            }
        }
        // An object tells more than the verb alone: to paint a fence is no art.
        if (bare != nullptr && hits_.size() == count) {
            hits_.push_back({place, bare});
        }
    }

    [[nodiscard]] bool has_object(std::size_t verb, WordSetIndex objects) const {
        for (std::size_t place = verb + 1; place <= verb + object_reach; ++place) {
            const Tags tags = sentence_.tags(place);
            if (catalogue_.is_in(objects, sentence_.at(place))) {
                // "A song" is the object of "wrote a song", and not of "wrote a song parser".
                if (!is_noun(place + 1) || sentence_.tags(place + 1).any(Tag::occasion)) {
                    return true;
                }
            } else if (!tags.is_content() && !tags.precedes_noun() && !tags.any(Tag::filler, Tag::me) &&
                       sentence_.spelling(place) != "of") {
                return false;
            }
        }
        return false;
    }

    [[nodiscard]] bool is_noun(std::size_t place) const {
        const Tags tags = sentence_.tags(place);
        return tags.is_content() && !tags.any(Tag::past_form, Tag::ing_form) &&
               !is_digit(sentence_.spelling(place)[0]);
    }

    void add_name(std::size_t place) {
        const Sense* doubtful = nullptr;
        for (const Sense& sense : catalogue_.senses[sentence_.at(place).phrase] | std::views::reverse) {
            if (sense.is_verb() || (!sense.spelling.empty() && sense.spelling != sentence_.spelling(place))) {
                continue;
            }
            if (sense.kind != Kind::ambiguous_name || has_context(place, sense)) {
                hits_.push_back({place, &sense});
                return;
            }
            doubtful = &sense;
        }
        if (doubtful != nullptr && !is_glued(place) && !is_noun(place + 1)) {
            doubtful_.push_back({place, doubtful});
        }
    }

    /// As in "R&D", "go-to" and "C-section".
    [[nodiscard]] bool is_glued(std::size_t place) const {
        const Span span = sentence_.at(place).span;
        const auto is_glue = [&](std::size_t offset) {
            return offset < sentence_.text.size() && std::string_view("-&°").contains(sentence_.text[offset]);
        };
        return is_glue(span.start - 1) || is_glue(span.end);
    }

    /// Words near the name speak for the skill, and signs of its everyday meaning against.
    [[nodiscard]] bool has_context(std::size_t place, const Sense& sense) const {
        const WordSetIndex near = catalogue_.skills[sense.skill].near;
        const Tags before = sentence_.tags(place - 1);
        const Tags after = sentence_.tags(place + 1);
        if (after.any(Tag::lesson, Tag::role) && !before.any(Tag::to)) {
            return true;
        }
        const bool is_first = before.any(Tag::ends, Tag::stop, Tag::quote);
        if (catalogue_.is_in(near, sentence_.at(place + 1)) && !(is_first && after.any(Tag::base_form))) {
            return true;
        }
        // Any sentence begins with a capital: "Go fix it", "Polish the text".
        const bool is_order = is_first && !after.any(Tag::be, Tag::auxiliary) && !after.is_punctuation();
        const bool is_in_name =
            !sense.spelling.empty() && is_noun(place - 1) && sentence_.has_capital(place - 1) && place > 1 &&
            sentence_.setting != Setting::activity && !catalogue_.is_in(near, sentence_.at(place - 1));
        if (is_glued(place) || is_order || is_in_name) {
            return false;
        }
        const bool is_proper = !sense.spelling.empty() && catalogue_.skills[sense.skill].is_tool;
        // A song is written in C too.
        const bool is_worked = is_proper && sense.spelling.size() > 1 && follows_work(place);
        if (is_proper && !is_noun(place + 1) &&
            (is_subject_of_lesson(place) || (is_worked && is_one_of(place - 1, {"in", "using"})))) {
            return true;
        }
        int weight = sentence_.setting == Setting::skill_list ? 1 : 0;
        for (std::size_t other = place - std::min(place, context_reach); other <= place + context_reach;
             ++other) {
            weight += other != place && catalogue_.is_in(near, sentence_.at(other)) ? 1 : 0;
        }
        // "French fries", "a German" and "the rust" are about something else.
        const bool is_doubted =
            is_noun(place + 1) || (before.any(Tag::determiner) &&
                                   (!sense.spelling.empty() || catalogue_.skills[sense.skill].is_tool));
        return weight > (is_doubted && !is_worked ? 1 : 0);
    }

    [[nodiscard]] bool is_one_of(std::size_t place, std::initializer_list<std::string_view> words) const {
        return std::ranges::contains(words, fold_case(sentence_.spelling(place)));
    }

    /// "Make" and "produce" take too many everyday objects to tell anything.
    [[nodiscard]] bool follows_work(std::size_t place) const {
        return std::ranges::any_of(
            std::views::iota(place - std::min(place, context_reach), place), [&](std::size_t other) {
                return sentence_.tags(other).any(Tag::makes, Tag::fixes, Tag::designs, Tag::claim) &&
                       !is_one_of(other, {"make", "makes", "made", "making", "produce", "produced"});
            });
    }

    /// As in "a book on Go" and "talk 5 about Rust".
    [[nodiscard]] bool is_subject_of_lesson(std::size_t place) const {
        const std::size_t noun = place - (place > 2 && is_digit(sentence_.spelling(place - 2)[0]) ? 3 : 2);
        return is_one_of(place - 1, {"on", "about"}) &&
               (sentence_.tags(noun).any(Tag::lesson) ||
                is_one_of(noun, {"talk", "video", "podcast", "article"}));
    }

    /// An ambiguous name also counts in a list with a skill of its sort: "Haskell, Go and Rust".
    void add_listed() {
        if (doubtful_.empty()) {
            return;
        }
        std::vector<const ListedSkill*> named(sentence_.tokens.size());
        for (const Hit& hit : hits_) {
            named[hit.place] = hit.sense->is_verb() ? named[hit.place] : &catalogue_.skills[hit.sense->skill];
        }
        const auto add_if_listed = [&](const Hit& hit, std::ptrdiff_t step) {
            const ListedSkill& skill = catalogue_.skills[hit.sense->skill];
            std::size_t other = hit.place + step;
            for (int links = 0; links < 2 && sentence_.tags(other).any(Tag::comma, Tag::joins); ++links) {
                other += step;
            }
            if (named[hit.place] == nullptr && other != hit.place + step && other < named.size() &&
                named[other] != nullptr && named[other]->is_tool == skill.is_tool) {
                named[hit.place] = &skill;
                hits_.push_back(hit);
            }
        };
        for (const Hit& hit : doubtful_) {
            add_if_listed(hit, -1);
        }
        for (const Hit& hit : doubtful_ | std::views::reverse) {
            add_if_listed(hit, 1);
        }
        std::ranges::stable_sort(hits_, {}, &Hit::place);
    }

    const Sentence& sentence_;
    const Catalogue& catalogue_;
    std::vector<Hit> hits_;
    std::vector<Hit> doubtful_;
};

}  // namespace

const Token& Sentence::at(std::size_t place) const {
    static const Token full_stop = [] {
        Token token;
        token.tags.add(Tag::ends);
        return token;
    }();
    return place < tokens.size() ? tokens[place] : full_stop;
}

bool Sentence::has_capital(std::size_t place) const {
    return place < tokens.size() && is_capital(text[tokens[place].span.start]);
}

bool Sentence::opens_quote(std::size_t place) const {
    const Span mark = at(place).span;
    return mark.end < text.size() && !is_space(text[mark.end]) &&
           (mark.start == 0 || is_space(text[mark.start - 1]) || text[mark.start - 1] == '(');
}

std::vector<Hit> find_hits(const Sentence& sentence, const Catalogue& catalogue) {
    return HitFinder(sentence, catalogue).find();
}

}  // namespace recount::skills
