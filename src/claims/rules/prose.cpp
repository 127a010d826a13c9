#include "claims/rules/prose.hpp"

#include "base/markdown.hpp"
#include "base/text.hpp"
#include "chunk/blocks.hpp"
#include "chunk/sentences.hpp"
#include "claims/rules/reasons.hpp"
#include "claims/rules/words.hpp"

namespace recount::rules {
namespace {

/// A line of a turn that is shorter than this was ended by its writer, and not by wrapping.
constexpr std::size_t wrapped_line_bytes = 55;

/// Whether the text ends in an initial or in a word such as "Prof.".
bool ends_in_abbreviation(std::string_view text) {
    if (!text.ends_with('.')) {
        return false;
    }
    text.remove_suffix(1);
    const std::string_view last = text.substr(text.find_last_of(" \n.(") + 1);
    if (last.empty() || last.size() > 4 || last[0] < 'A' || last[0] > 'Z') {
        return false;
    }
    Word word = make_word(std::string(last));
    look_up(word);
    return (last.size() == 1 && last != "I") || word.is(tag::abbreviation);
}

bool starts_with_function_word(std::string_view text) {
    Word word = make_word(std::string(text.substr(0, std::min<std::size_t>(text.find_first_of(" ,'"), 20))));
    look_up(word);
    return word.is(tag::function_word);
}

void add_sentences(std::vector<Piece>& pieces, std::string_view text, Span paragraph) {
    bool is_first = true;
    for (const Span sentence : find_sentences(text, paragraph)) {
        if (!is_first && ends_in_abbreviation(pieces.back().span.of(text)) &&
            !starts_with_function_word(sentence.of(text))) {
            pieces.back().span.end = sentence.end;
        } else {
            pieces.push_back({.span = sentence, .starts_paragraph = is_first});
        }
        is_first = false;
    }
}

void add_prose(std::vector<Piece>& pieces, std::string_view text, Span block, bool is_turn) {
    std::size_t start = block.start;
    for (std::size_t next = block.start; next < block.end;) {
        const std::size_t line_start = next;
        const std::string_view line = next_line(text.substr(0, block.end), next);
        if (const std::size_t marker = list_marker_size(line); marker != 0) {
            add_sentences(pieces, text, {.start = start, .end = line_start});
            start = line_start + marker;
        }
        if (next >= block.end || (is_turn && line.size() < wrapped_line_bytes)) {
            add_sentences(pieces, text, {.start = start, .end = next});
            start = next;
        }
    }
}

std::string_view reason_against(BlockKind kind) {
    switch (kind) {
        case BlockKind::heading:
            return reason::heading;
        case BlockKind::quote:
            return reason::quotation;
        case BlockKind::table:
            return reason::table;
        case BlockKind::code:
            return reason::code;
        case BlockKind::rule:
            return reason::fragment;
        default:
            return {};
    }
}

}  // namespace

std::vector<Piece> find_pieces(std::string_view text, Span stretch, bool is_turn) {
    std::vector<Piece> pieces;
    // People paste code and quote each other in turns too.
    for (const Block& block : find_blocks(text, stretch)) {
        // Rows can be cut off from their header.
        const BlockKind kind = text[block.span.start] == '|' ? BlockKind::table : block.kind;
        if (const std::string_view reason = reason_against(kind); !reason.empty()) {
            pieces.push_back({.span = block.span, .reason = reason, .starts_paragraph = true});
        } else {
            add_prose(pieces, text, block.span, is_turn);
        }
    }
    return pieces;
}

}  // namespace recount::rules
