#include "entities/profile.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::size_t longest_sentence = 240;

std::string dates_of(const Belief& belief) {
    const std::string& from = belief.valid_from;
    const std::string& to = belief.valid_to;
    if (!to.empty()) {
        if (from.empty()) {
            return "until " + to;
        }
        return from == to ? from : fmt::format("{} to {}", from, to);
    }
    if (belief.until == open_ended) {
        return from.empty() ? "" : "since " + from;
    }
    return from.empty() ? "in the past" : fmt::format("from {}, since ended", from);
}

std::string sentence_of(const Fact& fact) {
    std::string statement(utf8_prefix(one_line(fact.statement()), longest_sentence));
    const std::string dates = dates_of(fact.belief);
    if (dates.empty()) {
        return statement;
    }
    // The stop of "Acme Inc." is the name's.
    const bool has_own_stop = statement.ends_with('.') && !fact.object.name.ends_with('.');
    return fmt::format("{} ({}).", statement.substr(0, statement.size() - (has_own_stop ? 1 : 0)), dates);
}

}  // namespace

std::string write_summary(EntityId entity, std::vector<Fact> facts) {
    // Counts of support decide nothing here, so that one more source costs no new vector.
    std::ranges::sort(facts, [entity](const Fact& a, const Fact& b) {
        return std::tuple(a.subject.key != entity, b.belief.until, a.predicate, a.object.name, a.subject.name,
                          a.phrase) < std::tuple(b.subject.key != entity, a.belief.until, b.predicate,
                                                 b.object.name, b.subject.name, b.phrase);
    });
    std::vector<std::string> sentences;
    std::ranges::transform(facts, std::back_inserter(sentences), sentence_of);
    return join(sentences, " ");
}

}  // namespace recount
