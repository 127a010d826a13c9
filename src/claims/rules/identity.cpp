// Decides whether a subject says which person or thing is meant.

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "claims/rules/clause.hpp"

namespace recount::rules {
namespace {

/// "LTS releases" and "the sequential IDs" do not say whose.
bool rests_on_initials(Words subject) {
    const auto is_full_name = [](const Word& word) {
        const bool is_initials =
            word.text.size() == 1 ||
            (word.text.size() <= 4 && word.text[1] != word.lower[1] && !word.is(tag::number));
        return word.is(tag::name) && !is_initials;
    };
    const auto is_noun = [](const Word& word) {
        return is_content(word) && !word.is(tag::name | tag::bracketed);
    };
    return any_is(subject, tag::name) && std::ranges::none_of(subject, is_full_name) &&
           std::ranges::any_of(subject, is_noun);
}

/// "Was founded in 1999", "is based in Porto" and "has 40 employees" are not said of common nouns.
bool fits_only_a_name(Words predicate) {
    if (!predicate[0].is(tag::be)) {
        return at(predicate, 1).is(tag::number) && at(predicate, 2).lower == "employees";
    }
    const std::string& word = at(predicate, 1).lower;
    const std::string& next = at(predicate, 2).lower;
    const bool is_origin = word == "founded" || word == "headquartered" || word == "born" ||
                           word == "married" || (word == "based" && next == "in");
    return (is_origin && any_is(predicate, tag::name | tag::time)) ||
           (word == "my" && (next == "home" || next == "employer"));
}

/// Whether one word that opens a sentence is a name, by what is said of it or by its capital elsewhere.
bool is_lone_name(const Word& word, Words predicate, bool is_defined, const Scene& scene) {
    const std::string_view text = scene.excerpt.text;
    const bool is_role =
        predicate[0].is(tag::be) && ((predicate.size() <= 5 && predicate.back().is(tag::person)) ||
                                     (any_is(predicate, tag::person) && any_is(predicate, tag::singular)) ||
                                     (at(predicate, 1).lower == "part" && any_is(predicate, tag::name)));
    // "Releasers may ask" and "Predicates are named" are of common nouns, whatever a heading does to them.
    if (word.lower.ends_with('s') &&
        (predicate[0].is(tag::modal | tag::verb) || predicate[0].lower == "are")) {
        return false;
    }
    constexpr std::size_t max_short_name = 8;  // "France" and "Florence".
    const auto ends_in = [&](std::string_view ending) { return word.lower.ends_with(ending); };
    if (word.lower.size() > max_short_name &&
        std::ranges::any_of(std::array{"nce", "tion", "ment", "ity", "ness"}, ends_in)) {
        return scene.excerpt.header.starts_with(word.text);
    }
    if (is_role || fits_only_a_name(predicate) || predicate[0].is(tag::relation) ||
        (is_defined && !scene.utterance.is_turn) ||
        ((!word.lower.ends_with('s') || predicate[0].is(tag::verb_s) || predicate[0].lower == "is") &&
         any_is(predicate, tag::name) && (scene.utterance.is_turn || predicate[0].is(tag::past)))) {
        return true;
    }
    constexpr std::size_t reach = 2000;
    const std::string_view near = text.substr(word.span.start - std::min(word.span.start, reach), 2 * reach);
    for (std::size_t found = near.find(" " + word.text); found != std::string_view::npos;
         found = near.find(" " + word.text, found + 1)) {
        if (found > 0 && is_ascii_letter(near[found - 1])) {
            return true;
        }
    }
    return scene.excerpt.header.contains(word.text);
}

/// "The Android version" and "a fallback to Python" have a name that describes them, and does not say of what
/// they are part. One that the passage's header has is what the text is about, and does say so.
bool is_only_described(Words subject, const Scene& scene) {
    const auto head_end = std::ranges::find_if(subject.subspan(1), [](const Word& word) {
        return !word.is(tag::name) && word.is(tag::preposition | tag::mark | tag::past | tag::adverb |
                                              tag::conjunction | tag::subordinator);
    });
    const Word& head = *std::prev(head_end);
    const bool is_owned = std::ranges::contains(subject, "'s", &Word::lower) ||
                          (subject[0].lower == "the" && head_end != subject.end() && head_end->lower == "of");
    const auto is_topic = [&](const Word& word) {
        return word.is(tag::name) && scene.excerpt.header.contains(word.text);
    };
    return !head.is(tag::capital | tag::quoted | tag::number | tag::person) && !is_owned &&
           std::ranges::none_of(subject, is_topic);
}

/// A defined word, a file or a letter, which means something else on another page.
bool is_local_term(Words subject, Words predicate) {
    const Word& first = subject[0];
    // A licence says what "Author" means in it alone.
    const bool is_term =
        first.is(tag::quoted) && (predicate[0].lower == "means" || predicate[0].lower == "refers");
    const auto is_path = [](const Word& word) {
        return word.lower == "file" || word.lower == "directory" ||
               (word.lower == "/" && !word.has_space_before);
    };
    return is_term || std::ranges::any_of(subject, is_path) ||
           (subject.size() == 1 && first.text.size() == 1);
}

}  // namespace

bool is_identified(const Clause& clause, const Scene& scene) {
    const Words subject = clause.subject_words();
    const Words predicate = clause.predicate();
    const Word& first = subject[0];
    const bool is_defined = predicate[0].is(tag::relation) ||
                            (predicate[0].is(tag::be) && at(predicate, 1).lower.starts_with('a') &&
                             at(predicate, 1).is(tag::determiner));
    // A name from a program's code means little outside its page, unless the page is about it.
    if (first.is(tag::code) || (first.lower.contains('.') && first.lower.size() > 4) ||
        first.lower.contains('_') || is_digit(first.lower[0])) {
        return is_defined && subject.size() == 1 && !parse_number(first.lower) &&
               (scene.utterance.is_turn || !first.is(tag::code) ||
                scene.excerpt.header.starts_with(first.text));
    }
    if (rests_on_initials(subject) || is_local_term(subject, predicate)) {
        return false;
    }
    if (!scene.utterance.is_turn && clause.support.empty() && !is_defined &&
        is_only_described(subject, scene)) {
        return false;
    }
    if (first.is(tag::name | tag::quoted)) {
        return any_is(subject, tag::capital);
    }
    const bool is_lone = first.is(tag::capital) && first.is_unknown() &&
                         (skip_adverbs(subject, 1) == subject.size() || subject[1].is(tag::mark) ||
                          subject[1].lower == "'s" || (subject.size() == 3 && subject[2].is(tag::name)));
    if (is_lone) {
        return is_lone_name(first, predicate, is_defined, scene);
    }
    if (!first.is(tag::determiner | tag::vague)) {
        return false;
    }
    for (std::size_t index = 1; index < subject.size(); ++index) {
        const bool is_tied = (any_is(subject.first(index), tag::preposition) &&
                              !any_is(subject.first(index), tag::number | tag::time)) ||
                             (first.lower == "the" && index <= 2 && !subject[1].is(tag::past));
        if (subject[index].is(tag::name) && !subject[index].is(tag::bracketed) && is_tied) {
            return true;
        }
    }
    return false;
}

}  // namespace recount::rules
