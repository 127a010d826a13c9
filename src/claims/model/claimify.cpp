#include "claims/model/claimify.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "claims/gates.hpp"
#include "claims/model/prompts.hpp"

namespace recount {
namespace {

constexpr std::size_t max_references = 8;
constexpr std::size_t max_reference_characters = 4096;

/// A model may give a month or a year for a bound. It then stands for its first or last day.
std::string whole_bound(std::string bound, bool is_end) {
    bound += bound.size() == 4 ? (is_end ? "-12" : "-01") : "";
    if (bound.size() != 7) {
        return bound;
    }
    int day = is_end ? 31 : 1;
    while (day > 28 && !parse_time(fmt::format("{}-{}", bound, day))) {
        --day;
    }
    return fmt::format("{}-{:02}", bound, day);
}

Window window_of(JsonValue claim) {
    return {.from = whole_bound(one_line(claim["valid_from"].text()), false),
            .to = whole_bound(one_line(claim["valid_to"].text()), true),
            .precision = from_name<Precision>(claim["precision"].text()).value_or(Precision::unknown),
            .kind = from_name<TimeKind>(claim["time_kind"].text()).value_or(TimeKind::none)};
}

/// One request, and the reading of its reply.
class Request {
public:
    Request(std::span<const Excerpt> excerpts, std::span<const std::optional<Selection>> selections,
            std::size_t count)
        : excerpts_(excerpts), selections_(selections), first_(excerpts.size() - count), extractions_(count) {
        offer_references();
    }

    [[nodiscard]] bool has_propositions() const {
        return std::ranges::any_of(selections_.subspan(first_),
                                   [](const auto& selection) { return !selection->propositions.empty(); });
    }

    [[nodiscard]] ChatRequest to_chat() const {
        Json chunks = Json::array();
        std::size_t quoted = 0;
        for (std::size_t index = first_; index < excerpts_.size(); ++index) {
            const Json propositions = Json::array_of(
                selections_[index]->propositions, [&](Span span) { return span.of(excerpts_[index].text); });
            chunks.push(chunk_to_json(excerpts_[index], index - first_).set("propositions", propositions));
            // Each claim has its quote, its text and some 50 tokens of fields.
            quoted += propositions.text().size() + (selections_[index]->propositions.size() * 70);
        }
        Json input = Json::object({{"references", references_}, {"chunks", chunks}});
        if (const std::string_view summary = latest_summary(); !summary.empty()) {
            input.set("summary", summary);
        }
        return claimify_prompt().request(input, 500 + quoted);
    }

    void read(JsonValue claim) {
        const std::size_t count = extractions_.size();
        const std::size_t labelled = index_of('C', claim["chunk"].text(), count).value_or(0);
        Drop drop{.reason = "a quote that is not in the text", .text = one_line(claim["text"].text())};
        std::size_t dropped_in = labelled;
        for (std::size_t step = 0; step < count; ++step) {
            const std::size_t index = first_ + ((labelled + step) % count);
            const std::vector<Span>& kept = selections_[index]->propositions;
            const auto span = find_quote(excerpts_[index], claim["quote"].text(), kept);
            if (span && std::ranges::any_of(kept, [&](Span one) { return overlaps(one, *span); })) {
                extractions_[index - first_].claims.push_back(
                    {.claim = {.text = drop.text, .window = window_of(claim)},
                     .origin = *span,
                     .support = support_of(claim, index)});
                return;
            }
            if (span && drop.span.size() == 0) {
                drop = {.span = *span, .reason = "a quote outside the kept propositions", .text = drop.text};
                dropped_in = index - first_;
            }
        }
        extractions_[dropped_in].drops.push_back(std::move(drop));
    }

    [[nodiscard]] std::vector<Extraction> finish() {
        for (std::size_t index = first_; index < excerpts_.size(); ++index) {
            Extraction& extraction = extractions_[index - first_];
            for (const Span kept : selections_[index]->propositions) {
                if (std::ranges::none_of(extraction.claims, [&](const Proposal& claim) {
                        return overlaps(claim.origin, kept);
                    })) {
                    extraction.drops.push_back(
                        {.span = kept, .reason = "selected, but no claim was written"});
                }
            }
            extraction.drops.append_range(selections_[index]->drops);
            pass_gates(extraction, excerpts_.first(index + 1));
        }
        return std::move(extractions_);
    }

private:
    struct Offered {
        std::size_t index = 0;
        Span span;
    };

    /// The nearest first, as far as the limits go. The last excerpt precedes nothing.
    void offer_references() {
        std::size_t characters = 0;
        for (std::size_t index = excerpts_.size() - 1; index-- > 0 && index + reference_reach >= first_;) {
            for (const Reference& reference :
                 selections_[index] ? selections_[index]->references : std::vector<Reference>()) {
                const std::string_view evidence = reference.span.of(excerpts_[index].text);
                const std::size_t size = count_code_points(evidence) + count_code_points(reference.name);
                if (offered_.size() < max_references && characters + size <= max_reference_characters) {
                    characters += size;
                    references_.push(Json::object({{"label", label_of('R', offered_.size())},
                                                   {"name", reference.name},
                                                   {"kind", reference.kind},
                                                   {"passage", evidence}}));
                    offered_.push_back({.index = index, .span = reference.span});
                }
            }
        }
    }

    [[nodiscard]] std::string_view latest_summary() const {
        for (std::size_t index = first_; index-- > 0 && index + reference_reach >= first_;) {
            if (selections_[index] && !selections_[index]->summary.empty()) {
                return selections_[index]->summary;
            }
        }
        return {};
    }

    /// What cannot be found is no evidence, and the gates then judge the claim without it.
    [[nodiscard]] std::vector<Support> support_of(JsonValue claim, std::size_t index) const {
        std::vector<Support> support;
        for (const JsonValue quote : claim["support"].items()) {
            for (std::size_t back = 0; back <= std::min(index - first_, reference_reach); ++back) {
                if (const auto span = find_quote(excerpts_[index - back], quote.text())) {
                    support.push_back({.excerpts_back = back, .span = *span});
                    break;
                }
            }
        }
        for (const JsonValue label : claim["references"].items()) {
            const auto cited = index_of('R', label.text(), offered_.size());
            if (cited && offered_[*cited].index <= index &&
                index - offered_[*cited].index <= reference_reach) {
                support.push_back(
                    {.excerpts_back = index - offered_[*cited].index, .span = offered_[*cited].span});
            }
        }
        return support;
    }

    std::span<const Excerpt> excerpts_;
    std::span<const std::optional<Selection>> selections_;
    std::size_t first_;
    std::vector<Offered> offered_;
    Json references_ = Json::array();
    std::vector<Extraction> extractions_;
};

}  // namespace

Result<Claimified> claimify(ChatModel& model, std::span<const Excerpt> excerpts,
                            std::span<const std::optional<Selection>> selections, std::size_t count) {
    Request request(excerpts, selections, count);
    if (!request.has_propositions()) {
        return Claimified{.extractions = request.finish(), .model = selections.back()->model};
    }
    return model.ask(request.to_chat()).transform([&](const ChatReply& reply) {
        JsonParser parser;
        for (const JsonValue claim : require(parser.parse(reply.json))["claims"].items()) {
            request.read(claim);
        }
        return Claimified{.extractions = request.finish(), .model = reply.model};
    });
}

}  // namespace recount
