#include "pipeline/forgetting.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "api/export_collection.hpp"
#include "api/export_folders.hpp"
#include "api/naming.hpp"
#include "api/operation.hpp"
#include "store/footprint.hpp"
#include "store/materials.hpp"
#include "store/pictures.hpp"
#include "store/tombstones.hpp"

namespace recount {
namespace {

constexpr std::size_t most_copies = 100;

struct Targets {
    std::map<std::string, BuriedDocument> documents;  ///< By ID.
    std::set<std::string> forgotten;                  ///< Earlier.

    void add(const std::string& id, const std::string& source) { documents.try_emplace(id, id, source); }
};

std::vector<std::string> forgotten_by_name(Store& store, const std::string& name) {
    for (const std::string& id : possible_ids(name)) {
        if (auto found = find_forgotten(store, id); !found.empty()) {
            return found;
        }
    }
    return {};
}

/// A file that gave no document, such as one that waits for a converter, may still be kept.
void add_files_without_documents(Store& store, const std::string& name, Targets& targets, bool& is_found) {
    if (const auto file = find_named_file(store, name)) {
        each_material_under(store, file->source, [&](const Material& material) {
            if (material.status != MaterialStatus::opened &&
                (!material.was_ingested() || has_picture(store, material.source))) {
                targets.add(file_document_id(material.source), material.source);
                is_found = true;
            }
        });
    }
}

/// What a model saw in a picture is part of its record's text, and cannot be erased apart from that.
void require_records_of_pictures(Store& store, const Targets& targets) {
    for (const BuriedDocument& target : targets.documents | std::views::values) {
        for (const std::string& record : documents_describing(store, target.source)) {
            if (!targets.documents.contains(record)) {
                fail(ErrorCode::usage,
                     fmt::format("{} is described in the text of {}.", target.source, record),
                     "Forget that record, which takes its pictures with it.");
            }
        }
    }
}

Targets targets_of(Store& store, const std::vector<std::string>& names) {
    Targets targets;
    for (const std::string& name : names) {
        const std::vector<StoredDocument> documents = find_named_documents(store, name);
        bool is_found = !documents.empty();
        for (const StoredDocument& stored : documents) {
            targets.add(stored.document.id, stored.document.source);
        }
        add_files_without_documents(store, name, targets, is_found);
        if (!is_found) {
            const std::vector<std::string> forgotten = forgotten_by_name(store, name);
            if (forgotten.empty()) {
                fail_as_unknown(store, name);
            }
            targets.forgotten.insert(forgotten.begin(), forgotten.end());
        }
    }
    require_records_of_pictures(store, targets);
    return targets;
}

Json document_to_json(Store& store, const BuriedDocument& document) {
    const Footprint footprint = footprint_of(store, document.id);
    return Json::object({{"id", document.id},
                         {"source", document.source},
                         {"versions", footprint.versions},
                         {"passages", footprint.passages},
                         {"claims", footprint.claims},
                         {"facts", footprint.facts}});
}

Json copy_to_json(const Copy& copy) {
    return Json::object({{"id", copy.id},
                         {"source", copy.source},
                         {"same_bytes", copy.has_same_bytes},
                         {"shared_phrases", copy.shared_phrases}});
}

/// What would go, and what would stay.
Json describe(Store& store, const Targets& targets) {
    std::vector<std::string> ids;
    std::set<std::string> originals;
    Json documents = Json::array();
    for (const auto& [id, document] : targets.documents) {
        ids.push_back(id);
        documents.push(document_to_json(store, document));
        std::error_code ignored;
        if (const auto file = find_carrier(store, document.source);
            file && std::filesystem::exists(file->path, ignored)) {
            originals.insert(file->path);
        }
    }
    const std::vector<Copy> copies = find_copies(store, ids);
    const std::span listed = std::span(copies).first(std::min(most_copies, copies.size()));
    return Json::object({{"documents", documents},
                         {"already_forgotten", Json::array_of(targets.forgotten, std::identity())},
                         {"copies", Json::array_of(listed, copy_to_json)},
                         {"truncated", copies.size() > most_copies},
                         {"originals", Json::array_of(originals, std::identity())}});
}

void require_consent(const Call& call, Json plan) {
    if (call.arguments.flag("yes")) {
        return;
    }
    if (!call.observer.confirm) {
        fail(ErrorCode::usage, "Forgetting cannot be undone, and there is no terminal to ask on.",
             "See what would go with --dry-run, and then give --yes.");
    }
    if (!call.observer.confirm(plan.set("dry_run", true))) {
        fail(ErrorCode::interrupted, "Nothing was erased.");
    }
}

Answer lift(const Call& call) {
    Store& store = call.workspace.store();
    const bool is_dry_run = call.arguments.flag("dry_run");
    std::set<std::string> ids;
    for (const std::string& name : call.arguments.texts("documents")) {
        const std::vector<std::string> forgotten = forgotten_by_name(store, name);
        if (forgotten.empty()) {
            fail(ErrorCode::not_found, fmt::format("Nothing called \"{}\" was forgotten.", name),
                 "After an ingest, `recount list materials --where source=forgotten:` gives IDs.");
        }
        ids.insert(forgotten.begin(), forgotten.end());
    }
    if (!is_dry_run) {
        auto transaction = store.transaction();
        for (const std::string& id : ids) {
            lift_tombstone(store, id);
        }
        transaction.commit();
    }
    return {.json =
                Json::object({{"lifted", Json::array_of(ids, std::identity())}, {"dry_run", is_dry_run}})};
}

Answer forget_documents(const Call& call) {
    if (call.arguments.flag("lift")) {
        return lift(call);
    }
    Store& store = call.workspace.store();
    Targets targets;
    Json plan;
    {
        const auto snapshot = store.snapshot();
        targets = targets_of(store, call.arguments.texts("documents"));
        plan = describe(store, targets);
    }
    plan.set("exported_folders", unattended_exports(call.workspace));
    plan.set("exported_collections", unattended_collections(call.workspace));
    const bool is_dry_run = call.arguments.flag("dry_run");
    if (!is_dry_run && !targets.documents.empty()) {
        require_consent(call, plan);
        forget(store, call.workspace.config(),
               targets.documents | std::views::values | std::ranges::to<std::vector>());
    }
    return {.json = plan.set("dry_run", is_dry_run)};
}

}  // namespace

Operation forget_operation() {
    using enum Parameter::Type;
    return {"forget",
            "Erase documents and all that came only from them, and keep later ingests from reading them.",
            {{"documents", texts, "DOCUMENT", "IDs, paths or the keys of notes.",
              Parameter::Place::required_positional},
             {"dry_run", flag, "", "Say what would go and which copies would stay, and write nothing."},
             {"yes", flag, "", "Do not ask."},
             {"lift", flag, "", "Let documents that were forgotten be ingested again."}},
            true,
            forget_documents,
            Reach::local};
}

}  // namespace recount
