#pragma once

#include <memory>
#include <optional>

#include "api/settings.hpp"
#include "pipeline/config.hpp"
#include "recount/recount.hpp"
#include "store/store.hpp"

namespace recount {

class Reranker;

/// What operations share: the settings, a connection for reading, and the models for queries, kept warm.
class Workspace {
public:
    explicit Workspace(const Options& options);

    /// For another thread: it has a connection of its own, and shares the models.
    [[nodiscard]] std::unique_ptr<Workspace> sibling() const;

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const Config& config() const { return config_; }

    /// Empty until the first ingest has created it.
    [[nodiscard]] Store& store();

    /// Null with the provider `none`. An error is not remembered.
    [[nodiscard]] Result<const Embedder*> embedder(Download download);
    /// Null until `embedder` has opened it.
    [[nodiscard]] std::shared_ptr<Embedder> warm_embedder() const;
    /// Downloaded at its first use. Throws a Failure.
    [[nodiscard]] const Reranker& reranker();

private:
    struct SharedModels;

    Workspace(Settings settings, Config config, std::shared_ptr<SharedModels> models);

    Settings settings_;
    Config config_;
    std::optional<Store> store_;
    std::shared_ptr<SharedModels> models_;
};

}  // namespace recount
