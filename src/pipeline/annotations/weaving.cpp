#include "pipeline/annotations/weaving.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "chunk/blocks.hpp"
#include "chunk/chunker.hpp"

namespace recount {
namespace {

/// Text to put in at an offset. Its own offsets count from there.
struct Insertion {
    std::size_t offset = 0;
    ChunkedPart text;
};

/// The offsets at which text can go in without cutting a chunk or a block.
std::set<std::size_t> seams_of(const ChunkedPart& part) {
    std::set<std::size_t> seams{trim_span(part.part.markdown, {.end = part.part.markdown.size()}).end};
    for (const Block& block : find_blocks(part.part)) {
        if (std::ranges::binary_search(part.chunks, block.span.end, {},
                                       [](const Chunk& chunk) { return chunk.span.end; })) {
            seams.insert(block.span.end);
        }
    }
    return seams;
}

/// Nobody in the record said it. But what a watched video holds is still what was watched.
Turn turn_for(const Part& part, const Anchor& anchor) {
    Turn turn{.speaker = {.relayed = true},
              .native_id = std::string(annotation_prefix) + anchor.annotation.key};
    const auto parent = std::ranges::upper_bound(part.turns, anchor.span.start, {},
                                                 [](const Turn& one) { return one.span.end; });
    if (parent != part.turns.end() && parent->label_start <= anchor.span.start && !is_annotation(*parent)) {
        turn.time = parent->time;
        turn.activity = parent->activity;
        turn.speaker = parent->activity ? parent->speaker : turn.speaker;
    }
    return turn;
}

std::string_view label_of(DerivationKind kind, EvidenceMode mode) {
    constexpr auto of_pictures = std::to_array<std::string_view>({"Text in", "Seen in", "Inferred from"});
    return kind == DerivationKind::vision ? of_pictures.at(std::to_underlying(mode)) : "From";
}

/// A turn for each evidence mode. A turn's words are never Markdown, so they cannot disturb what follows.
Part write_annotation(const Part& parent, const Anchor& anchor) {
    const Annotation& annotation = anchor.annotation;
    const Location place = location_at(parent.source_map, anchor.span.start);
    Part part;
    for (std::size_t index = 0; index < annotation.texts.size(); ++index) {
        const std::string& words = annotation.texts.at(index);
        if (words.empty()) {
            continue;
        }
        const auto mode = static_cast<EvidenceMode>(index);
        part.markdown += "\n\n";
        Turn& turn = part.turns.emplace_back(turn_for(parent, anchor));
        turn.label_start = part.markdown.size();
        part.source_map.push_back(
            {.start = turn.label_start,
             .location = {
                 .page = place.page,
                 .slide = place.slide,
                 .sheet = place.sheet,
                 .derivation = Derivation{.kind = annotation.kind, .mode = mode, .by = annotation.made_by}}});
        part.markdown += fmt::format("{} {}: ", label_of(annotation.kind, mode), anchor.name);
        turn.span = {.start = part.markdown.size(), .end = part.markdown.size() + words.size()};
        part.markdown += words;
    }
    return part;
}

/// Its chunks stand in the section of the anchor's, and under the same title.
ChunkedPart chunk_annotation(const ChunkedPart& parent, const Anchor& anchor) {
    const auto holder = std::ranges::lower_bound(parent.chunks, anchor.span.end, {},
                                                 [](const Chunk& chunk) { return chunk.span.end; });
    const Chunk beside = holder == parent.chunks.end() ? Chunk{} : *holder;
    std::string title = beside.context.substr(0, beside.context.find('\n'));
    if (beside.time && title == to_spoken_date(*beside.time)) {
        title.clear();
    }
    ChunkedPart chunked = Chunker({.title = std::move(title)}).chunk(write_annotation(parent.part, anchor));
    for (Chunk& chunk : chunked.chunks) {
        chunk.section = beside.section;
        chunk.section_role = beside.section_role;
    }
    return chunked;
}

/// Moves along all that starts at `from` or later.
void shift(ChunkedPart& part, std::size_t from, std::size_t by) {
    const auto move = [&](std::size_t start, auto&... offsets) {
        ((offsets += start >= from ? by : 0), ...);
    };
    for (Mark& mark : part.part.source_map) {
        move(mark.start, mark.start);
    }
    for (Turn& turn : part.part.turns) {
        move(turn.label_start, turn.label_start, turn.span.start, turn.span.end);
    }
    for (Section& section : part.sections) {
        move(section.start, section.start);
    }
    for (Chunk& chunk : part.chunks) {
        move(chunk.span.start, chunk.span.start, chunk.span.end);
    }
}

void insert(ChunkedPart& part, Insertion insertion) {
    auto& [offset, text] = insertion;
    const std::size_t size = text.part.markdown.size();
    text.part.source_map.push_back({.start = size, .location = location_at(part.part.source_map, offset)});
    std::erase_if(part.part.source_map, [&](const Mark& mark) { return mark.start == offset; });
    shift(part, offset, size);
    shift(text, 0, offset);
    const auto put_in = [&](auto& into, const auto& added, auto start_of) {
        into.insert_range(std::ranges::lower_bound(into, offset, {}, start_of), added);
    };
    part.part.markdown.insert(offset, text.part.markdown);
    put_in(part.part.source_map, text.part.source_map, &Mark::start);
    put_in(part.part.turns, text.part.turns, &Turn::label_start);
    put_in(part.chunks, text.chunks, [](const Chunk& chunk) { return chunk.span.start; });
}

}  // namespace

ChunkedPart weave(ChunkedPart part, std::span<const Anchor> anchors) {
    const std::set<std::size_t> seams = seams_of(part);
    std::vector<Insertion> insertions;
    for (const Anchor& anchor : anchors) {
        insertions.push_back({.offset = *seams.lower_bound(std::min(anchor.span.end, *seams.rbegin())),
                              .text = chunk_annotation(part, anchor)});
    }
    // From the back, so that the offsets of those still to come hold.
    std::ranges::stable_sort(insertions, {}, &Insertion::offset);
    for (Insertion& insertion : insertions | std::views::reverse) {
        insert(part, std::move(insertion));
    }
    return part;
}

}  // namespace recount
