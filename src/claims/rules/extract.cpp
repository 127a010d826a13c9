// The built-in back end, step by step: pieces, words, clauses, and a claim or a drop for each.

#include <algorithm>
#include <utility>

#include "chunk/blocks.hpp"
#include "claims/rules.hpp"
#include "claims/rules/clause.hpp"
#include "claims/rules/prose.hpp"
#include "claims/rules/reasons.hpp"
#include "claims/rules/records.hpp"
#include "claims/rules/referents.hpp"
#include "claims/rules/words.hpp"

namespace recount {
namespace rules {
namespace {

/// Far above any sentence that makes one claim. It bounds the rules that look back and ahead.
constexpr std::size_t max_sentence_bytes = 1000;

/// "Last week was wild" asserts nothing, but dates what the sentence goes on to tell.
bool only_sets_time(const Clause& clause) {
    return clause.date && clause.date->first == 0 && at(clause.words, clause.date->end).lower == "was";
}

void lend_date(const Clause& lender, Clause& clause) {
    if (clause.date || clause.opens_sentence || clause.tense != Tense::past) {
        return;
    }
    clause.replace(0, 0, Words(lender.words).first(lender.date->end));
    clause.words[lender.date->end].has_space_before = true;
    clause.date = lender.date;
    clause.span.start = lender.span.start;
}

class UtteranceReader {
public:
    UtteranceReader(const Excerpt& excerpt, const Utterance& utterance, Extraction& extraction)
        : scene_{.excerpt = excerpt, .utterance = utterance}, extraction_(extraction) {
        if (!utterance.is_turn) {
            scene_.tells_of_other_year = has_earlier_year(utterance.span.of(excerpt.text), utterance.time);
            at_start_.learn_title(excerpt);
            referents_ = at_start_;
        }
    }

    /// The lines that make claims as records are taken out, and what lies between them is read as prose.
    void read() {
        std::size_t start = scene_.utterance.span.start;
        for (Proposal& proposal : read_records(scene_.excerpt, scene_.utterance)) {
            if (start < proposal.origin.start) {
                read_prose({.start = start, .end = proposal.origin.start});
            }
            start = proposal.origin.end;
            extraction_.claims.push_back(std::move(proposal));
        }
        read_prose({.start = start, .end = scene_.utterance.span.end});
    }

private:
    void read_prose(Span stretch) {
        for (const Piece& piece : find_pieces(scene_.excerpt.text, stretch, scene_.utterance.is_turn)) {
            if (piece.starts_paragraph) {
                is_in_quote_ = false;
                referents_.forget();
            }
            if (!piece.reason.empty() || piece.span.size() > max_sentence_bytes) {
                drop(piece.span, piece.reason.empty() ? reason::too_long : piece.reason);
                referents_ = at_start_;
            } else {
                read_sentence(piece.span);
            }
        }
    }

    void read_sentence(Span sentence) {
        std::vector<Word> words = read_words(scene_.excerpt.text, sentence, is_in_quote_);
        if (!scene_.utterance.is_turn) {
            tag_title(words);
        }
        std::vector<Clause> clauses = split_clauses(std::move(words), scene_.utterance.is_turn);
        if (clauses.empty()) {
            drop(sentence, reason::fragment);
            return;
        }
        cover(clauses, sentence);
        const Clause* previous = nullptr;
        for (Clause& clause : clauses) {
            trim_clause(clause, scene_);
            clause.opens_sentence =
                clause.opens_sentence || previous->words.empty() || previous->had_greeting;
            read_time(clause, scene_);
            if (previous != nullptr && only_sets_time(*previous)) {
                lend_date(*previous, clause);
            }
            read_clause(clause);
            previous = &clause;
        }
    }

    void read_clause(Clause& clause) {
        read_shape(clause, scene_);
        referents_.resolve(clause);
        if (scene_.utterance.is_turn && clause.date && clause.kind != Subject::none) {
            blur_unknowns(clause);
        }
        if (const std::string_view reason = reason_to_drop(clause, scene_); !reason.empty()) {
            drop(clause.span, reason);
        } else {
            Proposal proposal{.claim = write_claim(clause, scene_.utterance.speaker), .origin = clause.span};
            for (const Span span : clause.support) {
                proposal.support.push_back({.span = span});
            }
            extraction_.claims.push_back(std::move(proposal));
        }
        referents_.learn(clause);
    }

    /// Widens the clauses over the markup between them.
    void cover(std::vector<Clause>& clauses, Span sentence) const {
        std::size_t start = sentence.start;
        clauses.back().span.end = sentence.end;
        for (Clause& clause : clauses) {
            clause.span = trim_span(scene_.excerpt.text, {.start = start, .end = clause.span.end});
            start = clause.span.end;
        }
    }

    void drop(Span span, std::string_view reason) {
        extraction_.drops.push_back({.span = span, .reason = std::string(reason)});
    }

    Scene scene_;
    Extraction& extraction_;
    Referents at_start_;
    Referents referents_;
    bool is_in_quote_ = false;
};

}  // namespace
}  // namespace rules

Extraction extract_by_rules(const Excerpt& excerpt) {
    Extraction extraction;
    for (const Utterance& utterance : excerpt.utterances) {
        rules::UtteranceReader(excerpt, utterance, extraction).read();
    }
    return extraction;
}

}  // namespace recount
