#include <algorithm>
#include <ranges>

#include "base/stop.hpp"
#include "convert/pictures.hpp"
#include "pipeline/annotations/annotating.hpp"
#include "pipeline/annotations/weaving.hpp"
#include "store/annotated_parts.hpp"
#include "store/annotations.hpp"
#include "store/store_lock.hpp"

namespace recount {
namespace {

constexpr std::size_t parts_per_commit = 200;

void annotate_part(Store& store, PartId id, bool with_links, Summary& summary) {
    const std::optional<StoredPart> stored = load_live_part(store, id);
    if (!stored) {
        return;
    }
    std::vector<Anchor> anchors = find_picture_anchors(store, id, stored->part);
    if (with_links) {
        anchors.append_range(find_link_anchors(stored->part));
    }
    std::set<std::string> present = annotations_in(stored->part);
    std::vector<Anchor> ready;
    for (Anchor& anchor : anchors) {
        anchor.annotation = use_annotation(store, anchor.annotation, id);
        if (has_text(anchor.annotation) && present.insert(anchor.annotation.key).second) {
            ready.push_back(anchor);
        }
    }
    if (!ready.empty()) {
        // The old part stays unmarked, so that it is annotated again should its text come back.
        PackedPart woven = pack_part(ObjectFolder(store), weave(load_chunked_part(store, id), ready), {});
        ChunkCounts counts;
        id = replace_part(store, id, std::move(woven), counts);
        summary.chunks.added += counts.added;
        for (const Anchor& anchor : anchors) {
            use_annotation(store, anchor.annotation, id);
        }
    }
    release_claims(store, id);
    mark_annotated(store, id, with_links);
}

}  // namespace

void attach_annotations(Store& store, const Config& config, Summary& summary) {
    // What was paid for stays with its record, also once its route is switched off.
    const bool with_links =
        config.multimodal.enables_remote_media || has_annotations(store, DerivationKind::remote_summary);
    if (!with_links && !keeps_pictures(config) && !has_annotations(store, DerivationKind::vision)) {
        return;
    }
    const std::vector<PartId> due = list_parts_to_annotate(store, with_links, picture_types);
    for (const auto batch : due | std::views::chunk(parts_per_commit)) {
        throw_if_stopped();
        const StoreLock adding(store, StoreLock::Purpose::adding);
        auto transaction = store.transaction();
        for (const PartId part : batch) {
            annotate_part(store, part, with_links, summary);
        }
        transaction.commit();
    }
}

}  // namespace recount
