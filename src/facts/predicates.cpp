#include "facts/predicates.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/word_lists.hpp"
#include "facts/definitions.hpp"

namespace recount {
namespace {

constexpr unsigned char built_in[] = {
#embed "data/predicates.txt"
};

/// "Other:Works at" is "works_at".
std::string key_of(std::string_view name) {
    const std::string folded = fold_case(trim(name));
    std::string key = folded.substr(folded.starts_with(other_prefix) ? other_prefix.size() : 0);
    std::ranges::replace_if(key, [](char c) { return c == '_' || c == '-'; }, ' ');
    return replace_all(one_line(key), " ", "_");
}

std::vector<std::string> keys_of(std::string_view list) {
    std::vector<std::string> keys;
    for (const std::string_view name : split(list, ',')) {
        if (!trim(name).empty()) {
            keys.push_back(key_of(name));
        }
    }
    return keys;
}

void read_shape(std::string_view text, Predicate& predicate) {
    constexpr auto shapes = names_of(Shape{});
    const std::string words = one_line(replace_all(ascii_lower(text), ",", " "));
    for (const std::string_view word : split(words, ' ')) {
        if (const auto* shape = std::ranges::find(shapes, word); shape != shapes.end()) {
            predicate.shape = static_cast<Shape>(shape - shapes.begin());
        } else if (word == "mutual") {
            predicate.is_mutual = true;
        } else if (word == "observation") {
            predicate.is_of_observations = true;
        } else {
            fail(ErrorCode::usage, fmt::format("\"{}\" is not a shape.", word),
                 "Use many, one, fixed, once or event.");
        }
    }
}

void read_part(std::string_view part, Predicate& predicate) {
    const std::string_view label = part.substr(0, part.find_first_of(" \t:"));
    const std::string_view rest = part.substr(std::min(label.size() + 1, part.size()));
    const std::string word = ascii_lower(label);
    if (word == "says") {
        predicate.wording = one_line(rest);
    } else if (word == "synonyms") {
        predicate.synonyms = keys_of(rest);
    } else if (word == "inverses") {
        predicate.inverses = keys_of(rest);
    } else if (!part.empty()) {
        fail(ErrorCode::usage, fmt::format("\"{}\" is not known.", label), "Use says, synonyms or inverses.");
    }
}

Predicate read_predicate(std::string_view line) {
    const std::string_view prefix = line.starts_with(other_prefix) ? other_prefix : "";
    const std::size_t colon = line.find(':', prefix.size());
    const std::string key = key_of(line.substr(0, colon));
    if (colon == std::string_view::npos || key.empty() || trim(line.substr(colon + 1)).empty()) {
        fail(ErrorCode::usage, "It lacks a name and a shape.", "Write it as in \"mentors: many\".");
    }
    Predicate predicate{.name = std::string(prefix) + key};
    const std::vector<std::string_view> parts = split(line.substr(colon + 1), ';');
    read_shape(parts.front(), predicate);
    for (const std::string_view part : std::span(parts).subspan(1)) {
        read_part(trim(part), predicate);
    }
    return predicate;
}

/// A redefinition keeps the wording and the other names that it does not give anew.
void define(Predicate predicate, std::vector<Predicate>& predicates) {
    const std::string key = key_of(predicate.name);
    const auto old =
        std::ranges::find(predicates, key, [](const Predicate& one) { return key_of(one.name); });
    if (old != predicates.end()) {
        predicate.wording = predicate.wording.empty() ? old->wording : predicate.wording;
        predicate.is_mutual = predicate.is_mutual || old->is_mutual;
        predicate.is_of_observations = predicate.is_of_observations || old->is_of_observations;
        predicate.synonyms.append_range(old->synonyms);
        predicate.inverses.append_range(old->inverses);
        predicates.erase(old);
    }
    if (predicate.wording.empty()) {
        predicate.wording = replace_all(key, "_", " ");
    }
    predicates.push_back(std::move(predicate));
}

}  // namespace

Result<Predicates> Predicates::load(std::string_view additions) {
    return attempt([&] {
        Predicates loaded;
        for (const std::string_view text : {as_text(built_in), additions}) {
            read_definitions(text, "predicates.txt", [&](std::string_view line) {
                define(read_predicate(line), loaded.predicates_);
            });
        }
        // Later lines win, so that a user can make a built-in name the synonym of their own.
        for (std::size_t index = 0; index < loaded.predicates_.size(); ++index) {
            const Predicate& predicate = loaded.predicates_[index];
            for (const std::string& name : predicate.inverses) {
                loaded.by_name_[name] = {index, true};
            }
            for (const std::string& name : predicate.synonyms) {
                loaded.by_name_[name] = {index, false};
            }
            loaded.by_name_[key_of(predicate.name)] = {index, false};
        }
        loaded.basis_ = hash_fields({as_text(built_in), additions}).abbreviated(12);
        return loaded;
    });
}

Predicates::Meaning Predicates::find(std::string_view name) const {
    auto found = by_name_.find(name);
    const std::string key = found == by_name_.end() ? key_of(name) : "";
    if (found == by_name_.end()) {
        found = by_name_.find(key);
    }
    if (found == by_name_.end()) {
        return {
            .predicate = {.name = std::string(other_prefix) + key, .wording = replace_all(key, "_", " ")}};
    }
    return {.predicate = predicates_[found->second.first], .is_inverse = found->second.second};
}

}  // namespace recount
