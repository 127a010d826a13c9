#include "exports/qdrant/sync.hpp"

#include <ranges>

#include <fmt/format.h>

#include "base/stop.hpp"
#include "exports/qdrant/editions.hpp"
#include "exports/qdrant/setup.hpp"
#include "store/vector_index.hpp"

namespace recount {
namespace {

/// Front matter can bring any number of keys, and each index costs the server memory.
constexpr std::size_t most_indexed_keys = 32;

std::size_t dimensions_for(Store& store, const Embedder& embedder) {
    const std::size_t known = dimensions_of(store, find_generation(store, embedder.generation()));
    return known > 0 ? known : require(embedder.embed_query("dimensions")).size();
}

class CollectionSync {
public:
    CollectionSync(Store& store, Collection& collection, const SyncRequest& request)
        : store_(store),
          collection_(collection),
          request_(request),
          mark_(store_mark(store)),
          recipe_{.layout = PayloadLayout(request.fields), .splitter = request.splitter} {}

    SyncReport run() {
        const std::optional<CollectionShape> found = collection_.describe();
        const Result<void> ready = attempt([&] { prepare(found); });
        // What is gone is removed even if nothing can be sent, unless no store ever exported to the
        // collection.
        if (!found || !found->indexes.contains(store_path)) {
            require(ready);
        }
        // In this order, so that what another host has just sent is never taken for outdated.
        holdings_ = find_holdings(collection_, mark_);
        wanted_ = current_editions(store_, recipe_);
        remove_gone();
        require(ready);
        send_changed();
        note_other_stores();
        return std::move(report_);
    }

private:
    void prepare(const std::optional<CollectionShape>& found) {
        const Embedder& embedder = *require(request_.embedder);
        recipe_.generation = embedder.generation();
        const PayloadIndexes indexes =
            recipe_.layout.indexes(commonest_field_keys(store_, most_indexed_keys));
        const std::size_t dimensions = dimensions_for(store_, embedder);
        recipe_.has_sparse = set_up(collection_, found, dimensions, indexes, report_.notes).has_sparse;
    }

    void remove_gone() {
        std::vector<std::string> editions;
        std::set<std::string_view> documents;
        for (const auto& [name, holding] : holdings_) {
            const auto wanted = wanted_.find(holding.document);
            if (wanted == wanted_.end()) {
                editions.push_back(name);
                documents.insert(holding.document);
            } else if (wanted->second != name) {
                (holding.is_whole ? outdated_[holding.document] : editions).push_back(name);
            }
        }
        remove_editions(collection_, mark_, editions);
        report_.removed = documents.size();
    }

    [[nodiscard]] bool is_held(const std::string& edition) const {
        const auto holding = holdings_.find(edition);
        return holding != holdings_.end() && holding->second.is_whole;
    }

    void send_changed() {
        PointSender sender(collection_, {.mark = mark_,
                                         .embedder = require(request_.embedder),
                                         .threads = request_.threads,
                                         .has_sparse = recipe_.has_sparse});
        request_.on_start(static_cast<std::size_t>(std::ranges::count_if(
            wanted_ | std::views::values, [&](const auto& name) { return !is_held(name); })));
        for (const auto& [document, name] : wanted_) {
            throw_if_stopped();
            const bool waits = !is_held(name) && !send_edition({.document = document, .name = name}, sender);
            if (waits) {
                waiting_.insert(document);
            }
            // Text that was edited away goes even where nothing can replace it yet.
            for (const std::string& old : outdated_[document]) {
                if (!waits || !is_same_version(old, name)) {
                    sender.retire(old, name);
                }
            }
        }
        sender.flush();
        report_.points_sent = sender.points_sent();
        take_back(sender.refusals());
        report_.waiting = waiting_.size();
        report_.unchanged = wanted_.size() - report_.sent - report_.waiting - report_.left_out.size();
    }

    bool send_edition(const Edition& edition, PointSender& sender) {
        const bool is_whole =
            each_point(store_, recipe_, edition, holdings_[edition.name].indexes, [&](OutgoingPoint point) {
                if (recipe_.splitter) {
                    request_.on_window(point.text);
                }
                begun_.try_emplace(edition.document, edition.name);
                sender.add(std::move(point));
            });
        request_.on_document();
        return is_whole;
    }

    /// Of what was begun, nothing may stay that cannot become whole, or was edited or forgotten meanwhile.
    void take_back(const Refusals& refusals) {
        const EditionNames now = begun_.empty() ? EditionNames() : current_editions(store_, recipe_);
        std::vector<std::string> editions;
        for (const auto& [document, name] : begun_) {
            if (const auto current = now.find(document); current == now.end() || current->second != name) {
                editions.push_back(name);
                waiting_.insert(document);
            } else if (refusals.contains(name)) {
                waiting_.erase(document);
                editions.push_back(name);
                const auto stored = find_document(store_, document);
                report_.left_out.push_back(
                    {.source = stored ? stored->document.source : document, .reason = refusals.at(name)});
            } else if (!waiting_.contains(document)) {
                ++report_.sent;
            }
        }
        remove_editions(collection_, mark_, editions);
    }

    /// They may be of a store that was deleted and made anew, and would then stay unnoticed for good.
    void note_other_stores() {
        if (const std::size_t points = count_points_of_other_stores(collection_, mark_); points > 0) {
            report_.notes.push_back(
                fmt::format("Points of other stores, which are left alone: {}. Their {} is not {}.", points,
                            store_path, mark_));
        }
    }

    Store& store_;
    Collection& collection_;
    const SyncRequest& request_;
    std::string mark_;
    PointRecipe recipe_;
    Holdings holdings_;
    EditionNames wanted_;
    std::map<std::string, std::vector<std::string>> outdated_;  ///< Editions, by their document.
    EditionNames begun_;
    std::set<std::string> waiting_;
    SyncReport report_;
};

}  // namespace

SyncReport sync_collection(Store& store, Collection& collection, const SyncRequest& request) {
    return CollectionSync(store, collection, request).run();
}

}  // namespace recount
