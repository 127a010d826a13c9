#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/filter.hpp"
#include "domain/material.hpp"
#include "store/objects.hpp"

namespace recount {

/// The options of an ingest that later runs on the same path keep. Empty means not given.
struct RootOptions {
    std::string role;
    std::string versioning;
    std::string timezone;
};

/// Those of the nearest root at or above `source`.
[[nodiscard]] RootOptions find_root_options(Store& store, std::string_view source);
void put_root_options(Store& store, std::string_view source, const RootOptions& options);

[[nodiscard]] std::optional<Material> find_material(Store& store, std::string_view source);

/// Those at or under `source`: a folder's files, or an archive and its members.
void each_material_under(Store& store, std::string_view source, const std::function<void(Material)>& visit);
[[nodiscard]] std::vector<std::string> sources_under(Store& store, std::string_view source,
                                                     const std::function<bool(std::string_view)>& wanted);

/// Whether any lies in this folder or archive.
[[nodiscard]] bool has_materials_in(Store& store, std::string_view source);

/// In the order of their sources, until `visit` returns false. An archive that was read is not one of them.
void each_material(Store& store, const Filter& filter, const std::function<bool(const Material&)>& visit);

/// For this layer alone. In the order of their sources.
[[nodiscard]] std::vector<Material> materials_where(Store& store, std::string_view condition,
                                                    sql::Values values = {});

/// The delayed and the failed.
[[nodiscard]] std::vector<Material> waiting_materials(Store& store);
/// Has the next run try them again, though nothing about them changed. Returns how many.
std::int64_t requeue_materials(Store& store);

/// `kept` is for a material that is to be converted again.
void put_material(Store& store, const Material& material, const std::optional<Original>& kept);
[[nodiscard]] std::optional<Original> load_kept_original(Store& store, std::string_view source);
void remove_material(Store& store, std::string_view source);

}  // namespace recount
