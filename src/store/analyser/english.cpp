#include "store/analyser/english.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <unordered_map>

#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::string_view stop_words =
    " a about after again all also am an and any are arent as at be because been before being between both"
    " but by can cant could couldnt did didnt do does doesnt doing dont during each for from had hadnt has"
    " hasnt have havent having he her here hers herself him himself his how i if in into is isnt it its"
    " itself just me my myself no nor not of on or other our ours ourselves she should shouldnt so some such"
    " than that the their theirs them themselves then there these they this those through to too until us"
    " very was wasnt we were werent what when where which while who whom whose why with wont would wouldnt"
    " you your yours yourself yourselves ";

/// Each entry is a base and its forms. Forms that as often mean something else ("left", "rose") are absent.
constexpr std::string_view irregular_forms =
    "become became,begin began begun,break broke broken,bring brought,build built,buy bought,catch caught,"
    "child children,choose chose chosen,come came,deal dealt,dig dug,draw drew drawn,drink drank,"
    "drive drove driven,eat ate eaten,fall fell fallen,feed fed,feel felt,fight fought,find found,"
    "fly flew flown,foot feet,forget forgot forgotten,freeze froze frozen,get got gotten,give gave given,"
    "go goes went gone,grow grew grown,hang hung,hear heard,hide hid hidden,hold held,keep kept,"
    "know knew known,learn learnt,lend lent,lose lost,make made,man men,mean meant,meet met,mouse mice,"
    "pay paid,ride rode ridden,run ran,say said,see saw seen,seek sought,sell sold,send sent,shoot shot,"
    "show shown,sing sang sung,sleep slept,speak spoke spoken,spend spent,stand stood,steal stole stolen,"
    "swim swam swum,take took taken,teach taught,tell told,think thought,throw threw thrown,tooth teeth,"
    "understand understood,wake woke woken,wear wore worn,win won,woman women,write wrote written";

struct Rule {
    std::string_view from;
    std::string_view to;
    std::string_view after;  ///< The letters of which one must come before it; any if empty.
};

// clang-format off
constexpr auto whole_words = std::to_array<Rule>({
    {"skis", "ski"}, {"skies", "sky"}, {"dying", "die"}, {"lying", "lie"}, {"tying", "tie"}, {"idly", "idl"},
    {"gently", "gentl"}, {"ugly", "ugli"}, {"early", "earli"}, {"only", "onli"}, {"singly", "singl"},
    {"sky", "sky"}, {"news", "news"}, {"howe", "howe"}, {"atlas", "atlas"}, {"cosmos", "cosmos"},
    {"bias", "bias"}, {"andes", "andes"}});

constexpr auto not_participles = std::to_array<std::string_view>({
    "inning", "outing", "canning", "herring", "earring", "proceed", "exceed", "succeed"});

// In each step, a suffix comes before any shorter one that it ends with.
constexpr auto step_2 = std::to_array<Rule>({
    {"ational", "ate"}, {"tional", "tion"}, {"enci", "ence"}, {"anci", "ance"}, {"abli", "able"},
    {"entli", "ent"}, {"izer", "ize"}, {"ization", "ize"}, {"ation", "ate"}, {"ator", "ate"}, {"alism", "al"},
    {"aliti", "al"}, {"alli", "al"}, {"fulness", "ful"}, {"ousli", "ous"}, {"ousness", "ous"},
    {"iveness", "ive"}, {"iviti", "ive"}, {"biliti", "ble"}, {"bli", "ble"}, {"ogi", "og", "l"},
    {"fulli", "ful"}, {"lessli", "less"}, {"li", "", "cdeghkmnrt"}});

constexpr auto step_3 = std::to_array<Rule>({
    {"ational", "ate"}, {"tional", "tion"}, {"alize", "al"}, {"icate", "ic"}, {"iciti", "ic"}, {"ical", "ic"},
    {"ful", ""}, {"ness", ""}});

constexpr auto step_4 = std::to_array<Rule>({
    {"al"}, {"ance"}, {"ence"}, {"er"}, {"ic"}, {"able"}, {"ible"}, {"ant"}, {"ement"}, {"ment"}, {"ent"},
    {"ism"}, {"ate"}, {"iti"}, {"ous"}, {"ive"}, {"ize"}, {"ion", "", "st"}});
// clang-format on

constexpr std::string_view vowels = "aeiouy";

bool is_vowel(char c) {
    return vowels.contains(c);
}

/// The later rules keep "university" from "universe", "evening" from "even", and "added" from "ad".
enum class StemRules : std::uint8_t { snowball_2_0, later };

/// A word on its way to a stem. A "y" that acts as a consonant is held as "Y".
class Stemmer {
public:
    Stemmer(std::string_view word, StemRules rules) : word_(word), is_later_(rules == StemRules::later) {
        for (std::size_t at = 0; at < word_.size(); ++at) {
            if (word_[at] == 'y' && (at == 0 || is_vowel(word_[at - 1]))) {
                word_[at] = 'Y';
            }
        }
        region_1_ = region_after(0);
        for (const std::string_view prefix : {"gener", "commun", "arsen"}) {
            region_1_ = word.starts_with(prefix) ? prefix.size() : region_1_;
        }
        for (const std::string_view prefix : {"univers", "organ", "emerg"}) {
            region_1_ = is_later_ && word.starts_with(prefix) ? prefix.size() : region_1_;
        }
        region_2_ = region_after(region_1_);
    }

    std::string stem() {
        strip_plural();
        if (!std::ranges::contains(not_participles, word_) && (!is_later_ || word_ != "evening")) {
            strip_participle();
            if (word_.size() > 2 && word_.ends_with('y') && !is_vowel(word_[word_.size() - 2])) {
                word_.back() = 'i';
            }
            apply(step_2, region_1_);
            if (ends_in("ative", region_2_)) {
                cut(5);
            } else {
                apply(step_3, region_1_);
            }
            apply(step_4, region_2_);
            strip_last_letter();
        }
        return ascii_lower(word_);
    }

private:
    /// Where the rest starts after the first consonant that follows a vowel.
    [[nodiscard]] std::size_t region_after(std::size_t start) const {
        const std::size_t consonant = word_.find_first_not_of(vowels, word_.find_first_of(vowels, start));
        return consonant == std::string::npos ? word_.size() : consonant + 1;
    }

    [[nodiscard]] bool ends_in(std::string_view suffix, std::size_t region) const {
        return word_.ends_with(suffix) && word_.size() - suffix.size() >= region;
    }

    [[nodiscard]] bool has_vowel_before(std::size_t end) const { return word_.find_first_of(vowels) < end; }

    [[nodiscard]] bool is_short_syllable_before(std::size_t end) const {
        if (end < 2 || is_vowel(word_[end - 1]) || !is_vowel(word_[end - 2])) {
            return false;
        }
        return end == 2 || (!is_vowel(word_[end - 3]) && !std::string_view("wxY").contains(word_[end - 1]));
    }

    void cut(std::size_t letters) { word_.resize(word_.size() - letters); }

    /// Only the longest suffix is tried.
    void apply(std::span<const Rule> rules, std::size_t region) {
        const auto rule = std::ranges::find_if(rules, [&](const Rule& r) { return word_.ends_with(r.from); });
        if (rule == rules.end() || !ends_in(rule->from, region)) {
            return;
        }
        if (rule->after.empty() || rule->after.contains(word_[word_.size() - rule->from.size() - 1])) {
            cut(rule->from.size());
            word_ += rule->to;
        }
    }

    void strip_plural() {
        if (word_.ends_with("sses")) {
            cut(2);
        } else if (word_.ends_with("ied") || word_.ends_with("ies")) {
            cut(word_.size() > 4 ? 2 : 1);
        } else if (word_.ends_with('s') && !word_.ends_with("us") && !word_.ends_with("ss") &&
                   has_vowel_before(word_.size() - 2)) {
            cut(1);
        }
    }

    void strip_participle() {
        for (const std::string_view suffix : {"eedly", "eed"}) {
            if (word_.ends_with(suffix)) {
                cut(ends_in(suffix, region_1_) ? suffix.size() - 2 : 0);
                return;
            }
        }
        for (const std::string_view suffix : {"ingly", "edly", "ing", "ed"}) {
            if (word_.ends_with(suffix) && has_vowel_before(word_.size() - suffix.size())) {
                cut(suffix.size());
                mend_ending();
                return;
            }
        }
    }

    /// "hopp" becomes "hop", and "hop" becomes "hope".
    void mend_ending() {
        const std::size_t size = word_.size();
        if (size > 1 && word_[size - 1] == word_[size - 2] &&
            std::string_view("bdfgmnprt").contains(word_.back())) {
            cut(is_later_ && size == 3 && std::string_view("aeo").contains(word_[0]) ? 0 : 1);
        } else if (word_.ends_with("at") || word_.ends_with("bl") || word_.ends_with("iz") ||
                   (region_1_ >= size && is_short_syllable_before(size))) {
            word_ += 'e';
        }
    }

    void strip_last_letter() {
        if (ends_in("e", region_2_) ||
            (ends_in("e", region_1_) && !is_short_syllable_before(word_.size() - 1)) ||
            (ends_in("l", region_2_) && word_.ends_with("ll"))) {
            cut(1);
        }
    }

    std::string word_;
    bool is_later_;
    std::size_t region_1_ = 0;
    std::size_t region_2_ = 0;
};

std::string_view base_form(std::string_view word) {
    static const auto bases = [] {
        std::unordered_map<std::string_view, std::string_view> by_form;
        for (const std::string_view entry : split(irregular_forms, ',')) {
            const auto forms = split(entry, ' ');
            for (const std::string_view form : forms) {
                by_form[form] = forms.front();
            }
        }
        return by_form;
    }();
    // "thoughts" must stay with "thought".
    const auto found = bases.find(word.ends_with("ts") ? word.substr(0, word.size() - 1) : word);
    return found == bases.end() ? word : found->second;
}

std::string stem_by(std::string_view word, StemRules rules) {
    if (word.size() <= 2) {
        return std::string(word);
    }
    if (const auto* rule = std::ranges::find(whole_words, word, &Rule::from); rule != whole_words.end()) {
        return std::string(rule->to);
    }
    return Stemmer(rules == StemRules::later ? base_form(word) : word, rules).stem();
}

}  // namespace

std::string english_stem(std::string_view word) {
    return stem_by(word, StemRules::later);
}

std::string snowball_stem(std::string_view word) {
    // The rules count characters, and take any beyond ASCII for a consonant that they never change.
    std::string narrow;
    for (std::size_t at = 0; at < word.size();) {
        const char32_t character = next_code_point(word, at);
        narrow += character < 0x80 ? static_cast<char>(character) : '?';
    }
    std::string stem;
    std::size_t at = 0;
    for (const char letter : stem_by(narrow, StemRules::snowball_2_0)) {
        const char32_t original = at < word.size() ? next_code_point(word, at) : U'?';
        append_code_point(stem, letter == '?' ? original : static_cast<char32_t>(letter));
    }
    return stem;
}

bool is_stop_word(std::string_view word) {
    return stop_words.contains(" " + std::string(word) + " ");
}

}  // namespace recount
