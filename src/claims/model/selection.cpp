#include "claims/model/selection.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "chunk/sentences.hpp"
#include "claims/gates.hpp"
#include "claims/model/prompts.hpp"

namespace recount {
namespace {

constexpr std::size_t max_references = 4;
constexpr std::size_t longest_name = 120;
constexpr std::size_t longest_summary = 400;
constexpr std::size_t longest_noted_quote = 300;

struct Found {
    std::size_t index = 0;
    std::optional<Span> span;
};

/// A wrong label does not make a true quote false, so the other chunks are tried too.
Found locate(JsonValue entry, std::span<const Excerpt> excerpts) {
    const std::size_t labelled = index_of('C', entry["chunk"].text(), excerpts.size()).value_or(0);
    for (std::size_t step = 0; step < excerpts.size(); ++step) {
        const std::size_t index = (labelled + step) % excerpts.size();
        if (const auto span = find_quote(excerpts[index], entry["quote"].text())) {
            return {.index = index, .span = span};
        }
    }
    return {.index = labelled};
}

void drop_the_rest(Selection& selection, const Excerpt& excerpt) {
    for (const Utterance& utterance : excerpt.utterances) {
        for (const Span sentence : find_sentences(excerpt.text, utterance.span)) {
            if (std::ranges::none_of(selection.propositions,
                                     [&](Span kept) { return overlaps(kept, sentence); })) {
                selection.drops.push_back({.span = sentence, .reason = "not selected"});
            }
        }
    }
}

std::vector<Selection> read_reply(JsonValue reply, std::span<const Excerpt> excerpts) {
    std::vector<Selection> selections(excerpts.size());
    for (const JsonValue entry : reply["propositions"].items()) {
        const auto [index, span] = locate(entry, excerpts);
        Selection& selection = selections[index];
        if (!span) {
            selection.drops.push_back(
                {.reason = "a quote that is not in the text",
                 .text = std::string(utf8_prefix(entry["quote"].text(), longest_noted_quote))});
        } else if (!std::ranges::contains(selection.propositions, *span)) {
            selection.propositions.push_back(*span);
        }
    }
    std::size_t published = 0;
    for (const JsonValue entry : reply["references"].items()) {
        const auto [index, span] = locate(entry, excerpts);
        const std::string name = one_line(utf8_prefix(entry["name"].text(), longest_name));
        if (span && published++ < max_references) {
            selections[index].references.push_back(
                {.name = name, .kind = entry["kind"].scalar(), .span = *span});
        } else {
            selections[index].drops.push_back(
                {.span = span.value_or(Span{}),
                 .reason = span ? "a reference past the limit" : "a reference whose quote is not in the text",
                 .text = name});
        }
    }
    selections.back().summary = one_line(utf8_prefix(reply["summary"].text(), longest_summary));
    return selections;
}

}  // namespace

Result<std::vector<Selection>> select_propositions(ChatModel& model, std::span<const Excerpt> excerpts,
                                                   bool with_summary) {
    Json chunks = Json::array();
    for (std::size_t index = 0; index < excerpts.size(); ++index) {
        chunks.push(chunk_to_json(excerpts[index], index));
    }
    // The reply can quote all of the input, at some three bytes a token.
    const std::size_t reply_tokens = 600 + (chunks.text().size() / 2);
    const Result<ChatReply> reply =
        model.ask(selection_prompt(with_summary).request(Json::object({{"chunks", chunks}}), reply_tokens));
    return reply.transform([&](const ChatReply& answer) {
        JsonParser parser;
        std::vector<Selection> selections = read_reply(require(parser.parse(answer.json)), excerpts);
        for (std::size_t index = 0; index < excerpts.size(); ++index) {
            selections[index].model = answer.model;
            drop_the_rest(selections[index], excerpts[index]);
        }
        return selections;
    });
}

}  // namespace recount
