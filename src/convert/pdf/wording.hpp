#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "convert/markup.hpp"
#include "convert/pdf/phrase.hpp"

namespace recount::pdf {

/// In the order in which it is read.
[[nodiscard]] std::string text_of(const Phrase& phrase);
[[nodiscard]] std::string text_of(std::span<const Phrase> phrases);

/// The words that a document has used so far, which tell "well-known" from "know-ledge" at the end of a line.
/// It keeps only hashes, so its size is fixed.
class Vocabulary {
public:
    void learn(const Phrase& phrase);
    [[nodiscard]] bool keeps_hyphen(std::string_view before, std::string_view after) const;

private:
    [[nodiscard]] std::size_t slot(std::string_view word) const;

    std::vector<bool> seen_ = std::vector<bool>(std::size_t{1} << 21U);
};

/// Whether the word is the first half of one that a line's end has broken.
[[nodiscard]] bool is_broken(std::string_view word);

/// Whether dots lead from the line's words to a page number, as in a table of contents or an index.
[[nodiscard]] bool is_entry(const Phrase& line);

/// Lines as one run of Markdown with broken words mended. Emphasis is kept only in a paragraph.
class Prose {
public:
    Prose(const Vocabulary& vocabulary, markup::Place place) : vocabulary_(vocabulary), place_(place) {}

    /// `on_new_line` keeps a break that the author made, as in an address.
    void add(const Phrase& line, bool on_new_line = false);
    [[nodiscard]] std::string markdown(bool marks_code = false) const;

private:
    struct Token {
        std::string text;
        std::uint16_t style = 0;
        std::string_view before = " ";
    };

    void mend(Token& first_half, Token& second_half) const;

    const Vocabulary& vocabulary_;
    markup::Place place_;
    std::vector<Token> tokens_;
    bool ends_in_word_ = false;
};

}  // namespace recount::pdf
