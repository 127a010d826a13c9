#include <algorithm>

#include <fmt/format.h>

#include "base/stop.hpp"
#include "base/text.hpp"
#include "pipeline/committer.hpp"
#include "pipeline/deletions.hpp"
#include "pipeline/estimate.hpp"
#include "pipeline/inventory.hpp"
#include "pipeline/kept_materials.hpp"
#include "pipeline/pipeline.hpp"
#include "pipeline/record_reader.hpp"
#include "sources/watcher.hpp"
#include "store/census.hpp"
#include "store/cutting.hpp"
#include "store/outage.hpp"
#include "store/queued_materials.hpp"
#include "store/scrubbing.hpp"
#include "store/speakers.hpp"
#include "store/store_lock.hpp"

namespace recount {
namespace {

/// All that the store will know once the request's are added, as one text.
std::string owners_of(Store& store, const IngestRequest& request) {
    std::vector<std::string> names = list_owners(store);
    names.append_range(request.owners);
    std::ranges::transform(names, names.begin(),
                           [](const std::string& name) { return fold_case(one_line(name)); });
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
    return join(names, "\n");
}

/// Without those that lie in another, which would be read twice.
std::vector<Root> open_roots(const Config& config, const IngestRequest& request) {
    if (!request.import_prefix.empty() && request.paths.size() > 1) {
        fail(ErrorCode::usage, "--import-prefix stands in for one path.",
             "Ingest each path with its own prefix.");
    }
    Store store(config.store, Store::Mode::existing);
    const std::string owners = owners_of(store, request);
    std::vector<Root> roots;
    for (const std::string& path : request.paths) {
        Root root =
            open_root(store, config, path, request.import_prefix, request.options, request.globs, owners);
        const auto holds = [](const Root& outer, const Root& inner) {
            return (inner.path + "/").starts_with(outer.path + "/");
        };
        if (std::ranges::none_of(roots, [&](const Root& earlier) { return holds(earlier, root); })) {
            std::erase_if(roots, [&](const Root& earlier) { return holds(root, earlier); });
            roots.push_back(std::move(root));
        }
    }
    return roots;
}

std::uint64_t pending_bytes(const std::vector<Scan>& scans) {
    std::uint64_t bytes = 0;
    for (const Scan& scan : scans) {
        for (const PendingFile& file : scan.pending) {
            bytes += file.stamp.size;
        }
    }
    return bytes;
}

std::vector<Scan> discover_all(Store& store, std::span<const Root> roots, const IngestRequest& request,
                               MaterialReader& reader, Progress& progress) {
    progress.begin("discover", "files", 0);
    const DiscoveryOptions options{.globs = request.globs, .trusts_known = request.only_stages};
    std::vector<Scan> scans;
    for (const Root& root : roots) {
        scans.push_back(discover(store, root, options, reader, progress));
    }
    progress.begin("index", "bytes", pending_bytes(scans));
    return scans;
}

std::vector<Material> deletions_of(Store& store, const Scan& scan, const IngestRequest& request,
                                   Summary& summary) {
    const DeletionMode mode = request.is_confirmed ? DeletionMode::confirmed : DeletionMode::guarded;
    return request.syncs_deletions ? find_deletions(store, scan, mode, summary) : std::vector<Material>();
}

/// Where a run tells what it does.
struct Accounts {
    Manifest& manifest;
    Progress& progress;
    Summary& summary;
};

/// Takes every material as far as the keyword index. Returns whether that left spare files.
bool index_roots(Store& store, const Config& config, std::span<const Root> roots,
                 const IngestRequest& request, GivenMetadata& given, Accounts accounts) {
    auto& [manifest, progress, summary] = accounts;
    const ObjectFolder objects(store);
    Committer committer(config, summary, &manifest, progress);
    MaterialReader reader(store, config, objects, given, committer,
                          request.only_stages ? MaterialStatus::prepared : MaterialStatus::processed);
    if (request.only_queues) {
        reader.leave_files_to_workers();
    }
    std::vector<Scan> scans = discover_all(store, roots, request, reader, progress);

    RecordReader records(store, config, objects, given, committer, reader);
    Intake(store, config, request.globs, reader, records, progress).read(scans);
    committer.finish();

    for (const Scan& scan : scans) {
        withdraw_deleted(store, deletions_of(store, scan, request, summary), summary);
    }
    if (std::string note = given.unmatched_note(); !note.empty()) {
        summary.notes.push_back(std::move(note));
    }
    return reader.has_spare_files();
}

/// Stores each root's options, and returns its path. One that held only what was forgotten is not recorded.
std::vector<std::string> record_roots(Store& store, std::span<const Root> roots) {
    std::vector<std::string> paths;
    for (const Root& root : roots) {
        const std::vector<std::string> forgotten = find_forgotten(store, file_document_id(root.source));
        if (forgotten.empty() || find_material(store, root.source) || has_materials_in(store, root.source)) {
            put_root_options(store, root.source, root.options);
            paths.push_back(root.path);
        } else {
            paths.push_back(stand_in_for(forgotten.front()).path);
        }
    }
    return paths;
}

}  // namespace

Summary Pipeline::ingest(const IngestRequest& request) {
    const Time started = Time::now();
    // All that the user may have got wrong comes before the store is created.
    const std::vector<Root> roots = open_roots(config_, request);
    GivenMetadata given(request.meta, request.meta_file, config_);

    Store store(config_.store, Store::Mode::create);
    refresh_keyword_index(store);
    settle_cutting(store);
    add_owners(store, request.owners);
    std::optional<StoreLock> lock(std::in_place, store, StoreLock::Purpose::adding);
    Progress progress(config_.store.folder() / "progress.json", observer_);
    Manifest manifest(config_, roots, record_roots(store, roots));
    Summary summary{.manifest = manifest.path()};
    bool has_spare_files = false;
    try {
        has_spare_files = index_roots(store, config_, roots, request, given, {manifest, progress, summary});
    } catch (...) {
        (void)attempt([&] { manifest.flush(stop_requested() ? "interrupted" : "failed"); });
        throw;
    }
    manifest.flush("finished");
    record_roots(store, roots);  // One that was not recorded may have given other documents by now.
    lock.reset();
    if (has_spare_files) {
        const StoreLock erasing(store, StoreLock::Purpose::erasing);
        remove_spare_files(store);
    }
    progress.set_counts(counts_to_json(summary));
    if (request.only_queues) {
        queue_kept(store, config_);
    }
    remove_idle_conversions(store);
    run_later_stages(store, request.through, progress, summary);
    record_run(store, "ingest", started, counts_to_json(summary).set("finished_at", Time::now()).text());
    return summary;
}

Summary Pipeline::dry_run(const IngestRequest& request) {
    const std::vector<Root> roots = open_roots(config_, request);
    GivenMetadata given(request.meta, request.meta_file, config_);
    Store store(config_.store, Store::Mode::existing);
    Progress progress({}, observer_);
    Inventory inventory;
    Summary& summary = inventory.summary();
    const ObjectFolder objects(store);
    MaterialReader reader(store, config_, objects, given, inventory, MaterialStatus::processed);
    Estimator estimator(config_, reader, Estimator::Sampling::some);
    std::vector<Scan> scans = discover_all(store, roots, request, reader, progress);
    Intake(store, config_, request.globs, reader, estimator, progress).read(scans);
    for (const Scan& scan : scans) {
        for (const Material& material : deletions_of(store, scan, request, summary)) {
            summary.documents.deleted += would_withdraw(store, material) ? 1 : 0;
        }
    }
    ModelEstimate waiting(config_);
    waiting.add_pending(store, request.through);
    estimator.complete(summary, request.through, waiting);
    return summary;
}

Json Pipeline::discover(const IngestRequest& request) {
    const std::vector<Root> roots = open_roots(config_, request);
    Store store(config_.store, Store::Mode::existing);
    Progress progress({}, observer_);
    Inventory inventory;
    GivenMetadata none;
    const ObjectFolder objects(store);
    MaterialReader reader(store, config_, objects, none, inventory, MaterialStatus::processed);
    Estimator looker(config_, reader, Estimator::Sampling::none);
    std::vector<Scan> scans = discover_all(store, roots, request, reader, progress);
    Intake(store, config_, request.globs, reader, looker, progress).read(scans);
    return inventory.to_json();
}

void Pipeline::watch(const IngestRequest& request, const SummaryObserver& report) {
    std::vector<std::string> paths;
    for (const Root& root : open_roots(config_, request)) {
        paths.push_back(root.path);
    }
    Watcher watcher(paths, config_.store.folder());
    report(ingest(request));
    IngestRequest again = request;
    again.is_confirmed = false;  // A yes was for what was missing then, not for a drive that goes later.
    while (watcher.wait()) {
        const Result<Summary> summary = attempt([&] { return ingest(again); });
        if (!summary && is_outage(summary.error())) {
            report(ingest(again));  // It waits for the server.
            continue;
        }
        // A root that is gone may come back, as when an editor replaces a file.
        if (summary || summary.error().code != ErrorCode::not_found) {
            report(require(summary));
        }
    }
}

}  // namespace recount
