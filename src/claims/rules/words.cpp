#include "claims/rules/words.hpp"

#include <algorithm>

#include <unicode/uchar.h>

#include "base/text.hpp"

namespace recount::rules {
namespace {

/// The longest link target, tag or piece of code that is looked for, so that unclosed ones cost little.
constexpr std::size_t max_markup_bytes = 400;

bool is_word_character(char32_t c) {
    return c < 0x80
               ? is_ascii_letter(static_cast<char>(c)) || is_digit(static_cast<char>(c))
               : (U_GET_GC_MASK(static_cast<UChar32>(c)) & (U_GC_L_MASK | U_GC_N_MASK | U_GC_MC_MASK)) != 0 ||
                     (c >= 0x300 && c < 0x370);
}

/// Emoji, their modifiers, and whatever else shows nothing or is no character.
bool is_decoration(char32_t c) {
    const auto point = static_cast<UChar32>(c);
    return c == '*' || c == U'\uFFFD' || (U_GET_GC_MASK(point) & (U_GC_C_MASK | U_GC_Z_MASK)) != 0 ||
           (c > 0x2000 && (u_hasBinaryProperty(point, UCHAR_EXTENDED_PICTOGRAPHIC) != 0 ||
                           u_hasBinaryProperty(point, UCHAR_EMOJI_COMPONENT) != 0));
}

std::size_t end_of_word(std::string_view text, std::size_t start) {
    const bool is_address =
        text.substr(start).starts_with("http://") || text.substr(start).starts_with("https://");
    std::size_t end = start;
    for (std::size_t next = start; next < text.size();) {
        const char32_t c = next_code_point(text, next);
        const bool is_among_digits =
            end > start && is_digit(text[end - 1]) && next < text.size() && is_digit(text[next]);
        if (is_word_character(c) || (is_address && c == '/')) {
            end = next;
        } else if (is_address
                       ? c <= ' ' || c == ')' || c == '>' || c > 0x7e
                       : next - end > 3 || text.substr(end, 2) == ".." || text.substr(end, 2) == "--" ||
                             !(std::u32string_view(U"-'’./_@&").contains(c) ||
                               (is_among_digits && (c == ',' || c == ':')))) {
            break;
        }
    }
    return end;
}

/// The bytes of markup that start here and stand for nothing; 0 for anything else.
std::size_t markup_size(std::string_view rest) {
    const auto through = [&](std::string_view closing) {
        const std::size_t found = rest.substr(0, max_markup_bytes).find(closing, 1);
        return found == std::string_view::npos ? 0 : found + closing.size();
    };
    if (rest.starts_with("](") || rest.starts_with("![")) {
        return through(")");
    }
    if (rest.starts_with("][") || rest.starts_with("[^") ||
        (rest.starts_with('[') && through("]") <= 5 && rest.size() > 1 && is_digit(rest[1]))) {
        return through("]");
    }
    if (rest.starts_with('<') && rest.size() > 1 && (is_ascii_letter(rest[1]) || rest[1] == '/') &&
        !rest.substr(0, through(">")).contains('@')) {
        return rest.starts_with("<http") ? 1 : through(">");
    }
    for (const std::string_view face : {":)", ":-)", ";)", ":(", ":D", "<3"}) {
        if (rest.starts_with(face) && (rest.size() == face.size() || is_space(rest[face.size()]))) {
            return face.size();
        }
    }
    if (rest.starts_with("()")) {
        return 2;
    }
    return std::string_view("[]_\\`").contains(rest[0]) ? 1 : 0;
}

void add_word(std::vector<Word>& words, std::string_view text, Span span, bool has_space) {
    Word& word = words.emplace_back(std::string(text), ascii_lower(text), span, 0, has_space);
    if (word.lower.contains("’")) {
        word.lower = replace_all(word.lower, "’", "'");
    }
    std::size_t offset = 0;
    word.tags |= u_isupper(static_cast<UChar32>(next_code_point(text, offset))) != 0 ? tag::capital : 0;
    word.tags |= std::ranges::any_of(text, is_digit) ? tag::number : 0;
    look_up(word);
}

/// Adds a word, and the "'ll" or the like at its end as another.
void add_with_clitic(std::vector<Word>& words, std::string_view source, Span span, bool has_space) {
    constexpr std::pair<std::string_view, std::string_view> clitics[] = {
        {"m", "am"}, {"ve", "have"}, {"ll", "will"}, {"re", "are"}, {"d", "would"}, {"s", "'s"}};
    const std::string_view text = span.of(source);
    const bool lacks_mark = text == "im" || text == "Im" || text == "ive" || text == "Ive";
    const std::size_t mark = lacks_mark ? 1 : std::min(text.rfind('\''), text.rfind("’"));
    if (mark != std::string_view::npos && mark > 0) {
        const std::size_t mark_size = text[mark] == '\'' ? 1 : 3;
        const std::string ending = ascii_lower(text.substr(mark + (lacks_mark ? 0 : mark_size)));
        for (const auto& [clitic, spelled] : clitics) {
            if (ending == clitic) {
                add_word(words, text.substr(0, mark), {.start = span.start, .end = span.start + mark},
                         has_space);
                add_word(words, spelled, {.start = span.start + mark, .end = span.end}, clitic != "s");
                return;
            }
        }
    }
    add_word(words, text, span, has_space);
}

/// The span takes in the backticks.
Word code_word(std::string_view text, Span span, bool has_space) {
    const std::string_view inner = span.of(text).substr(1, span.size() - 2);
    std::string code;
    for (std::size_t next = 0; next < inner.size();) {
        append_code_point(code, next_code_point(inner, next));
    }
    return {
        .text = one_line(code), .lower = "`", .span = span, .tags = tag::code, .has_space_before = has_space};
}

/// A run of dots or dashes is one mark.
Word mark_word(std::string_view text, Span span, bool has_space) {
    const char first = text[span.start];
    while ((first == '.' || first == '-') && span.end < text.size() && text[span.end] == first) {
        ++span.end;
    }
    const std::string mark(span.of(text));
    return {.text = mark, .lower = mark, .span = span, .tags = tag::mark, .has_space_before = has_space};
}

/// People end a sentence with an emoji in place of a full stop.
void end_sentence_at_emoji(std::vector<Word>& words, std::string_view text, Span decoration) {
    const std::string_view rest = text.substr(decoration.end);
    if (decoration.size() > 2 && rest.size() > 1 && rest[0] == ' ' && rest[1] >= 'A' && rest[1] <= 'Z' &&
        !words.empty() && !words.back().is(tag::mark | tag::function_word)) {
        words.push_back(
            {.text = ".", .lower = ".", .span = decoration, .tags = tag::mark, .has_space_before = false});
    }
}

std::vector<Word> split_words(std::string_view text, std::size_t start) {
    std::vector<Word> words;
    words.reserve((text.size() - start) / 4);
    bool has_space = true;
    for (std::size_t next = start; next < text.size(); start = next) {
        const char32_t c = next_code_point(text, next);
        const std::size_t code_size = c == '`' ? text.substr(next, max_markup_bytes).find('`') : 0;
        if (is_word_character(c)) {
            next = end_of_word(text, start);
            add_with_clitic(words, text, {.start = start, .end = next}, has_space);
            next += text.substr(start).starts_with("http") && text.substr(next).starts_with('>') ? 1 : 0;
        } else if (code_size != 0 && code_size != std::string_view::npos) {
            next += code_size + 1;
            words.push_back(code_word(text, {.start = start, .end = next}, has_space));
        } else if (c == ' ' || is_decoration(c)) {
            end_sentence_at_emoji(words, text, {.start = start, .end = next});
            has_space = has_space || c != '*';
            continue;
        } else if (const std::size_t size = markup_size(text.substr(start)); size != 0) {
            next = start + size;
            continue;
        } else {
            next = words.emplace_back(mark_word(text, {.start = start, .end = next}, has_space)).span.end;
        }
        has_space = false;
    }
    return words;
}

/// What "'s" is in "Ivo's moved to" and "Ivo's working at". Empty where it is more likely a possessive.
std::string_view verb_in_contraction(const Word& verb) {
    if (verb.lower == "working" || verb.lower == "living" || verb.lower == "studying" ||
        verb.lower == "married") {
        return "is";
    }
    return verb.lower == "left" || (verb.is(tag::relation) && verb.is(tag::past)) ? "has" : "";
}

/// "'s" is "is", "has" or a possessive, and "'d" is "would" or "had".
void settle_clitic(std::vector<Word>& words, std::size_t index) {
    Word& word = words[index];
    std::size_t next = index + 1;
    while (at(words, next).is(tag::adverb)) {
        ++next;
    }
    const Word& after = at(words, next);
    const Word& before = at(words, index - 1);
    std::string_view meaning;
    if (word.lower == "would" && word.span.size() < 5 && after.is(tag::past)) {
        meaning = "had";
    } else if (word.lower == "'s" && before.lower != "let") {
        const bool is_perfect = after.lower == "been" || after.lower == "got";
        if (is_perfect || after.lower == "a" || (after.is(tag::possessive) && !after.is(tag::capital)) ||
            after.lower == "gonna" || before.is(tag::function_word)) {
            const bool has_object =
                after.is(tag::past) && at(words, next + 1).is(tag::determiner | tag::singular);
            meaning = is_perfect || has_object ? "has" : "is";
        } else if (at(words, next + 1).is(tag::preposition | tag::capital) && index <= 2) {
            meaning = verb_in_contraction(after);
        }
    }
    if (!meaning.empty()) {
        word = {.text = std::string(meaning), .lower = std::string(meaning), .span = word.span};
        look_up(word);
    }
}

/// Whether the first word of a sentence, which has a capital anyway, is a name or the start of one.
bool opens_name(Words words, std::size_t index) {
    const Word& word = words[index];
    const Word& after = at(words, index + 1);
    if ((word.is(tag::function_word) && word.lower != "will" && word.lower != "may") ||
        word.is(tag::hypothetical | tag::reports | tag::deictic | tag::anaphor) ||
        phrase_size(words, index, tag::lead_in | tag::greeting | tag::aside) != 0) {
        return false;
    }
    const bool is_in_run = (after.is(tag::capital) && after.lower != "i") ||
                           (word.is_unknown() && (after.lower == "van" || after.lower == "von"));
    if (!word.is(tag::auxiliary | tag::past | tag::verb | tag::verb_s | tag::verb_ing | tag::feeling)) {
        // "Dr. Singh", "Ana and Ben", "Ana and I", and "Acme let me go".
        const Word& third = at(words, index + 2);
        const bool leads_on =
            (word.is(tag::abbreviation) && after.lower == "." && third.is(tag::capital)) ||
            (word.is_unknown() &&
             ((after.lower == "and" && third.is(tag::capital) && !third.is(tag::abbreviation)) ||
              (after.lower == "let" && third.lower == "me")));
        return is_in_run || leads_on ||
               (word.is_unknown() && after.is(tag::relation) && after.is(tag::past | tag::verb_s));
    }
    // "Mark Ruiz is" and "Will lives", but not "Install Python".
    const Word& verb = at(words, index + (is_in_run ? 2 : 1));
    return !word.is(tag::past | tag::light) &&
           ((is_in_run && (verb.is(tag::auxiliary) || verb.lower == "(")) ||
            (verb.is(tag::relation) && verb.is(tag::past | tag::verb_s)));
}

bool is_name(Words words, std::size_t index) {
    const Word& word = words[index];
    const Word& before = at(words, index - 1);
    const Word& after = at(words, index + 1);
    if (word.lower == "i") {  // As in "World War I" and "the show I Am a Singer".
        return (index > 0 && after.is(tag::capital) && after.is(tag::auxiliary) &&
                after.text[1] == after.lower[1]) ||
               (before.is(tag::name) && !after.is(tag::auxiliary | tag::verb | tag::past | tag::adverb));
    }
    const bool is_first = index == 0 || (before.is(tag::mark) && before.lower != "," && before.lower != "(");
    const bool is_initials = word.text.size() > 1 && word.text[1] != word.lower[1];
    if (is_initials && word.is(tag::function_word | tag::feeling)) {
        return word.text == "US" || word.text == "IT" || word.text == "WHO";
    }
    if (!is_first) {
        // As in "the BBC's My Family" and "The Our Lady Cathedral".
        if (word.is(tag::possessive) && after.is(tag::capital) && before.lower != ",") {
            return true;
        }
        return !word.is(tag::first_person | tag::subject) || before.is(tag::name);
    }
    return is_initials || opens_name(words, index);
}

void tag_in_context(std::vector<Word>& words, bool& is_in_quote) {
    constexpr Tags kept_by_names =
        tag::capital | tag::number | tag::abbreviation | tag::person | tag::described;
    int depth = 0;
    for (std::size_t index = 0; index < words.size(); ++index) {
        settle_clitic(words, index);
        Word& word = words[index];
        if (word.is(tag::capital) && is_name(words, index)) {
            word.tags = (word.tags & kept_by_names) | tag::name;
        } else if (word.lower == "mine" && (at(words, index - 1).is(tag::determiner | tag::name) ||
                                            at(words, index - 1).is_unknown())) {
            word.tags = 0;
        }
        const bool is_inches = !is_in_quote && !word.has_space_before && at(words, index - 1).is(tag::number);
        const bool is_quote = (word.lower == "\"" && !is_inches) || word.lower == "“" || word.lower == "”";
        depth += word.lower == "(" ? 1 : 0;
        word.tags |= (is_in_quote || is_quote ? tag::quoted : 0) | (depth > 0 ? tag::bracketed : 0);
        depth -= word.lower == ")" && depth > 0 ? 1 : 0;
        is_in_quote = is_quote ? word.lower == "“" || (word.lower == "\"" && !is_in_quote) : is_in_quote;
    }
}

/// 'I quit' between single marks is a quotation too, though most such marks are apostrophes.
void tag_single_quotes(std::vector<Word>& words) {
    std::size_t opening = words.size();
    for (std::size_t index = 0; index < words.size(); ++index) {
        const Word& word = words[index];
        if ((word.lower == "'" && word.has_space_before) || word.lower == "‘" || word.lower == "«") {
            opening = index;
        } else if (word.lower == "'" || word.lower == "’" || word.lower == "»") {
            for (; opening <= index; ++opening) {
                words[opening].tags |= tag::quoted;
            }
            opening = words.size();
        }
    }
}

/// Takes out "(see below)", and what is left of a bracket whose words were lost: "(; born" and "(,)".
void tidy_brackets(std::vector<Word>& words) {
    for (std::size_t index = 0; index < words.size(); ++index) {
        if (words[index].lower != "(") {
            continue;
        }
        const auto first = words.begin() + static_cast<std::ptrdiff_t>(index) + 1;
        const auto kept = std::find_if(first, words.end(), [](const Word& word) {
            return word.lower != ";" && word.lower != "," && word.lower != "/";
        });
        const auto closing = std::ranges::find(kept, words.end(), ")", &Word::lower);
        if (closing != words.end() && (kept == closing || kept->lower == "see")) {
            words.erase(first - 1, closing + 1);
        } else if (closing != words.end()) {
            words.erase(first, kept)->has_space_before = false;
        }
    }
}

}  // namespace

std::vector<Word> read_words(std::string_view text, Span sentence, bool& is_in_quote) {
    std::vector<Word> words = split_words(text.substr(0, sentence.end), sentence.start);
    tidy_brackets(words);
    tag_in_context(words, is_in_quote);
    tag_single_quotes(words);
    return words;
}

Word make_word(std::string text, Tags tags) {
    Word word{.lower = ascii_lower(text), .tags = tags, .has_space_before = (tags & tag::mark) == 0};
    word.text = std::move(text);
    return word;
}

std::string write_words(Words words, std::vector<Span>* places) {
    std::string text;
    for (const Word& word : words) {
        if (word.has_space_before && !text.empty() && !word.text.empty()) {
            text += ' ';
        }
        if (places != nullptr) {
            places->push_back({.start = text.size(), .end = text.size() + word.text.size()});
        }
        text += word.text;
    }
    return text;
}

}  // namespace recount::rules
