#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/word_lists.hpp"
#include "facts/definitions.hpp"
#include "facts/rules.hpp"

namespace recount {
namespace {

constexpr unsigned char built_in[] = {
#embed "data/patterns.txt"
};

std::string leading_name(std::string_view text) {
    std::vector<std::string> words;
    for (const std::string_view word : split(text, ' ')) {
        if (word.empty() || (word[0] >= 'a' && word[0] <= 'z')) {
            break;
        }
        words.emplace_back(word.substr(0, word.find_first_of(".,")));
    }
    return join(words, " ");
}

}  // namespace

struct FactRules::Patterns {
    std::vector<std::pair<std::string, Assertion>> by_words;
};

Result<FactRules> FactRules::load(std::string_view additions) {
    return attempt([&] {
        auto patterns = std::make_shared<Patterns>();
        for (const std::string_view text : {as_text(built_in), additions}) {
            read_definitions(text, "patterns.txt", [&](std::string_view line) {
                constexpr auto aspects = names_of(Aspect{});
                const auto head = split(line.substr(0, line.find(':')), ' ');
                const auto aspect =
                    static_cast<Aspect>(std::ranges::find(aspects, head.back()) - aspects.begin());
                for (const std::string_view words : split(line.substr(line.find(':') + 1), '|')) {
                    patterns->by_words.emplace_back(
                        " " + one_line(words) + " ",
                        Assertion{.predicate = std::string(head[0]), .aspect = aspect});
                }
            });
        }
        FactRules rules;
        rules.patterns_ = patterns;
        rules.basis_ = hash_fields({"1", as_text(built_in), additions}).abbreviated(12);
        return rules;
    });
}

std::vector<Assertion> FactRules::read(const Claim& claim, std::string_view speaker) const {
    const std::string_view text = claim.text;
    const std::string subject =
        !speaker.empty() && text.starts_with(speaker) ? std::string(speaker) : leading_name(text);
    const std::string_view rest = text.substr(std::min(subject.size(), text.size()));
    std::vector<Assertion> found;
    for (auto [words, assertion] : patterns_->by_words) {
        if (!subject.empty() && rest.starts_with(words)) {
            assertion.subject.name = subject;
            assertion.object.name = leading_name(rest.substr(words.size()));
            assertion.window = claim.window;
            if (assertion.is_relation()) {
                found.push_back(std::move(assertion));
            }
        }
    }
    return found;
}

}  // namespace recount
