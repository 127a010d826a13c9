#include "claims/rules/referents.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "base/word_lists.hpp"
#include "claims/rules/words.hpp"

namespace recount::rules {
namespace {

constexpr unsigned char given_names[] = {
#embed "data/name_variants.txt"
};
constexpr unsigned char name_words[] = {
#embed "data/name_words.txt"
};

/// The name that a subject consists of, without what brackets or commas add. Empty for any other subject.
std::vector<Word> name_in(Words subject) {
    std::vector<Word> name;
    for (const Word& word : subject) {
        if (word.is(tag::bracketed) || word.lower == "," || (word.is(tag::adverb) && !name.empty())) {
            break;
        }
        const bool links = word.lower == "of" || word.lower == "the" || word.lower == "and" ||
                           word.lower == "." || word.is(tag::foreign | tag::quoted) || word.lower == "de";
        const bool may_be_name =
            name.empty() && word.is(tag::capital) && word.is_unknown() && !word.lower.ends_with('s');
        if (!word.is(tag::name | tag::code) && !links && !may_be_name) {
            return {};
        }
        name.push_back(word);
        name.back().tags |= tag::name;
    }
    return name;
}

/// The last word of "a small village" in "is a small village in Kent".
std::string defining_noun(Words predicate) {
    if (!at(predicate, 0).is(tag::be) || !at(predicate, 1).is(tag::determiner)) {
        return {};
    }
    std::size_t end = 2;
    for (; end < predicate.size(); ++end) {
        const Word& word = predicate[end];
        const bool is_participle =
            end > 2 && word.is(tag::past | tag::verb_ing) &&
            (at(predicate, end + 1).is(tag::preposition) || predicate[end - 1].is(tag::described));
        if (is_participle || word.lower == "," ||
            word.is(tag::preposition | tag::subordinator | tag::conjunction)) {
            break;
        }
    }
    return predicate[end - 1].lower;
}

/// "(born 1963)" or "(5 May 1920 – 3 June 1992)".
bool has_life_dates(Words subject) {
    const auto dates = std::ranges::count_if(subject, [](const Word& word) {
        return word.is(tag::bracketed) && word.is(tag::time) && word.is(tag::number);
    });
    return dates >= 4 || std::ranges::contains(subject, "born", &Word::lower);
}

/// A name from the passage's header has no span.
void cite(Clause& clause, Span source) {
    if (source.size() != 0) {
        clause.support.push_back(source);
    }
}

struct Mention {
    Words words;
    bool is_surely_person = false;
};

bool is_any_of(const Word& word, std::initializer_list<std::string_view> options) {
    return std::ranges::contains(options, word.lower);
}

/// "Hooli" and "Acme Robotics", but neither "Tom" nor "Lena Kato".
bool looks_like_body(Words name) {
    static const auto given = read_word_lists(as_text(given_names));
    static const auto groups = read_word_lists(as_text(name_words));
    const std::string_view last = name.back().lower;
    if (name.size() == 1) {
        return std::ranges::none_of(
            given, [&](const auto& pair) { return pair.first == last || pair.second == last; });
    }
    const auto found = groups.find(last);
    return found != groups.end() && (found->second == "descriptor" || found->second == "distinction");
}

/// Whether the words before a name show that it is a place's or an employer's: "moved to", "joined".
bool is_destination(Words before, Words name) {
    const Word& link = at(before, before.size() - 1);
    if (link.lower == "to") {
        return std::ranges::any_of(before, [](const Word& word) {
            return is_any_of(word, {"moved", "relocated", "emigrated", "immigrated", "transferred"});
        });
    }
    return is_any_of(link, {"founded", "co-founded"}) ||
           (is_any_of(link, {"joined", "rejoined", "left", "quit"}) && looks_like_body(name));
}

/// Whoever in some words a later "she" might mean. A name after "in" or "the" is taken for no person's.
std::vector<Mention> find_people(Words words) {
    std::vector<Mention> people;
    for (std::size_t index = 0; index < words.size(); ++index) {
        if (!words[index].is(tag::name | tag::person) ||
            words[index].is(tag::bracketed | tag::quoted | tag::time)) {
            continue;
        }
        const Word& before = at(words, index - 1);
        const std::size_t first = before.lower == "my" ? index - 1 : index;
        const bool is_noun = !words[index].is(tag::name);
        while (at(words, index + 1).is(tag::name)) {
            ++index;
        }
        const Words name = words.subspan(first, index + 1 - first);
        const bool is_place = is_destination(words.first(first), name) ||
                              before.is(tag::determiner | tag::mark) ||
                              (before.is(tag::preposition) && before.lower != "by" &&
                               before.lower != "with" && before.lower != "to");
        if (is_noun || !is_place) {
            people.push_back(
                {.words = name,
                 .is_surely_person = is_noun ? before.lower == "my" : before.is(tag::introduces)});
        }
    }
    return people;
}

}  // namespace

bool Referents::resolve_pronoun(Clause& clause) {
    const Word& pronoun = clause.words[clause.subject];
    // "She is a nurse" may well introduce somebody who was only mentioned.
    const bool defines =
        !defining_noun(clause.predicate()).empty() && topic_ && at(clause.predicate(), 0).lower == "is";
    if (pronoun.is(tag::he_she) && is_life_told_ && person_ && !defines) {
        topic_ = person_;
        topic_->pronouns = tag::he_she;
    }
    if (!topic_ || !pronoun.is(topic_->pronouns) ||
        any_is(Words(clause.words).first(clause.subject), tag::person)) {
        return false;
    }
    const Words predicate = clause.predicate();
    const bool may_be_empty = pronoun.lower == "it" &&
                              !at(predicate, skip_adverbs(predicate, 1)).is(tag::determiner) &&
                              std::ranges::any_of(predicate.first(std::min<std::size_t>(6, predicate.size())),
                                                  [](const Word& word) {
                                                      return word.lower == "that" || word.lower == "to" ||
                                                             word.is(tag::feeling) || word.lower == "until";
                                                  });
    const bool is_female = pronoun.lower == "she" || pronoun.lower == "her";
    if (may_be_empty || (pronoun.is(tag::he_she) && (is_female ? topic_->is_male : topic_->is_female))) {
        return false;
    }
    topic_->pronouns &= pronoun.tags;
    (is_female ? topic_->is_female : topic_->is_male) = pronoun.is(tag::he_she);
    if (pronoun.is(tag::he_she)) {
        person_ = topic_;
        is_life_told_ = is_life_told_ || topic_->is_defined;
    }
    std::vector<Word> name = topic_->words;
    name[0].has_space_before = true;
    if (clause.subject > 0 && name[0].lower == "the") {
        name[0].text = "the";
    }
    if (pronoun.is(tag::possessive)) {
        name.push_back(
            make_word(pronoun.is(tag::they) && name.back().lower.ends_with('s') ? "'" : "'s", tag::mark));
    }
    clause.kind = name[0].is(tag::singular) ? Subject::owned : Subject::named;
    clause.subject_pronouns = topic_->pronouns;
    clause.replace(clause.subject, 1, name);
    cite(clause, topic_->source);
    return true;
}

void Referents::resolve_description(Clause& clause) const {
    const Words subject = clause.subject_words();
    const bool is_bare = skip_adverbs(subject, 2) == subject.size() || at(subject, 2).lower == "'s";
    if (defined_ && is_bare && subject[0].lower == "the" &&
        (at(subject, 1).lower == defined_as_ ||
         (defined_->words.size() > 2 && at(subject, 1).text == defined_->words.back().text))) {
        clause.subject_pronouns = tag::it | tag::they;
        std::vector<Word> name = defined_->words;
        name[0].has_space_before = true;
        clause.replace(clause.subject, 2, name);
        clause.kind = Subject::named;
        clause.support.push_back(defined_->source);
    }
}

void Referents::resolve_surname(Clause& clause) {
    if (!person_ || person_->words.size() < 2 || !person_->words[0].is(tag::name)) {
        return;
    }
    const Words words = clause.words;
    const std::string& surname = person_->words.back().text;
    for (std::size_t index = 1; index < words.size(); ++index) {
        if (words[index].text == surname && words[index - 1].is(tag::name) &&
            !std::ranges::contains(person_->words, words[index - 1].text, &Word::text)) {
            person_.reset();  // It may be a relative's.
            return;
        }
    }
    if (words[clause.subject].text == surname && !at(words, clause.subject + 1).is(tag::name)) {
        std::vector<Word> name = person_->words;
        name[0].has_space_before = true;
        clause.replace(clause.subject, 1, name);
        clause.kind = Subject::named;
        cite(clause, person_->source);
        person_->is_defined = true;
    }
}

void Referents::resolve(Clause& clause) {
    is_topic_subject_ = clause.kind == Subject::pronoun && resolve_pronoun(clause);
    if (!is_topic_subject_ && clause.kind != Subject::none) {
        resolve_description(clause);
        resolve_surname(clause);
    }
}

void Referents::learn_subject(const Clause& clause, std::vector<Word> name, const std::string& noun) {
    const bool is_plural = clause.words[clause.verb].lower == "are" ||
                           clause.words[clause.verb].lower == "were" ||
                           std::ranges::contains(name, "and", &Word::lower);
    Word kind = make_word(noun);
    look_up(kind);
    const bool is_person = kind.is(tag::person) || noun.ends_with("ist") || noun.ends_with("man") ||
                           has_life_dates(clause.subject_words()) ||
                           at(clause.predicate(), 1).lower == "born";
    const bool is_known = person_ && std::ranges::equal(name, person_->words, {}, &Word::text, &Word::text);
    const Tags as_thing = is_person ? 0 : tag::it;
    const Tags as_person = name[0].lower == "the" || name[0].is(tag::quoted | tag::code) ? 0 : tag::he_she;
    const bool has_rival_thing =
        noun.empty() && !(defined_ && defined_->words.back().text == name.back().text);
    topic_ = {.words = std::move(name),
              .source = clause.support.empty() ? clause.span : clause.support[0],
              .pronouns = is_plural ? tag::they : as_person | (has_rival_thing ? 0 : as_thing),
              .is_defined = is_person || !noun.empty()};
    if (!noun.empty() && as_thing != 0) {
        defined_ = noun == defined_as_ ? std::nullopt : topic_;
        defined_as_ = noun;
    }
    const bool may_be_person =
        as_person != 0 && !is_plural && !noun.empty() && !kind.is(tag::described) && !person_;
    if (((is_person && as_person != 0) || may_be_person) && !is_known && topic_->words.size() > 1) {
        person_ = topic_;
        person_->is_defined = is_person;
    }
}

void Referents::follow_life(const Clause& clause, Words name) {
    const Words subject = clause.subject_words();
    if (person_ && std::ranges::equal(name, person_->words, {}, &Word::text, &Word::text)) {
        is_life_told_ = person_->is_defined;
    } else if (any_is(subject, tag::person) || clause.kind == Subject::pronoun ||
               (!subject.empty() && !subject[0].is(tag::determiner) && !is_topic_subject_)) {
        is_life_told_ =
            is_life_told_ && clause.kind == Subject::pronoun && !any_is(subject, tag::person | tag::he_she);
    }
}

void Referents::learn_title(const Excerpt& excerpt) {
    static const RE2 personal(R"(\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er)\b)");
    constexpr std::size_t max_name_words = 4;
    bool is_in_quote = false;
    const Span title{.end = std::min(excerpt.header.find_first_of("(>\n"), excerpt.header.size())};
    std::vector<Word> words = read_words(excerpt.header, title, is_in_quote);
    const auto is_plain_name = [](const Word& word) {
        return word.is(tag::name) && !word.is(tag::described | tag::number);
    };
    if (words.size() > 1 && words.size() <= max_name_words && std::ranges::all_of(words, is_plain_name) &&
        RE2::PartialMatch(excerpt.text, personal)) {
        person_ = {.words = std::move(words), .pronouns = tag::he_she};
    }
}

void Referents::learn(const Clause& clause) {
    if (clause.kind == Subject::none) {
        forget();
        is_life_told_ = false;
        return;
    }
    const std::string noun = defining_noun(clause.predicate());
    std::vector<Word> name = name_in(clause.subject_words());
    std::vector<Mention> people = find_people(clause.predicate());
    if (!noun.empty()) {  // "A German painter" is the subject again.
        const auto is_link = [](const Word& word) { return word.is(tag::preposition | tag::subordinator); };
        people = find_people({std::ranges::find_if(clause.predicate(), is_link), clause.predicate().end()});
    }
    if (!name.empty() && !is_topic_subject_) {
        learn_subject(clause, name, noun);
    }
    follow_life(clause, name);
    if (name.empty()) {
        people = find_people(Words(clause.words).subspan(clause.subject));
        forget();
        if (people.size() == 1 && people[0].is_surely_person) {
            topic_ = {.words = {people[0].words.begin(), people[0].words.end()},
                      .source = clause.span,
                      .pronouns = tag::he_she};
        }
        return;
    }
    if (topic_ && !people.empty()) {
        topic_->pronouns &= ~tag::he_she;
    }
}

}  // namespace recount::rules
