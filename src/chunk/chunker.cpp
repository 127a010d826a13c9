#include "chunk/chunker.hpp"

#include <algorithm>
#include <span>

#include "base/markdown.hpp"
#include "base/text.hpp"
#include "chunk/blocks.hpp"
#include "chunk/context.hpp"
#include "chunk/pack.hpp"
#include "chunk/section_roles.hpp"
#include "domain/chunk_hash.hpp"

namespace recount {
namespace {

bool is_backstage(const Piece& piece) {
    return piece.turn != nullptr && is_backstage(piece.turn->speaker.role);
}

bool is_labelled_turn(const Piece& piece) {
    return piece.turn != nullptr && piece.turn->label_start < piece.turn->span.start;
}

/// The offsets at which the page, slide, sheet or derivation changes. Text from a recording also breaks at
/// each new time, so that a passage cites the second at which it is heard or seen.
std::vector<std::size_t> page_breaks(std::span<const Mark> marks) {
    std::vector<std::size_t> breaks;
    Location last;
    for (const Mark& mark : marks) {
        last.seconds = mark.location.derivation ? last.seconds : mark.location.seconds;
        last.region = mark.location.region;
        if (mark.location != last) {
            breaks.push_back(mark.start);
            last = mark.location;
        }
    }
    return breaks;
}

/// Where the span starts, but with a region that takes in all of it.
Location location_of(const std::vector<Mark>& marks, Span span) {
    Location location = location_at(marks, span.start);
    auto mark = std::ranges::upper_bound(marks, span.start, {}, &Mark::start);
    for (; mark != marks.end() && mark->start < span.end; ++mark) {
        if (const std::optional<Region>& next = mark->location.region) {
            const Region box = location.region.value_or(*next);
            location.region = {.left = std::min(box.left, next->left),
                               .top = std::min(box.top, next->top),
                               .right = std::max(box.right, next->right),
                               .bottom = std::max(box.bottom, next->bottom)};
        }
    }
    return location;
}

/// Walks one part's blocks, gathering runs of those that may share a chunk.
class PartChunker {
public:
    PartChunker(const DocumentContext& document, std::vector<Section>& open_sections, ChunkedPart& result)
        : document_(document),
          open_sections_(open_sections),
          result_(result),
          markdown_(result.part.markdown),
          page_breaks_(page_breaks(result.part.source_map)) {}

    void run() {
        for (const Block& block : find_blocks(result_.part)) {
            if (block.kind == BlockKind::heading) {
                open_section(block);
            } else if (block.kind != BlockKind::rule) {
                bare_heading_.reset();
                add(whole_block(markdown_, block));
            }
        }
        end_section(0);
    }

private:
    void open_section(const Block& block) {
        end_section(block.level);
        const std::string_view lines = block.span.of(markdown_);
        const std::string heading = heading_text(lines.substr(0, lines.find('\n')));
        std::erase_if(open_sections_, [&](const Section& open) { return open.level >= block.level; });
        const SectionRole role = role_of_heading(heading);
        const bool inherits = role == SectionRole::body && !open_sections_.empty();
        open_sections_.push_back({.heading = std::string(utf8_prefix(heading, max_title_bytes)),
                                  .level = block.level,
                                  .role = inherits ? open_sections_.back().role : role,
                                  .start = block.span.start});
        result_.sections.push_back(open_sections_.back());
        if (fits_context_header(document_, heading)) {
            bare_heading_ = block;
        } else {
            add(whole_block(markdown_, block));
        }
    }

    /// A heading that no context header would hold becomes a chunk itself, so that its words can be found.
    void end_section(int next_level) {
        if (bare_heading_ && next_level <= bare_heading_->level) {
            add(whole_block(markdown_, *bare_heading_));
        }
        bare_heading_.reset();
        end_run();
    }

    void add(Piece block) {
        if (!run_.empty() && is_backstage(run_.back()) != is_backstage(block)) {
            end_run();
        }
        for (; next_break_ < page_breaks_.size() && page_breaks_[next_break_] < block.span.end;
             ++next_break_) {
            if (const std::size_t cut = page_breaks_[next_break_]; cut > block.span.start) {
                run_.push_back(block);
                run_.back().span.end = cut;
                block.span.start = cut;
            }
            end_run();
        }
        run_.push_back(block);
    }

    [[nodiscard]] ChunkSize size_of_run() const {
        if (std::ranges::none_of(run_, is_labelled_turn)) {
            return prose_size;
        }
        ChunkSize size = conversation_size;
        size.across_turns = document_.cuts_by_turn ? turns_tokens : size.target;
        return size;
    }

    void end_run() {
        const ChunkSize size = size_of_run();
        pieces_.clear();
        for (const Piece& block : run_) {
            append_split(pieces_, markdown_, block, size.max);
        }
        for (const std::span<const Piece> group : pack(markdown_, pieces_, size)) {
            result_.chunks.push_back(make_chunk(group));
        }
        run_.clear();
    }

    [[nodiscard]] Chunk make_chunk(std::span<const Piece> pieces) const {
        Chunk chunk{.span = {.start = pieces.front().span.start, .end = pieces.back().span.end},
                    .backstage = is_backstage(pieces.front())};
        chunk.location = location_of(result_.part.source_map, chunk.span);
        for (const Section& section : open_sections_) {
            chunk.section.push_back(section.heading);
            chunk.section_role = section.role;
        }
        for (const Piece& piece : pieces) {
            if (piece.turn == nullptr) {
                continue;
            }
            chunk.time = chunk.time ? chunk.time : piece.turn->time;
            if (!std::ranges::contains(chunk.speakers, piece.turn->speaker)) {
                chunk.speakers.push_back(piece.turn->speaker);
            }
        }
        chunk.context = context_header(document_, chunk, pieces.front(), markdown_);
        chunk.hash = hash_of(chunk, markdown_);
        return chunk;
    }

    const DocumentContext& document_;
    std::vector<Section>& open_sections_;
    ChunkedPart& result_;
    std::string_view markdown_;
    std::vector<std::size_t> page_breaks_;
    std::size_t next_break_ = 0;
    std::optional<Block> bare_heading_;  ///< The last heading, until text follows it.
    std::vector<Piece> run_;
    std::vector<Piece> pieces_;
};

}  // namespace

ChunkedPart Chunker::chunk(Part part) {
    ChunkedPart result{.part = std::move(part)};
    PartChunker(context_, open_sections_, result).run();
    return result;
}

}  // namespace recount
