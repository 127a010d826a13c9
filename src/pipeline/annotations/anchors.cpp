#include "pipeline/annotations/anchors.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <ranges>

#include "base/text.hpp"
#include "chunk/blocks.hpp"
#include "convert/pictures.hpp"
#include "convert/transcript.hpp"
#include "pipeline/annotations/links.hpp"
#include "store/annotated_parts.hpp"
#include "store/annotations.hpp"
#include "store/pictures.hpp"

namespace recount {
namespace {

constexpr std::size_t key_length = 26;
constexpr std::size_t most_parent_bytes = 6000;

std::string annotation_key(std::initializer_list<std::string_view> fields) {
    return hash_fields(fields).abbreviated(key_length);
}

std::string unescaped(std::string_view text) {
    return one_line(replace_all(text, "\\", ""));
}

/// Tells which attachments the lines of `write_attachments` name. Those of one name are taken in turn.
class AttachmentLines {
public:
    explicit AttachmentLines(const std::vector<Attachment>& attachments) {
        for (const Attachment& attachment : attachments) {
            by_name_[unescaped(attachment.name)].push_back(&attachment);
            longest_name_ = std::max(longest_name_, attachment.name.size());
        }
    }

    [[nodiscard]] bool has_namesakes() const {
        return std::ranges::any_of(by_name_, [](const auto& entry) {
            const auto is_other = [&](const Attachment* one) { return one->path != entry.second[0]->path; };
            return std::ranges::any_of(entry.second, is_other);
        });
    }

    /// Visits each attachment that the part names, with the span of its line and of the turn before that.
    void walk(const Part& part, const std::function<void(const Attachment&, Span)>& visit) {
        std::optional<std::size_t> message;
        for (const Block& block : find_blocks(part)) {
            if (block.turn != nullptr) {
                message = is_annotation(*block.turn) ? message : block.span.start;
                continue;
            }
            if (const std::string_view line = block.span.of(part.markdown); line.starts_with(attached_word)) {
                for (const Attachment* attachment : take(unescaped(line))) {
                    visit(*attachment, {.start = message.value_or(block.span.start), .end = block.span.end});
                }
            }
            message.reset();
        }
    }

private:
    /// Senders and names may themselves hold what parts them, so each possible name is tried.
    std::vector<const Attachment*> take(std::string_view line) {
        std::vector<const Attachment*> taken;
        for (std::size_t start = 2; start < line.size(); ++start) {
            if (line.substr(start - 2, 2) != ": " && line.substr(start - 2, 2) != ", ") {
                continue;
            }
            for (std::size_t end = start; end < line.size() && end - start < longest_name_;) {
                end = std::min(line.find(", ", end + 1), line.size());
                if (const auto found = by_name_.find(line.substr(start, end - start));
                    found != by_name_.end() && !found->second.empty()) {
                    taken.push_back(found->second.front());
                    found->second.pop_front();
                    start = end;
                    break;
                }
            }
        }
        return taken;
    }

    std::map<std::string, std::deque<const Attachment*>, std::less<>> by_name_;
    std::size_t longest_name_ = 0;
};

bool is_picture(Store& store, const PartOrigin& origin, const Attachment& attachment) {
    return !attachment.path.empty() &&
           (has_picture_name(attachment.path) || has_picture_name(attachment.name) ||
            find_picture(store, origin.family, origin.source, attachment.path));
}

/// The source's own passages that the span reaches into.
auto passages_within(auto& stored, Span span) {
    const auto ends_before = [&](const StoredPart::Passage& one) { return one.span.end <= span.start; };
    const auto starts_within = [span](const StoredPart::Passage& one) { return one.span.start < span.end; };
    const auto is_sources = [&stored](const StoredPart::Passage& one) {
        const auto derivation = location_at(stored.part.source_map, one.span.start).derivation;
        return !derivation || (derivation->kind != DerivationKind::vision &&
                               derivation->kind != DerivationKind::remote_summary);
    };
    return std::ranges::subrange(std::ranges::partition_point(stored.passages, ends_before),
                                 stored.passages.end()) |
           std::views::take_while(starts_within) | std::views::filter(is_sources);
}

}  // namespace

std::vector<Anchor> find_picture_anchors(Store& store, PartId id, const Part& part) {
    const PartOrigin origin = load_part_origin(store, id);
    std::vector<Anchor> anchors;
    if (origin.is_first && origin.attachments.empty() &&
        std::ranges::contains(picture_types, origin.file_type)) {
        anchors.push_back({.annotation = {.key = annotation_key({"picture", origin.hash.bytes()})},
                           .name = "the picture",
                           .span = trim_span(part.markdown, {.end = part.markdown.size()})});
    }
    if (std::ranges::all_of(origin.attachments, [](const Attachment& one) { return one.path.empty(); })) {
        return anchors;
    }
    AttachmentLines lines(origin.attachments);
    if (!origin.is_first && lines.has_namesakes()) {
        lines.walk(load_parts_before(store, id), [](const Attachment& /*earlier*/, Span /*span*/) {});
    }
    lines.walk(part, [&](const Attachment& attachment, Span span) {
        if (is_picture(store, origin, attachment)) {
            anchors.push_back({.annotation = {.key = annotation_key({origin.document, attachment.path}),
                                              .reference = attachment.path},
                               .name = unescaped(attachment.name),
                               .span = span});
        }
    });
    return anchors;
}

std::vector<Anchor> find_link_anchors(const Part& part) {
    std::vector<Anchor> anchors;
    for (MediaLink& link : find_media_links(part.markdown)) {
        const auto turn = std::ranges::upper_bound(part.turns, link.span.start, {},
                                                   [](const Turn& one) { return one.span.end; });
        // Following the links in what was fetched would have no end.
        if (turn != part.turns.end() && turn->label_start <= link.span.start &&
            (is_annotation(*turn) || is_backstage(turn->speaker.role))) {
            continue;
        }
        anchors.push_back({.annotation = {.key = annotation_key({"link", link.url}),
                                          .kind = DerivationKind::remote_summary,
                                          .reference = link.url,
                                          .state = link.refusal.empty() ? AnnotationState::pending
                                                                        : AnnotationState::refused,
                                          .reason = std::move(link.refusal)},
                           .name = link.url,
                           .span = link.span});
    }
    return anchors;
}

std::set<std::string> annotations_in(const Part& part) {
    std::set<std::string> keys;
    for (const Turn& turn : part.turns) {
        if (is_annotation(turn)) {
            keys.insert(turn.native_id.substr(annotation_prefix.size()));
        }
    }
    return keys;
}

bool has_text(const Annotation& annotation) {
    return !std::ranges::all_of(annotation.texts, &std::string::empty);
}

void mark_unseen_pictures(Store& store, PartId id, StoredPart& stored) {
    const std::set<std::string> present = annotations_in(stored.part);
    for (const Anchor& anchor : find_picture_anchors(store, id, stored.part)) {
        const Annotation known = find_annotation(store, anchor.annotation.key).value_or(anchor.annotation);
        if (!present.contains(known.key) && (known.state == AnnotationState::pending || has_text(known))) {
            for (StoredPart::Passage& passage : passages_within(stored, anchor.span)) {
                passage.awaits_vision = true;
            }
        }
    }
}

std::string parent_text(const StoredPart& stored, const Anchor& anchor) {
    std::string text;
    for (const StoredPart::Passage& passage : passages_within(stored, anchor.span)) {
        text.append(text.empty() ? passage.context : "").append("\n\n");
        text.append(passage.span.of(stored.part.markdown));
    }
    return std::string(trim(utf8_prefix(text, most_parent_bytes)));
}

}  // namespace recount
