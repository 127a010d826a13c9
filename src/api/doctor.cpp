#include "api/doctor.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <unistd.h>

#include "api/operation.hpp"
#include "base/text.hpp"
#include "claims/model/selection.hpp"
#include "convert/converter.hpp"
#include "convert/providers/provider.hpp"
#include "pipeline/model_access.hpp"
#include "pipeline/reconvert.hpp"
#include "store/model_calls.hpp"

namespace recount {
namespace {

namespace fs = std::filesystem;

Diagnosis examine_store(Workspace& workspace) {
    constexpr std::uint64_t gigabyte = 1'000'000'000;
    const bool exists = workspace.store().exists();
    const std::string& name = workspace.config().store.name();
    fs::path folder = workspace.config().store.folder();
    while (!fs::exists(folder)) {
        folder = folder.parent_path();
    }
    if (::access(folder.c_str(), W_OK) != 0) {
        return {exists ? "degraded" : "failed",  // It can still be searched.
                fmt::format("{} cannot be written. Name another store with --store.", folder.string())};
    }
    const std::uint64_t free = fs::space(folder).available;
    return {free < gigabyte ? "degraded" : "ready",
            fmt::format("{} {}, with {:.1f} GB free{}.", name,
                        exists ? "opens" : "will be created by the first ingest",
                        static_cast<double>(free) / gigabyte,
                        name == workspace.config().store.folder() ? "" : " on this host")};
}

Diagnosis examine_embedding(Workspace& workspace) {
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

/// Makes the request that extraction starts with, on a sentence of its own.
Diagnosis examine_backend(Workspace& workspace, Backend backend) {
    const std::string sentence = "Ada Lee moved to Porto in 2019.";
    const Excerpt excerpt{.text = sentence, .utterances = {{.span = {.end = sentence.size()}}}};
    backend.max_retries = 0;
    Gateway gateway({backend}, std::nullopt,
                    [&](const ModelCall& call) { record_call(workspace.store(), totals_of(call)); });
    const auto selections = select_propositions(gateway, {&excerpt, 1}, false);
    if (!selections) {
        return {backend.base_url.empty() ? "degraded" : "failed", selections.error().message()};
    }
    if (selections->front().propositions.empty()) {
        return {
            "degraded",
            backend.model +
                " replies in the right shape, but found nothing in a plain sentence. Try a larger model."};
    }
    return {"ready", backend.model + " gave a valid structured reply."};
}

Diagnosis examine_chat(Workspace& workspace) {
    const std::vector<Backend> pool = workspace.config().chat.pool();
    if (pool.empty()) {
        return {"disabled", "No backend.model is set, so claims come from the built-in rules."};
    }
    Diagnosis all{"ready"};
    for (const Backend& backend : pool) {
        const Diagnosis one = examine_backend(workspace, backend);
        all.status = all.status == "failed" || one.status == "ready" ? all.status : one.status;
        all.detail += (all.detail.empty() ? "" : " ") + one.detail;
    }
    return all;
}

Diagnosis examine_converters(Workspace& workspace) {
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

Diagnosis examine_provider(const Provider& provider, const std::string& types,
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
    const auto add = [&](std::string_view name, const std::function<Diagnosis(Workspace&)>& examine) {
        const auto examined = attempt([&] { return examine(call.workspace); });
        const Diagnosis found = examined ? *examined : Diagnosis{"failed", examined.error().message()};
        is_sound = is_sound && found.status != "failed";
        checks.push(Json::object({{"name", name}, {"status", found.status}, {"detail", found.detail}}));
    };
    add("store", examine_store);
    add("embedding", examine_embedding);
    add("chat model", examine_chat);
    add("converters", examine_converters);
    for (const MediaRoute& route : media_routes()) {
        add(route.name, route.examine);
    }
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

}  // namespace

Operation doctor_operation() {
    return {"doctor",    "Say what works on this machine, and how to mend what does not.", {}, false, doctor,
            Reach::local};
}

}  // namespace recount
