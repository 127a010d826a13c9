#include "entities/name.hpp"

#include <algorithm>
#include <span>
#include <tuple>

#include "base/fold.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "domain/entity.hpp"
#include "entities/words.hpp"

namespace recount {
namespace {

using naming::Group;
using naming::group_of;
using Words = std::vector<std::string>;

constexpr std::size_t longest_name = 300;
constexpr std::size_t longest_affix = 4;

bool is_ascii(char c) {
    return static_cast<unsigned char>(c) < 0x80;
}

bool is_letter(char c) {
    return is_ascii_letter(c) || !is_ascii(c);
}

bool is_address(std::string_view text) {
    const std::size_t at = text.find('@');
    return at != std::string_view::npos && at > 0 && text.substr(at).contains('.') &&
           text.find_first_of(" :") == std::string_view::npos;
}

/// "S.A." and "O'Brien" are one word each, and "C++" and "C#" are not "C".
Words words_of(std::string_view folded) {
    Words words(1);
    for (std::size_t at = 0; at < folded.size(); ++at) {
        const char c = folded[at];
        const bool is_sign = (c == '+' || c == '#') && !words.back().empty();
        const bool is_dotted = c == '.' && at > 0 && is_letter(folded[at - 1]) &&
                               (at < 2 || !is_letter(folded[at - 2])) && at + 1 < folded.size() &&
                               is_letter(folded[at + 1]) &&
                               (at + 2 == folded.size() || !is_letter(folded[at + 2]));
        if (is_letter(c) || is_digit(c) || is_sign) {
            words.back() += c;
        } else if (c == '&') {
            words.insert(words.end(), {"and", ""});
        } else if (c != '\'' && !is_dotted) {
            words.emplace_back();
        }
    }
    std::erase(words, "");
    return words;
}

/// Drops the longest title or suffix at one end, if anything would be left.
bool drop_affix(Words& words, bool at_end, Name& name) {
    for (std::size_t size = std::min(longest_affix, words.size() - 1); size > 0; --size) {
        const auto first = at_end ? words.end() - static_cast<std::ptrdiff_t>(size) : words.begin();
        const Group group = group_of(join(std::span(first, size), " "));
        const bool is_title = group == Group::title || group == Group::his || group == Group::her;
        // "MS Office" and "Game Inc" would be left as bare nouns.
        const bool leaves_common =
            words.size() == size + 1 && naming::is_bare_noun(at_end ? words.front() : words.back());
        if ((group == Group::form || (at_end ? group == Group::suffix : is_title)) &&
            (!leaves_common || *first == "the")) {
            if (group == Group::his || group == Group::her) {
                name.title = group == Group::his ? Name::Title::his : Name::Title::her;
            }
            words.erase(first, first + static_cast<std::ptrdiff_t>(size));
            name.is_adorned = true;
            return true;
        }
    }
    return false;
}

/// The words, with "Voss, Mara" turned round. "Acme, Inc." and "Voss, Jr." stay as they are.
Words ordered_words(std::string_view folded, Name& name) {
    const std::vector<std::string_view> parts = split(folded, ',');
    if (parts.size() != 2) {
        return words_of(folded);
    }
    const Words last = words_of(parts[0]);
    Words first = words_of(parts[1]);
    const auto is_no_given_name = [](const std::string& word) {
        const Group group = group_of(word);
        return group == Group::suffix || group == Group::form || group == Group::ordinal || word == "and" ||
               is_digit(word[0]);
    };
    if (last.size() > 3 || first.size() > 3 || std::ranges::any_of(first, is_no_given_name)) {
        return words_of(folded);
    }
    name.is_adorned = true;
    first.append_range(last);
    return first;
}

std::string numbers_of(const Words& words) {
    std::string numbers;
    for (const std::string& written : words) {
        const std::string_view word = naming::full_form(written);
        const bool is_final_numeral =
            &written == &words.back() && words.size() > 1 && (word == "i" || word == "v" || word == "x");
        if (is_final_numeral || group_of(word) == Group::ordinal) {
            numbers.append(word).append(" ");
        }
        for (std::size_t at = 0; at < word.size(); ++at) {
            if (is_digit(word[at])) {
                numbers += word[at];
                numbers += at + 1 < word.size() && is_digit(word[at + 1]) ? "" : " ";
            }
        }
    }
    return numbers;
}

/// The higher, the fitter to be shown.
auto fitness(std::string_view text, const Name& name) {
    const bool has_capital = text != fold_case(text) || name.is_transliterated;
    const bool is_shouted =
        text.size() > 5 && std::ranges::none_of(text, [](char c) { return c >= 'a' && c <= 'z'; });
    return std::tuple(!is_unnamed_owner(text), !name.is_address, has_capital,
                      std::min<std::size_t>(name.words.size(), 2), !name.is_adorned, !is_shouted);
}

}  // namespace

Name read_name(std::string_view text) {
    const std::string folded = ascii_lower(fold_text(utf8_prefix(trim(text), longest_name)));
    Name name{.is_address = is_address(folded)};
    Words words = name.is_address ? Words{folded} : ordered_words(folded, name);
    while (!words.empty() && (drop_affix(words, false, name) || drop_affix(words, true, name))) {
    }
    for (const std::string& word : words) {
        // "1.10" is not "11.0".
        const bool parts_digits = !name.lemma.empty() && is_digit(name.lemma.back()) && is_digit(word[0]);
        name.lemma.append(parts_digits ? " " : "").append(word);
        const bool is_latin = std::ranges::all_of(word, is_ascii);
        name.words.push_back(is_latin ? word : naming::in_latin(word));
        name.is_transliterated = name.is_transliterated || !is_latin;
    }
    name.numbers = numbers_of(name.words);
    if (name.lemma.empty()) {
        name.lemma = one_line(text);  // A speaker can be called "...".
    }
    return name;
}

bool can_name(std::string_view text) {
    if (text.size() > longest_name) {
        return false;
    }
    const std::string folded = fold_text(trim(text));
    if (std::ranges::none_of(folded, is_letter)) {
        return false;
    }
    Words words = words_of(ascii_lower(folded));
    std::erase_if(words, naming::is_determiner);
    // Capitals make a name of several nouns, as in "the World Bank". Those of one may only start a sentence.
    const auto capitals = std::ranges::count_if(folded, [](char c) { return c >= 'A' && c <= 'Z'; });
    return !std::ranges::all_of(words, naming::is_bare_noun) || (words.size() > 1 && capitals > 1) ||
           is_unnamed_owner(text);
}

bool is_unnamed_owner(std::string_view text) {
    return ascii_lower(trim(text)) == "the owner";
}

bool is_better_name(std::string_view offered, std::string_view current) {
    const Name offered_name = read_name(offered);
    const Name current_name = read_name(current);
    const auto order = fitness(offered, offered_name) <=> fitness(current, current_name);
    if (order != 0 || offered_name.lemma != current_name.lemma) {
        return order > 0;
    }
    // Any fixed order makes stores agree. This one prefers the spelling with accents.
    return std::pair(current.size(), offered) < std::pair(offered.size(), current);
}

std::string account_of(std::string_view name, std::string_view given) {
    if (is_unnamed_owner(name)) {
        return std::string(owner_account);
    }
    const std::string_view account = given.empty() ? trim(name) : given;
    if (!is_address(account)) {
        return std::string(given);
    }
    const std::string address = fold_case(account);
    const bool is_shared =
        std::ranges::any_of(words_of(address.substr(0, address.find('@'))),
                            [](const std::string& word) { return group_of(word) == Group::mailbox; });
    return is_shared ? "" : address;
}

std::string_view family_of_account(std::string_view account) {
    return is_address(account) ? "@" : account.substr(0, account.find(':'));
}

std::string public_entity_id(std::string_view lemma, std::string_view distinction) {
    constexpr std::size_t length = 16;
    return "ent_" + hash_fields({lemma, distinction}).abbreviated(length);
}

}  // namespace recount
