#include "skills/model/evidence.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "claims/gates.hpp"
#include "claims/model/prompts.hpp"
#include "skills/model/prompts.hpp"

namespace recount {
namespace {

constexpr std::size_t longest_name = 60;
constexpr std::size_t longest_noted_quote = 300;
constexpr double weak_confidence = 0.35;

Excerpt excerpt_of(const OwnText& passage) {
    Excerpt excerpt{.text = passage.text};
    for (const OwnWords& words : passage.words) {
        excerpt.utterances.push_back({.span = words.span});
    }
    return excerpt;
}

Json chunk_of(const OwnText& passage, std::size_t index) {
    const auto text_of = [&](const OwnWords& words) { return words.span.of(passage.text); };
    return Json::object({{"label", label_of('C', index)}, {"texts", Json::array_of(passage.words, text_of)}});
}

/// A wrong label does not make a true quote false, so the other chunks are tried too.
void file_proposal(JsonValue entry, std::span<const Excerpt> excerpts, std::span<Json> proposals) {
    const std::size_t labelled = index_of('C', entry["chunk"].text(), excerpts.size()).value_or(0);
    const std::string skill = one_line(entry["skill"].text());
    Json proposal =
        Json::object({{"skill", utf8_prefix(skill, longest_name)}, {"type", entry["type"].text()}});
    for (std::size_t step = 0; step < excerpts.size(); ++step) {
        const std::size_t index = (labelled + step) % excerpts.size();
        if (const std::optional<Span> span = find_quote(excerpts[index], entry["quote"].text())) {
            proposal.set("start", span->start)
                .set("end", span->end)
                .set("certainty", entry["certainty"].text());
            const bool is_name = !skill.empty() && skill.size() <= longest_name;
            proposals[index].push(is_name ? proposal : proposal.set("drop", "no name of a skill"));
            return;
        }
    }
    proposals[labelled].push(proposal.set("quote", utf8_prefix(entry["quote"].text(), longest_noted_quote))
                                 .set("drop", "a quote that is not in the owner's words"));
}

}  // namespace

Digest input_of(const OwnText& passage) {
    Hasher hasher;
    for (const OwnWords& words : passage.words) {
        hasher.add_field(std::to_string(words.span.start));
        hasher.add_field(words.span.of(passage.text));
    }
    return hasher.finish();
}

Result<std::vector<std::string>> propose_records(ChatModel& model, std::span<const OwnText> passages) {
    Json chunks = Json::array();
    std::vector<Excerpt> excerpts;
    for (const OwnText& passage : passages) {
        chunks.push(chunk_of(passage, excerpts.size()));
        excerpts.push_back(excerpt_of(passage));
    }
    // The reply can quote all of the input, at some three bytes a token.
    const ChatRequest request = request_for(SkillStep::evidence, Json::object({{"chunks", chunks}}),
                                            600 + (chunks.text().size() / 2));
    return model.ask(request).transform([&](const ChatReply& reply) {
        std::vector<Json> proposals(passages.size(), Json::array());
        JsonParser parser;
        for (const JsonValue entry : require(parser.parse(reply.json))["records"].items()) {
            file_proposal(entry, excerpts, proposals);
        }
        std::vector<std::string> texts;
        std::ranges::transform(proposals, std::back_inserter(texts), &Json::text);
        return texts;
    });
}

std::vector<SkillRecord> records_from(std::string_view proposals, const OwnText& passage) {
    std::vector<SkillRecord> records;
    JsonParser parser;
    for (const JsonValue entry : require(parser.parse(proposals)).items()) {
        const Span span{.start = static_cast<std::size_t>(entry["start"].integer().value_or(0)),
                        .end = static_cast<std::size_t>(entry["end"].integer().value_or(0))};
        const auto words = std::ranges::find_if(
            passage.words, [&](const OwnWords& one) { return one.span.end >= span.end; });
        if (entry["drop"] || words == passage.words.end()) {
            continue;
        }
        const std::string_view certainty = entry["certainty"].text();
        const bool is_weak = words->is_activity || certainty == "low";
        const double firm = certainty == "high" ? 0.85 : 0.6;
        records.push_back(
            {.span = span,
             .candidates = {entry["skill"].scalar()},
             .type = from_name<EvidenceType>(entry["type"].text()).value_or(EvidenceType::mentioned),
             .confidence = is_weak ? weak_confidence : firm,
             .time = words->time});
    }
    return records;
}

}  // namespace recount
