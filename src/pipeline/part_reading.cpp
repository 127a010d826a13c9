#include "pipeline/part_reading.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/text.hpp"
#include "claims/dates.hpp"
#include "claims/gates.hpp"
#include "claims/model/claimify.hpp"
#include "store/speakers.hpp"

namespace recount {
namespace {

/// A stretch of a part that is read or left as a whole.
struct Stretch {
    Span span;
    const Turn* turn = nullptr;
    bool is_code = false;
};

/// A passage can start in the middle of a fenced block, so fences are followed through the whole part.
void add_stretches(std::string_view markdown, Span span, const Turn* turn, std::vector<Stretch>& stretches) {
    std::string_view fence;
    std::size_t start = span.start;
    const auto end_at = [&](std::size_t end, bool is_code) {
        if (start < end) {
            stretches.push_back({.span = {.start = start, .end = end}, .turn = turn, .is_code = is_code});
        }
        start = end;
    };
    for (std::size_t at = span.start; at < span.end;) {
        const std::size_t next = std::min(markdown.find('\n', at), span.end - 1) + 1;
        const std::string_view line = trim(markdown.substr(at, next - at));
        const std::string_view marks = line.starts_with("```") || line.starts_with("~~~")
                                           ? line.substr(0, line.find_first_not_of(line[0]))
                                           : "";
        if (fence.empty() && !marks.empty() && !line.substr(marks.size()).contains('`')) {
            end_at(at, false);
            fence = marks;
        } else if (!fence.empty() && marks == line && marks.starts_with(fence)) {
            end_at(next, true);
            fence = {};
        }
        at = next;
    }
    end_at(span.end, !fence.empty());
}

std::vector<Stretch> stretches_of(const Part& part) {
    std::vector<Stretch> stretches;
    std::size_t at = 0;
    for (const Turn& turn : part.turns) {
        add_stretches(part.markdown, {.start = at, .end = turn.label_start}, nullptr, stretches);
        add_stretches(part.markdown, turn.span, &turn, stretches);
        at = turn.span.end;
    }
    add_stretches(part.markdown, {.start = at, .end = part.markdown.size()}, nullptr, stretches);
    return stretches;
}

/// Why the stretch yields no claims; empty if it may.
std::string reason_to_leave(const Stretch& stretch, const StoredPart& stored, SectionRole section,
                            const ClaimsSettings& settings) {
    const Role role = stretch.turn != nullptr ? stretch.turn->speaker.role : stored.author;
    if (!std::ranges::contains(settings.roles, role)) {
        return fmt::format("the role {}", name_of(role));
    }
    if (stretch.turn != nullptr && stretch.turn->activity) {
        return "activity";
    }
    if (section == SectionRole::contents || section == SectionRole::references ||
        section == SectionRole::legal) {
        return fmt::format("a section of the kind {}", name_of(section));
    }
    return stretch.is_code ? "code" : "";
}

/// The owner's name and a file's modification time are given only to words that need them, so that a change
/// in either redoes nothing else.
Utterance utterance_for(const Stretch& stretch, std::string_view words, const StoredPart& stored,
                        std::string_view owner) {
    static const RE2 first_person(R"((?i)\b(?:i|me|my|mine|myself|we|us|our|ours)\b)");
    const Turn* turn = stretch.turn;
    Utterance utterance{.time = turn != nullptr && turn->time ? turn->time : stored.time,
                        .is_turn = turn != nullptr};
    if (turn != nullptr) {
        utterance.speaker =
            turn->speaker.name.empty() && turn->speaker.role == Role::owner ? owner : turn->speaker.name;
    } else if (stored.author == Role::owner && !stored.has_attachments &&
               RE2::PartialMatch(words, first_person)) {
        utterance.speaker = owner;
    }
    if ((turn == nullptr || !turn->time) && stored.time_source == TimeSource::modified &&
        std::ranges::none_of(find_dates(words, utterance.time), &DateExpression::is_relative)) {
        utterance.time.reset();
    }
    return utterance;
}

Digest hash_of(const Excerpt& excerpt, const std::vector<Drop>& unread) {
    std::string layout;
    for (const Utterance& one : excerpt.utterances) {
        const Time time = one.time.value_or(Time{.offset_minutes = -1});
        layout += fmt::format("{} {} {} {} {} {}\n", one.span.start, one.span.end, one.is_turn, time.unix_ms,
                              time.offset_minutes, one.speaker);
    }
    for (const Drop& drop : unread) {
        layout += drop.reason;
    }
    return hash_fields({excerpt.header, excerpt.text, layout});
}

}  // namespace

PartReading::PartReading(PartId id, StoredPart stored, const ClaimsSettings& settings, std::string_view owner)
    : id_(id), stored_(std::move(stored)) {
    const std::string_view markdown = stored_.part.markdown;
    const std::vector<Stretch> stretches = stretches_of(stored_.part);
    for (const StoredPart::Passage& passage : stored_.passages) {
        Excerpt& excerpt = excerpts_.emplace_back(passage.context, std::string(passage.span.of(markdown)));
        std::vector<Drop>& unread = unread_.emplace_back();
        auto stretch = std::ranges::upper_bound(stretches, passage.span.start, {},
                                                [](const Stretch& one) { return one.span.end; });
        for (; stretch != stretches.end() && stretch->span.start < passage.span.end; ++stretch) {
            const Span shared{.start = std::max(stretch->span.start, passage.span.start),
                              .end = std::min(stretch->span.end, passage.span.end)};
            const std::string_view words = trim(shared.of(markdown));
            if (words.empty()) {
                continue;
            }
            const std::size_t start =
                static_cast<std::size_t>(words.data() - markdown.data()) - passage.span.start;
            const Span span{.start = start, .end = start + words.size()};
            if (std::string reason = reason_to_leave(*stretch, stored_, passage.section_role, settings);
                !reason.empty()) {
                unread.push_back({.span = span, .reason = std::move(reason)});
            } else if (words.starts_with('#') && !words.contains('\n') && stretch->turn == nullptr) {
                unread.push_back({.span = span, .reason = "heading"});
            } else {
                excerpt.utterances.emplace_back(utterance_for(*stretch, words, stored_, owner)).span = span;
            }
        }
        inputs_.push_back(hash_of(excerpt, unread));
    }
}

PassageKey PartReading::key(std::size_t index) const {
    return {.part = id_, .start = static_cast<std::int64_t>(stored_.passages[index].span.start)};
}

Digest PartReading::inputs_before(std::size_t index) const {
    Hasher hasher;
    for (std::size_t earlier = index - std::min(index, reference_reach); earlier < index; ++earlier) {
        hasher.add(inputs_[earlier].bytes());
    }
    return hasher.finish();
}

void PartReading::add_unread(std::size_t index, Extraction& extraction) const {
    extraction.drops.append_range(unread_[index]);
    std::ranges::stable_sort(extraction.drops, {}, [](const Drop& drop) { return drop.span.start; });
}

const Turn* PartReading::turn_at(std::size_t offset) const {
    const std::vector<Turn>& turns = stored_.part.turns;
    const auto turn =
        std::ranges::upper_bound(turns, offset, {}, [](const Turn& one) { return one.span.end; });
    return turn != turns.end() && turn->span.start <= offset ? &*turn : nullptr;
}

std::vector<OccurrenceWrite> PartReading::occurrences(std::size_t index, const Extraction& extraction) const {
    const auto in_part = [&](const Support& cited) {
        const std::size_t base = stored_.passages.at(index - cited.excerpts_back).span.start;
        return Span{.start = base + cited.span.start, .end = base + cited.span.end};
    };
    std::vector<OccurrenceWrite> writes;
    for (const Proposal& proposal : extraction.claims) {
        OccurrenceWrite& write =
            writes.emplace_back(proposal.claim, std::vector{in_part({.span = proposal.origin})});
        for (const Support& cited : proposal.support) {
            if (const Span span = in_part(cited); !std::ranges::contains(write.spans, span)) {
                write.spans.push_back(span);
            }
        }
        const Turn* turn = turn_at(write.spans.front().start);
        write.speaker = turn != nullptr ? std::optional(turn->speaker) : std::nullopt;
        write.speaker_name = utterance_of(excerpts_[index], proposal.origin)->speaker;
        write.terms = index_terms({}, proposal.claim.text);
        write.asserted_at = turn != nullptr && turn->time ? turn->time : stored_.time;
    }
    return writes;
}

std::string owner_name(Store& store) {
    for (const std::string& name : list_owners(store)) {
        if (!name.contains('@') && std::ranges::none_of(name, is_digit)) {
            return one_line(name);
        }
    }
    return std::string(unnamed_owner);
}

}  // namespace recount
