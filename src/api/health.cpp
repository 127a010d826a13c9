#include <algorithm>

#include <fmt/format.h>
#include <unistd.h>

#include "api/operation.hpp"
#include "base/text.hpp"
#include "convert/converter.hpp"
#include "convert/providers/provider.hpp"
#include "pipeline/embed.hpp"
#include "pipeline/reconvert.hpp"
#include "store/census.hpp"
#include "store/check.hpp"
#include "store/speakers.hpp"

namespace recount {
namespace {

namespace fs = std::filesystem;

Json tally_to_json(const Tally& tally) {
    Json json = Json::object();
    for (const auto& [name, count] : tally) {
        json.set(name, count);
    }
    return json;
}

Answer status(const Call& call) {
    Store& store = call.workspace.store();
    const Census census = take_census(store);
    const std::int64_t unembedded = pending_embeddings(store, call.workspace.config());
    return {.json = Json::object({
                {"store", store.folder().string()},
                {"exists", store.exists()},
                {"format", census.format},
                {"bytes", census.bytes},
                {"documents", census.documents},
                {"passages", census.passages},
                {"chunks", census.chunks},
                {"families", tally_to_json(census.documents_by_family)},
                {"materials", tally_to_json(census.materials_by_status)},
                {"pending", Json::object({{"embed", unembedded}})},
                {"waiting_for", Json::text_or_null(unembedded > 0 ? embedding_obstacle(store) : "")},
                {"work", tally_to_json(census.jobs_by_state)},
                {"owners", list_owners(store)},
                {"last_ingest", census.last_run.empty() ? Json() : Json::raw(census.last_run)},
            })};
}

Answer check(const Call& call) {
    Store& store = call.workspace.store();
    if (!store.exists()) {
        fail(ErrorCode::not_found, fmt::format("There is no store at {}.", store.folder().string()));
    }
    const std::vector<std::string> problems = check_store(store);
    return {.json = Json::object({{"ok", problems.empty()}, {"problems", problems}}),
            .verdict = problems.empty() ? Answer::Verdict::done : Answer::Verdict::failed};
}

struct Finding {
    std::string_view status;  ///< ready, degraded, disabled or failed.
    std::string detail;
};

Finding examine_store(Workspace& workspace) {
    constexpr std::uint64_t gigabyte = 1'000'000'000;
    const bool exists = workspace.store().exists();
    fs::path folder = workspace.config().store;
    while (!fs::exists(folder)) {
        folder = folder.parent_path();
    }
    if (::access(folder.c_str(), W_OK) != 0) {
        return {"failed",
                fmt::format("{} cannot be written. Name another store with --store.", folder.string())};
    }
    const std::uint64_t free = fs::space(folder).available;
    return {free < gigabyte ? "degraded" : "ready",
            fmt::format("{} {}, with {:.1f} GB free.", workspace.config().store.string(),
                        exists ? "opens" : "will be created by the first ingest",
                        static_cast<double>(free) / gigabyte)};
}

Finding examine_embedding(Workspace& workspace) {
    const auto embedder = workspace.embedder(Download::never);
    if (embedder && *embedder == nullptr) {
        return {"disabled", "embedding.provider is none, so search is by keyword alone."};
    }
    const auto vector = embedder.and_then([](const Embedder* open) { return open->embed_query("a test"); });
    if (!vector) {
        return {vector.error().code == ErrorCode::usage ? "failed" : "degraded", vector.error().message()};
    }
    const std::string& model = workspace.config().embedding->model;
    return {"ready", fmt::format("{} gives vectors of {} dimensions.",
                                 model.empty() ? "The default model" : model, vector->size())};
}

Finding examine_converters(Workspace& workspace) {
    if (const std::int64_t outdated = count_outdated(workspace.store(), workspace.config()); outdated > 0) {
        return {"degraded",
                fmt::format("{} an outdated converter. Run `recount reconvert`.",
                            outdated == 1 ? "1 document has" : fmt::format("{} documents have", outdated))};
    }
    std::vector<std::string> names;
    for (const Converter& converter : all_converters()) {
        names.emplace_back(converter.name);
    }
    return {"ready", join(names, ", ") + "."};
}

Finding examine_provider(const Provider& provider, const std::string& types,
                         const ProviderSettings& settings) {
    const Result<std::string> id = identify(provider, settings);
    if (!id) {
        return {"degraded", fmt::format("It is set for {}, but {}", types, id.error().message())};
    }
    const std::string program = require(locate(provider));
    if (provider.tells_version && *id == provider.name) {
        return {"degraded", fmt::format("It is set for {}, but `{} --version` fails.", types, program)};
    }
    return {"ready", fmt::format("{}, at {}, is set for {}.", *id, program, types)};
}

/// Those whose order has the provider.
std::string types_of(const Provider& provider, const ProviderSettings& settings) {
    std::vector<std::string> types;
    for (const auto& [type, order] : settings.orders) {
        if (std::ranges::contains(order, provider.name)) {
            types.push_back(type);
        }
    }
    return join(types, ", ");
}

Answer doctor(const Call& call) {
    Json checks = Json::array();
    bool is_sound = true;
    const auto add = [&](std::string_view name, const std::function<Finding(Workspace&)>& examine) {
        const auto examined = attempt([&] { return examine(call.workspace); });
        const Finding finding = examined ? *examined : Finding{"failed", examined.error().message()};
        is_sound = is_sound && finding.status != "failed";
        checks.push(Json::object({{"name", name}, {"status", finding.status}, {"detail", finding.detail}}));
    };
    add("store", examine_store);
    add("embedding", examine_embedding);
    add("converters", examine_converters);
    const ProviderSettings& providers = call.workspace.config().providers;
    for (const Provider& provider : all_providers()) {
        if (const std::string types = types_of(provider, providers); !types.empty()) {
            add(provider.name,
                [&](Workspace& /*workspace*/) { return examine_provider(provider, types, providers); });
        }
    }
    return {.json = Json::object({{"version", version()}, {"ok", is_sound}, {"checks", checks}}),
            .verdict = is_sound ? Answer::Verdict::done : Answer::Verdict::failed};
}

Answer settings(const Call& call) {
    const auto setting_to_json = [](const auto& entry) {
        const Setting& setting = find_setting(entry.first, {});
        return Json::object({{"key", entry.first},
                             {"value", entry.second},
                             {"default", setting.default_value},
                             {"help", setting.help}});
    };
    return {.json = Json::object(
                {{"settings", Json::array_of(call.workspace.settings().values(), setting_to_json)}})};
}

}  // namespace

std::vector<Operation> health_operations() {
    return {
        {"status", "Say what the store holds, and what is pending.", {}, false, status},
        {"check", "Verify the whole store. The exit status is 1 if it is damaged.", {}, false, check},
        {"doctor", "Say what works on this machine, and how to mend what does not.", {}, false, doctor},
        {"settings", "List every setting with its value.", {}, false, settings},
    };
}

}  // namespace recount
