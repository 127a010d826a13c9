#pragma once

#include <memory>
#include <optional>

#include "api/settings.hpp"
#include "pipeline/config.hpp"
#include "recount/recount.hpp"
#include "store/store.hpp"

namespace recount {

/// What operations share: the settings, a connection for reading, and the embedder for queries, kept warm.
class Workspace {
public:
    explicit Workspace(const Options& options);

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const Config& config() const { return config_; }

    /// Empty until the first ingest has created it.
    [[nodiscard]] Store& store();

    /// Null with the provider `none`. An error is not remembered.
    [[nodiscard]] Result<const Embedder*> embedder(Download download);

private:
    Settings settings_;
    Config config_;
    std::optional<Store> store_;
    std::unique_ptr<Embedder> embedder_;
};

}  // namespace recount
