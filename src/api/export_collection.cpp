#include "api/export_collection.hpp"

#include <fmt/format.h>

#include "api/running.hpp"
#include "base/text.hpp"
#include "exports/qdrant/sync.hpp"
#include "inference/embedder_window.hpp"
#include "inference/http.hpp"
#include "store/exported.hpp"

namespace recount {
namespace {

/// About 512 tokens of English, the window of most small models.
constexpr std::size_t safe_window_characters = 2000;

CollectionAddress configured_address(const Settings& settings) {
    return {.url = settings.text("export.qdrant.url"),
            .name = settings.text("export.qdrant.collection"),
            .key_variable = settings.text("export.qdrant.api_key_env")};
}

std::optional<Splitter> splitter_of(const Settings& settings) {
    const auto strategy = from_name<SplitStrategy>(settings.text("splitter.strategy"));
    if (!strategy) {
        return std::nullopt;
    }
    const Splitter splitter{.strategy = *strategy,
                            .size = settings.number("splitter.chunk_size"),
                            .overlap = settings.number("splitter.chunk_overlap")};
    if (splitter.overlap >= splitter.size) {
        fail(ErrorCode::usage,
             fmt::format("splitter.chunk_overlap is {}, and must be below splitter.chunk_size, {}.",
                         splitter.overlap, splitter.size));
    }
    return splitter;
}

Result<const Embedder*> embedder_for_export(Workspace& workspace) {
    if (!workspace.config().embedding) {
        return std::unexpected(Error{.code = ErrorCode::usage,
                                     .problem = "A collection needs vectors, and embedding.provider is none.",
                                     .next_step = "Choose a provider, and run `recount work`."});
    }
    return workspace.embedder(Download::if_missing);
}

/// Counts the windows whose ends the embedder does not read. A server does not tell how much it reads.
class WindowWarning {
public:
    explicit WindowWarning(EmbeddingSettings settings) : settings_(std::move(settings)) {}

    void see(std::string_view window) {
        if (settings_.provider == "local" && !window_) {
            window_.emplace(settings_);
        }
        ++seen_;
        too_long_ +=
            (window_ ? window_->holds(window) : count_code_points(window) <= safe_window_characters) ? 0 : 1;
    }

    void add_to(std::vector<std::string>& notes) const {
        if (too_long_ == 0) {
            return;
        }
        const std::string limit =
            window_ ? fmt::format("the embedder's {} tokens, so meaning finds only their start",
                                  window_->tokens())
                    : fmt::format("{} characters, which may be more than the embedder reads",
                                  safe_window_characters);
        notes.push_back(
            fmt::format("{} of {} windows exceeded {}. Lower splitter.chunk_size, or choose a model that "
                        "reads more.",
                        too_long_, seen_, limit));
    }

private:
    EmbeddingSettings settings_;
    std::optional<EmbedderWindow> window_;
    int seen_ = 0;
    int too_long_ = 0;
};

SyncReport export_to(Workspace& workspace, const CollectionAddress& address,
                     const ProgressObserver& observer) {
    if (address.url.empty() || address.name.empty()) {
        fail(ErrorCode::usage, "An export to Qdrant needs both a URL and a collection.",
             "Give --url and --collection, or set export.qdrant.url and export.qdrant.collection.");
    }
    const Config& config = workspace.config();
    Collection collection(address, config.retry);
    Progress progress({}, observer);
    WindowWarning warning(config.embedding.value_or(EmbeddingSettings{}));
    SyncReport report = sync_collection(workspace.store(), collection,
                                        {.fields = config.metadata.fields,
                                         .splitter = splitter_of(workspace.settings()),
                                         .embedder = embedder_for_export(workspace),
                                         .threads = config.threads,
                                         .on_start =
                                             [&](std::size_t documents) {
                                                 remember_export(workspace.store(), address.label());
                                                 progress.begin("send", "documents", documents);
                                             },
                                         .on_document = [&] { progress.advance(1); },
                                         .on_window = [&](std::string_view window) { warning.see(window); }});
    warning.add_to(report.notes);
    return report;
}

Json to_json(const CollectionAddress& address) {
    return Json::object({{"kind", "qdrant"}, {"url", url_origin(address.url)}, {"collection", address.name}});
}

Json to_json(const CollectionAddress& address, const SyncReport& report) {
    const auto left_to_json = [](const LeftOut& document) {
        return Json::object({{"source", document.source}, {"reason", document.reason}});
    };
    return to_json(address)
        .set("sent", report.sent)
        .set("points_sent", report.points_sent)
        .set("unchanged", report.unchanged)
        .set("removed", report.removed)
        .set("waiting", report.waiting)
        .set("left_out", Json::array_of(report.left_out, left_to_json))
        .set("notes", report.notes);
}

}  // namespace

Answer export_collection(const Call& call) {
    CollectionAddress address = configured_address(call.workspace.settings());
    address.url = call.arguments.has("url") ? std::string(trim(call.arguments.text("url"))) : address.url;
    address.name = call.arguments.has("collection") ? call.arguments.text("collection") : address.name;
    (void)existing_store(call);
    const SyncReport report = export_to(call.workspace, address, call.observer.progress);
    const bool is_in_step = report.waiting == 0 && report.left_out.empty();
    return {.json = to_json(address, report),
            .verdict = is_in_step ? Answer::Verdict::done : Answer::Verdict::partly_failed};
}

std::optional<Json> refresh_collection(Workspace& workspace, const ProgressObserver& observer,
                                       bool& succeeded) {
    const CollectionAddress address = configured_address(workspace.settings());
    if (address.name.empty() || !workspace.store().exists()) {
        return std::nullopt;
    }
    const Result<SyncReport> report = attempt([&] { return export_to(workspace, address, observer); });
    succeeded = succeeded && report && report->left_out.empty();
    return report ? to_json(address, *report) : to_json(address).set("error", report.error().message());
}

std::vector<std::string> unattended_collections(Workspace& workspace) {
    std::vector<std::string> places = exported_folders(workspace.store());
    const std::string followed = configured_address(workspace.settings()).label();
    std::erase_if(places,
                  [&](const std::string& place) { return place.starts_with('/') || place == followed; });
    return places;
}

}  // namespace recount
