#include "exports/qdrant/editions.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/stop.hpp"
#include "store/exported.hpp"
#include "store/passages.hpp"
#include "store/vector_index.hpp"
#include "store/vector_search.hpp"

namespace recount {
namespace {

/// Raise it whenever the same document gives other points, to have all sent again.
constexpr std::string_view points_version = "1";

struct EditionHead {
    CurrentVersion version;
    Json shared_metadata;
    std::string name;
};

EditionHead describe(Store& store, const PointRecipe& recipe, const StoredDocument& stored) {
    const CurrentVersion version = current_version(store, stored);
    Json metadata = recipe.layout.describe(stored.document, version.hash);
    const auto& splitter = recipe.splitter;
    const std::string cuts =
        splitter ? fmt::format("{} {} {}", name_of(splitter->strategy), splitter->size, splitter->overlap)
                 : "";
    const Digest digest =
        hash_fields({points_version, recipe.generation, cuts, recipe.has_sparse ? "sparse" : "",
                     metadata.text(), fingerprint_of(store, stored.representation).bytes()});
    return {.version = version,
            .shared_metadata = std::move(metadata),
            .name = edition_name(version.hash, digest)};
}

/// What one snapshot showed of a document. Passages are loaded later, one by one, so that memory stays small.
struct EditionContents {
    EditionHead head;
    GenerationId generation;
    std::vector<PassageToSend> passages;
    std::vector<std::string> windows;
};

std::optional<EditionContents> load_contents(Store& store, const PointRecipe& recipe,
                                             const Edition& edition) {
    const auto snapshot = store.snapshot();
    const std::optional<StoredDocument> stored = find_document(store, edition.document);
    if (!stored || stored->document.state != DocumentState::current) {
        return std::nullopt;
    }
    EditionContents contents{.head = describe(store, recipe, *stored),
                             .generation = find_generation(store, recipe.generation)};
    if (contents.head.name != edition.name) {
        return std::nullopt;
    }
    if (recipe.splitter) {
        std::string markdown;
        each_markdown_part(store, stored->representation, [&](std::string_view part) { markdown += part; });
        contents.windows = split_into_windows(markdown, *recipe.splitter);
    } else {
        contents.passages = passages_to_send(store, *stored);
    }
    const auto lacks_vector = [&](const PassageToSend& passage) {
        return load_vector(store, contents.generation, passage.chunk).empty();
    };
    if (std::ranges::any_of(contents.passages, lacks_vector)) {
        return std::nullopt;
    }
    return contents;
}

}  // namespace

EditionNames current_editions(Store& store, const PointRecipe& recipe) {
    EditionNames names;
    each_document(store, {}, [&](const StoredDocument& stored) {
        throw_if_stopped();
        names.emplace(stored.document.id, describe(store, recipe, stored).name);
        return true;
    });
    return names;
}

bool each_point(Store& store, const PointRecipe& recipe, Edition edition,
                const std::set<std::size_t>& present, const std::function<void(OutgoingPoint)>& take) {
    std::optional<EditionContents> contents = load_contents(store, recipe, edition);
    if (!contents) {
        return false;
    }
    edition.total = contents->passages.size() + contents->windows.size();
    for (std::size_t index = edition.total; index-- > 0;) {
        if (present.contains(index)) {
            continue;
        }
        OutgoingPoint point{.edition = edition, .index = index};
        std::optional<Passage> passage;
        if (recipe.splitter) {
            point.text = std::move(contents->windows[index]);
        } else {
            const auto snapshot = store.snapshot();
            passage = load_passage(store, contents->passages[index].key);
            const std::string vector =
                passage ? load_vector(store, contents->generation, passage->chunk) : "";
            // A part's key can be used again once its document is forgotten.
            if (!passage || vector.empty() || passage->document != edition.document) {
                return false;
            }
            point.text = passage->text;
            point.vector = direction_of(vector);
        }
        point.metadata = point_metadata(contents->head.shared_metadata, contents->head.version, index,
                                        edition.total, point.text, passage ? &*passage : nullptr);
        take(std::move(point));
    }
    return true;
}

}  // namespace recount
