#include "store/analyser/analyser.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "base/fold.hpp"
#include "base/text.hpp"
#include "store/analyser/english.hpp"

namespace recount {
namespace {

/// Raise it whenever the terms of the same text change: stores then index their chunks again.
constexpr int rules_version = 1;

/// Longer words are known by their start, and are not taken apart: they are hashes or encoded data.
constexpr std::size_t max_word_bytes = 64;

constexpr bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}
constexpr bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}
constexpr bool is_ascii(char c) {
    return static_cast<unsigned char>(c) < 0x80;
}

/// Joining punctuation is dropped, so that "e-mail" is "email", but "3.14" does not become "314".
std::string make_term(std::string_view word) {
    std::string term;
    char before = 0;
    for (const char c : utf8_prefix(word, max_word_bytes)) {
        if (is_digit(c) && !term.empty() && is_digit(term.back()) && !is_digit(before) && before != ',') {
            term += '.';
        }
        if (is_upper(c)) {
            term += static_cast<char>(c - 'A' + 'a');
        } else if (is_lower(c) || is_digit(c) || !is_ascii(c) || c == '+' || c == '#') {
            term += c;
        }
        before = c;
    }
    return std::ranges::all_of(term, is_lower) ? english_stem(term) : term;
}

/// Remembers the terms of recent short words, which spares nearly all stemming.
class TermCache {
public:
    /// Valid until the next call.
    std::string_view term_of(std::string_view word) {
        if (word.size() > Text::capacity) {
            return uncached_ = make_term(word);
        }
        Slot& slot = slots_[std::hash<std::string_view>{}(word) % slot_count];
        if (slot.word.view() != word) {
            uncached_ = make_term(word);
            if (uncached_.size() > Text::capacity) {
                return uncached_;
            }
            slot.word.assign(word);
            slot.term.assign(uncached_);
        }
        return slot.term.view();
    }

private:
    struct Text {
        static constexpr std::size_t capacity = 15;
        std::array<char, capacity> bytes;
        std::uint8_t size;

        [[nodiscard]] std::string_view view() const { return {bytes.data(), size}; }
        void assign(std::string_view text) {
            size = static_cast<std::uint8_t>(text.copy(bytes.data(), capacity));
        }
    };
    struct Slot {
        Text word;
        Text term;
    };
    static constexpr std::size_t slot_count = 1U << 15U;

    std::vector<Slot> slots_{slot_count};
    std::string uncached_;
};

TermCache& this_threads_cache() {
    thread_local TermCache cache;
    return cache;
}

/// Calls `sink(term, span, kind)` for each term of folded text.
template <typename Sink>
class Scanner {
public:
    Scanner(const std::string& folded, Sink sink) : text_(folded), sink_(sink) {}

    void run() {
        while (at_ < text_.size()) {
            if (letter_size(at_) > 0) {
                read_name();
            } else if (text_[at_] == '\x1B') {
                skip_terminal_code();
            } else if (is_ascii(text_[at_])) {
                ++at_;
            } else {
                read_characters();
            }
        }
    }

private:
    [[nodiscard]] char byte(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }

    /// In bytes; 0 where there is no letter or digit of a script with spaces.
    [[nodiscard]] std::size_t letter_size(std::size_t at) const {
        if (const char c = byte(at); is_ascii(c)) {
            return is_ascii_letter(c) || is_digit(c) ? 1 : 0;
        }
        std::size_t end = at;
        return is_unspaced(next_code_point(text_, end)) ? 0 : end - at;
    }

    void emit(std::size_t start, std::size_t end, TermKind kind) {
        const Span span{.start = start, .end = end};
        sink_(cache_.term_of(span.of(text_)), span, kind);
    }

    /// Logs have colour codes such as ESC "[31m", whose end would spoil the word after it.
    void skip_terminal_code() {
        if (byte(++at_) == '[') {
            at_ = std::min(text_.find_first_not_of("0123456789;", at_ + 1), text_.size());
            at_ += is_ascii_letter(byte(at_)) ? 1 : 0;
        }
    }

    /// Identifiers with dots between them, as in "kiln.set_heat" or a mail address. Mostly it is one word.
    void read_name() {
        read_joined([this] { read_identifier(); }, [this] { return name_joint(); });
    }

    void read_identifier() {
        read_joined([this] { read_word(); }, [this] { return word_joint(); });
    }

    void read_joined(auto read_one, auto joint_size) {
        const std::size_t start = at_;
        bool is_compound = false;
        read_one();
        for (std::size_t joint = joint_size(); joint > 0 && letter_size(at_ + joint) > 0;
             joint = joint_size()) {
            at_ += joint;
            read_one();
            is_compound = true;
        }
        if (is_compound) {
            emit(start, at_, TermKind::compound);
        }
    }

    [[nodiscard]] std::size_t name_joint() const {
        if (byte(at_) == ':') {
            return byte(at_ + 1) == ':' ? 2 : 0;
        }
        return byte(at_) == '.' || byte(at_) == '@' ? 1 : 0;
    }

    [[nodiscard]] std::size_t word_joint() const {
        switch (byte(at_)) {
            case '-':
            case '\'':
                return 1;
            case '_':
                return byte(at_ + 1) == '_' ? 2 : 1;
            case '\\':  // Markdown's escape.
                return byte(at_ + 1) == '_' ? 2 : 0;
            case ',':
                return is_digit(byte(at_ - 1)) && are_thousands(at_ + 1) ? 1 : 0;
            default:
                return 0;
        }
    }

    [[nodiscard]] bool are_thousands(std::size_t at) const {
        return is_digit(byte(at)) && is_digit(byte(at + 1)) && is_digit(byte(at + 2)) &&
               !is_digit(byte(at + 3));
    }

    void read_word() {
        const std::size_t start = at_;
        bool has_inner_capital = false;
        at_ += letter_size(at_);
        while (true) {
            while (is_lower(byte(at_))) {
                ++at_;
            }
            const std::size_t size = letter_size(at_);
            if (size == 0) {
                break;
            }
            has_inner_capital |= is_upper(text_[at_]);
            at_ += size;
        }
        if (at_ - start == 1) {
            at_ += language_sign_size();
        }
        const std::size_t ending = contraction_size();
        const bool is_negation = ending > 0 && (byte(at_ + 1) == 't' || byte(at_ + 1) == 'T');
        emit(start, is_negation ? at_ + ending : at_, TermKind::word);
        if (has_inner_capital && at_ - start <= max_word_bytes) {
            emit_parts(start, at_);
        }
        at_ += ending;
    }

    /// What makes "C++" and "C#" of "C".
    [[nodiscard]] std::size_t language_sign_size() const {
        if (!is_ascii_letter(byte(at_ - 1))) {
            return 0;
        }
        if (byte(at_) == '+' && byte(at_ + 1) == '+') {
            return 2;
        }
        return byte(at_) == '#' && !is_ascii_letter(byte(at_ + 1)) ? 1 : 0;
    }

    /// Of "'s", "'ll" and the like.
    [[nodiscard]] std::size_t contraction_size() const {
        if (byte(at_) != '\'') {
            return 0;
        }
        const std::string ending = ascii_lower(text_.substr(at_ + 1, 2));
        for (const std::string_view known : {"s", "t", "d", "m", "ll", "re", "ve"}) {
            if (ending.starts_with(known) && letter_size(at_ + 1 + known.size()) == 0) {
                return 1 + known.size();
            }
        }
        return 0;
    }

    /// "parseHTTPHeader" has three parts, and "URLs" has none.
    void emit_parts(std::size_t start, std::size_t end) {
        std::size_t part = start;
        for (std::size_t at = start + 1; at <= end; ++at) {
            const bool starts_part =
                is_upper(byte(at)) &&
                (is_lower(byte(at - 1)) || (is_lower(byte(at + 1)) && is_lower(byte(at + 2))));
            if (at == end ? part > start : starts_part) {
                if (at - part > 1) {
                    emit(part, at, TermKind::part);
                }
                part = at;
            }
        }
    }

    /// Pairs find words without a dictionary; single characters find those of one character.
    void read_characters() {
        const std::size_t start = at_;
        std::size_t previous = at_;
        for (std::size_t end = at_; at_ < text_.size() && is_unspaced(next_code_point(text_, end));
             at_ = end) {
            sink_(text_.substr(at_, end - at_), Span{.start = at_, .end = end}, TermKind::character);
            if (at_ > start) {
                sink_(text_.substr(previous, end - previous), Span{.start = previous, .end = end},
                      TermKind::pair);
            }
            previous = at_;
        }
    }

    std::string_view text_;
    Sink sink_;
    std::size_t at_ = 0;
    TermCache& cache_ = this_threads_cache();
};

}  // namespace

std::string analyser_version() {
    return std::to_string(rules_version) + "/" + std::string(unicode_version());
}

std::vector<Term> analyse(std::string_view text) {
    std::vector<std::size_t> origins;
    const std::string folded = fold_text(text, &origins);
    std::vector<Term> terms;
    Scanner(folded, [&](std::string_view term, Span span, TermKind kind) {
        // One character may fold to several terms, as "½" does. Each then spans all of it.
        while (origins[span.end] == origins[span.end - 1]) {
            ++span.end;
        }
        terms.push_back({.text = std::string(term),
                         .span = {.start = origins[span.start], .end = origins[span.end]},
                         .kind = kind});
    }).run();
    return terms;
}

std::string analyse_for_index(std::string_view text) {
    const std::string folded = fold_text(text);
    std::string sequence;
    sequence.reserve(folded.size() + (folded.size() / 4));
    std::string rest;
    Scanner(folded, [&](std::string_view term, Span /*span*/, TermKind kind) {
        std::string& terms = is_in_sequence(kind) ? sequence : rest;
        terms += term;
        terms += ' ';
    }).run();
    if (!rest.empty()) {
        sequence += ". ";  // No query has this term, so no phrase runs on into the rest.
        sequence += rest;
    }
    return sequence;
}

}  // namespace recount
