#include "pipeline/own_words.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "pipeline/annotations/anchors.hpp"
#include "store/extractions.hpp"
#include "store/speakers.hpp"

namespace recount {
namespace {

/// In the part's offsets. Around turns there are only labels and headings, which nobody said.
std::vector<OwnWords> own_words_of(Store& store, const StoredPart& stored) {
    std::vector<OwnWords> words;
    if (std::ranges::all_of(stored.part.turns, is_annotation) && stored.author == Role::owner) {
        words.push_back({.span = {.start = 0, .end = stored.part.markdown.size()}, .time = stored.time});
        for (const Turn& annotation : stored.part.turns) {
            const std::size_t end = std::exchange(words.back().span.end, annotation.label_start);
            words.push_back({.span = {.start = annotation.span.end, .end = end}, .time = stored.time});
        }
        return words;
    }
    for (const Turn& turn : stored.part.turns) {
        if (effective_role(store, turn.speaker) == Role::owner) {
            words.push_back({.span = turn.span,
                             .time = turn.time ? turn.time : stored.time,
                             .is_turn = true,
                             .is_activity = turn.activity});
        }
    }
    return words;
}

std::vector<OwnWords> within(std::span<const OwnWords> all, Span passage) {
    std::vector<OwnWords> words;
    const auto is_before = [&](const OwnWords& one) { return one.span.end <= passage.start; };
    for (auto next = std::ranges::partition_point(all, is_before);
         next != all.end() && next->span.start < passage.end; ++next) {
        words.push_back(*next);
        words.back().span = {.start = std::max(next->span.start, passage.start) - passage.start,
                             .end = std::min(next->span.end, passage.end) - passage.start};
    }
    return words;
}

}  // namespace

std::vector<OwnPassage> read_own_words(Store& store, const UnscannedPart& part, bool has_model) {
    std::optional<StoredPart> stored = load_live_part(store, part.id);
    if (!stored) {
        return {};
    }
    if (has_model) {
        mark_unseen_pictures(store, part.id, *stored);
    }
    const std::vector<OwnWords> words = own_words_of(store, *stored);
    const bool has_assistant = std::ranges::any_of(
        stored->part.turns, [](const Turn& turn) { return turn.speaker.role == Role::assistant; });
    std::vector<OwnPassage> passages;
    passages.reserve(stored->passages.size());
    for (const StoredPart::Passage& passage : stored->passages) {
        passages.push_back({.key = {.part = part.id, .start = static_cast<std::int64_t>(passage.span.start)},
                            .text = {.text = std::string(passage.span.of(stored->part.markdown)),
                                     .words = within(words, passage.span),
                                     .file_name = std::string(file_name(part.source)),
                                     .file_type = part.file_type,
                                     .family = part.family,
                                     .subproduct = part.subproduct,
                                     .has_assistant = has_assistant},
                            .awaits_vision = passage.awaits_vision});
    }
    return passages;
}

}  // namespace recount
