// Reads the lines of patterns.txt.

#include "facts/rules/grammar.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace recount::patterns {
namespace {

using Kind = Element::Kind;

constexpr int max_depth = 20;

[[noreturn]] void refuse(std::string problem) {
    fail(ErrorCode::usage, std::move(problem),
         "A pattern reads as in \"works_for begins: {subject} sign with {object}\".");
}

template <typename Enum>
std::optional<std::uint32_t> index_in(std::string_view name) {
    constexpr auto names = names_of(Enum{});
    const auto* found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional<std::uint32_t>(found - names.begin());
}

WordId intern(Grammar& grammar, std::string_view word) {
    return grammar.words.emplace(fold_case(word), grammar.words.size() + 1).first->second;
}

std::vector<std::string> split_pieces(std::string_view text) {
    static const RE2 piece(R"(\s*(<\w+>|\{[^{}:]*[:}]|\.\.\.|'s\b|[^\s<>{}()\[\]|!*+,']+|\S))");
    const std::string plain = replace_all(text, "’", "'");
    std::vector<std::string> pieces;
    std::string_view rest = plain;
    for (std::string found; RE2::Consume(&rest, piece, &found);) {
        pieces.push_back(found);
    }
    if (!trim(rest).empty()) {
        refuse("It is not in UTF-8.");
    }
    return pieces;
}

class Parser {
public:
    /// Only lists numbered below `limit` may be named, so that none contains itself.
    Parser(Grammar& grammar, std::string_view text, std::size_t limit)
        : grammar_(grammar), pieces_(split_pieces(text)), limit_(limit) {}

    void read_alternatives(std::uint32_t list, std::string_view closing) {
        if (++depth_ > max_depth) {
            refuse("Its brackets are nested too deeply.");
        }
        do {
            read_alternative(list);
        } while (take("|"));
        expect(closing);
        --depth_;
    }

    Sequence read_pattern() {
        Sequence sequence = read_sequence();
        expect("");
        return sequence;
    }

private:
    [[nodiscard]] std::string_view peek() const {
        return next_ < pieces_.size() ? std::string_view(pieces_[next_]) : "";
    }
    [[nodiscard]] bool is_at_closing() const { return std::string_view("|)]}").contains(peek()); }

    bool take(std::string_view piece) {
        const bool is_there = peek() == piece;
        next_ += is_there ? 1 : 0;
        return is_there;
    }

    void expect(std::string_view closing) {
        if (!take(closing)) {
            refuse(closing.empty() ? fmt::format("\"{}\" stands outside any brackets.", peek())
                                   : fmt::format("A \"{}\" is missing.", closing));
        }
    }

    void read_alternative(std::uint32_t index) {
        if (!peek().empty() && peek()[0] >= 'A' && peek()[0] <= 'Z') {
            std::vector<std::string> words;
            while (!is_at_closing()) {
                words.push_back(fold_case(pieces_[next_++]));
            }
            grammar_.lists[index].names.add(intern(grammar_, replace_all(join(words, " "), " +", "+")));
            return;
        }
        Sequence sequence = read_sequence();
        List& list = grammar_.lists[index];
        if (sequence[0].kind != Kind::word) {
            list.others.push_back(std::move(sequence));
            return;
        }
        std::vector<Sequence>& tails = list.by_word[sequence[0].index];
        tails.emplace_back(sequence.begin() + 1, sequence.end());
        std::ranges::stable_sort(tails, std::greater(), &Sequence::size);
    }

    Sequence read_sequence() {
        Sequence sequence;
        while (!is_at_closing()) {
            read_element(sequence);
        }
        if (sequence.empty()) {
            refuse("A pattern or an alternative is empty.");
        }
        return sequence;
    }

    void read_element(Sequence& sequence) {
        const bool is_negated = take("!");
        const std::string piece(peek());
        ++next_;
        if (piece == "(" || piece == "[") {
            const std::uint32_t list = read_group(piece == "(" ? ")" : "]");
            sequence.push_back(
                {.kind = Kind::list, .index = list, .is_optional = piece == "[", .repeats = take("+")});
        } else if (piece.size() > 1 && piece.starts_with('<')) {
            sequence.push_back(named(piece.substr(1, piece.size() - 2)));
        } else if (piece.starts_with('{')) {
            read_slot(piece, sequence);
        } else if (piece == "*" || piece == "...") {
            sequence.push_back({.kind = piece == "*" ? Kind::describing : Kind::gap});
        } else if (std::string_view("<>+!").contains(piece)) {
            refuse(fmt::format("\"{}\" is out of place.", piece.empty() ? "!" : piece));
        } else {
            sequence.push_back({.index = intern(grammar_, piece)});
        }
        if (is_negated) {
            sequence.back() = {.kind = Kind::not_before, .index = list_of({sequence.back()})};
        }
    }

    std::uint32_t read_group(std::string_view closing) {
        const std::uint32_t list = grammar_.lists.size();
        grammar_.lists.emplace_back();
        read_alternatives(list, closing);
        return list;
    }

    std::uint32_t list_of(Sequence sequence) {
        grammar_.lists.push_back({.others = {std::move(sequence)}});
        return grammar_.lists.size() - 1;
    }

    [[nodiscard]] Element named(std::string_view name) const {
        if (const auto index = index_in<Class>(name)) {
            return {.kind = Kind::of_class, .index = *index};
        }
        const auto found = grammar_.list_names.find(name);
        if (found == grammar_.list_names.end() || found->second >= limit_) {
            refuse(fmt::format("The list <{}> is not defined before this one.", name));
        }
        return {.kind = Kind::list, .index = found->second};
    }

    /// "{object}", "{object is place}", "{object not place person}" or "{object: PATTERN}".
    void read_slot(std::string_view piece, Sequence& sequence) {
        const std::string head =
            piece.size() < 2 ? "" : one_line(ascii_lower(piece.substr(1, piece.size() - 2)));
        const std::vector<std::string_view> words = split(head, ' ');
        const auto slot = words.empty() ? std::nullopt : index_in<Slot>(words[0]);
        if (!slot) {
            refuse(fmt::format("\"{}\" is not {{subject}}, {{object}} or {{value}}.", piece));
        }
        Sequence one = conditions(std::span(words).subspan(1));
        one.push_back({.kind = Kind::open, .index = *slot});
        one.push_back(piece.ends_with(':') ? Element{.kind = Kind::list, .index = read_group("}")}
                                           : named("name"));
        one.push_back({.kind = Kind::close});
        if (piece.ends_with(':')) {
            sequence.append_range(one);
        } else {
            append_names(std::move(one), sequence);
        }
    }

    Sequence conditions(std::span<const std::string_view> words) {
        Sequence sequence;
        for (const std::string_view word : words) {
            if (word == "is" || word == "not") {
                sequence.push_back(
                    {.kind = word == "is" ? Kind::name_in : Kind::not_name_in, .index = list_of({})});
                grammar_.lists.back().others.clear();
            } else if (sequence.empty()) {
                refuse(fmt::format("\"{}\" needs \"is\" or \"not\" before it.", word));
            } else {
                grammar_.lists[sequence.back().index].others.push_back({named(word)});
            }
        }
        return sequence;
    }

    /// One name or several, each with the words that introduce it: "Ana, Ben and the poet Li Wei".
    void append_names(Sequence one, Sequence& sequence) {
        const auto optional = [&](Sequence elements, bool repeats = false) {
            return Element{.kind = Kind::list,
                           .index = list_of(std::move(elements)),
                           .is_optional = true,
                           .repeats = repeats};
        };
        one.insert(one.begin(), optional({named("introduction")}));
        const Element name{.kind = Kind::list, .index = list_of(std::move(one))};
        const Element comma{.index = intern(grammar_, ",")};
        const Element also{.index = intern(grammar_, "and")};
        sequence.append_range(
            Sequence{optional({named("company"), also}), name,
                     optional({optional({comma, name}, true), optional({comma}), also, name}),
                     optional({also, named("company")})});
    }

    Grammar& grammar_;
    std::vector<std::string> pieces_;
    std::size_t limit_;
    std::size_t next_ = 0;
    int depth_ = 0;
};

void add_list(Grammar& grammar, const std::string& name, std::string_view body) {
    if (index_in<Class>(name)) {
        refuse(fmt::format("<{}> is built in.", name));
    }
    const auto [entry, is_new] = grammar.list_names.emplace(name, grammar.lists.size());
    if (is_new) {
        grammar.lists.emplace_back();
    }
    if (const auto known = index_in<Known>(name)) {
        grammar.known.at(*known) = entry->second;
    }
    Parser(grammar, body, entry->second).read_alternatives(entry->second, "");
}

/// "leave left | write wrote written"
void add_forms(Grammar& grammar, std::string_view body) {
    for (const std::string_view verb : split(body, '|')) {
        const std::vector<std::string_view> forms = split(trim(verb), ' ');
        for (const std::string_view form : forms | std::views::drop(1)) {
            grammar.plain_forms[fold_case(form)] = intern(grammar, forms[0]);
        }
    }
}

/// Whether the slot occurs in the sequence, or in a list that it uses.
bool fills(const Grammar& grammar, const Sequence& sequence, Slot slot, std::vector<bool>& is_seen) {
    const auto inside = [&](const Sequence& inner) { return fills(grammar, inner, slot, is_seen); };
    return std::ranges::any_of(sequence, [&](const Element& element) {
        if (element.kind != Kind::list || is_seen[element.index]) {
            return element.kind == Kind::open && element.index == std::to_underlying(slot);
        }
        is_seen[element.index] = true;
        const List& list = grammar.lists[element.index];
        return std::ranges::any_of(list.others, inside) ||
               std::ranges::any_of(list.by_word | std::views::values | std::views::join, inside);
    });
}

void add_pattern(Grammar& grammar, Pattern pattern, std::string_view aspect, std::string_view body) {
    if (!aspect.empty()) {
        const auto index = index_in<Aspect>(ascii_lower(aspect));
        if (!index || *index > std::to_underlying(Aspect::denies)) {
            refuse(fmt::format("\"{}\" is not holds, begins, ends, past or denies.", aspect));
        }
        pattern.aspect = static_cast<Aspect>(*index);
    }
    pattern.is_free = body.starts_with("...");
    pattern.elements =
        Parser(grammar, body.substr(pattern.is_free ? 3 : 0), grammar.lists.size()).read_pattern();
    const auto has = [&](Slot slot) {
        std::vector<bool> is_seen(grammar.lists.size());
        return fills(grammar, pattern.elements, slot, is_seen);
    };
    if (!has(Slot::subject) || (pattern.phrase.empty() && !has(Slot::object))) {
        refuse("It needs a {subject}, and either an {object} or a phrase in quotation marks.");
    }
    grammar.patterns.push_back(std::move(pattern));
}

}  // namespace

void add_definition(Grammar& grammar, std::string_view line) {
    static const RE2 list(R"(<(\w+)> ?= ?(.*))");
    static const RE2 forms(R"(forms ?= ?(.*))");
    static const RE2 pattern(R"re(((?:other:)?[\pL\pN_-]+)(?: (\w+))?(?: "([^"]+)")? ?: ?(.*))re");
    std::string name;
    std::string aspect;
    std::string phrase;
    std::string body;
    if (RE2::FullMatch(line, list, &name, &body)) {
        add_list(grammar, name, body);
    } else if (RE2::FullMatch(line, forms, &body)) {
        add_forms(grammar, body);
    } else if (RE2::FullMatch(line, pattern, &name, &aspect, &phrase, &body)) {
        add_pattern(grammar, {.predicate = name, .phrase = phrase}, aspect, body);
    } else {
        refuse("It is neither a pattern nor a list.");
    }
}

}  // namespace recount::patterns
