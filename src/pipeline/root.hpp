#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "convert/converter.hpp"
#include "domain/document.hpp"
#include "pipeline/config.hpp"
#include "sources/walk.hpp"
#include "store/materials.hpp"

namespace recount {

/// How the materials under one root are read.
struct Reading {
    std::optional<Role> role;
    std::optional<Versioning> versioning;
    ConvertOptions convert;
    bool cuts_by_turn = true;  ///< As the store does.
    std::string recipe;        ///< Of a file that is ingested as one document: these options.
    std::string
        tools_recipe;  ///< Of one that other tools for pictures and sound would make more of: also those.
    /// Of any other: also the converters, families, settings and limits, which may come to make more of it.
    std::string waiting_recipe;
    std::string records_recipe;  ///< Of an export's file: also the owner's names, which families look for.
    std::string archive_recipe;  ///< Of an archive: also the globs, which choose among its members.

    [[nodiscard]] bool has_recipe_of(const Material& material) const {
        return material.recipe == recipe || material.recipe == tools_recipe ||
               material.recipe == waiting_recipe || material.recipe == records_recipe ||
               material.recipe == archive_recipe;
    }
};

[[nodiscard]] Reading make_reading(const RootOptions& options, const Globs& globs, const Config& config,
                                   std::string_view owners = {});

/// How materials that are in the store are read again: with the options that their roots were last given.
class Readings {
public:
    Readings(Store& store, const Config& config) : store_(store), config_(config) {}

    /// Valid for as long as this is.
    [[nodiscard]] const Reading& of(std::string_view source);

private:
    Store& store_;
    const Config& config_;
    std::map<std::string, Reading> readings_;
};

/// A path that the user gave.
struct Root {
    std::string path;    ///< Absolute, without links.
    std::string source;  ///< The path, or the import prefix that stands in for it.
    RootOptions options;
    Reading reading;

    [[nodiscard]] std::string source_of(std::string_view relative_path) const;
    [[nodiscard]] std::string path_of(std::string_view relative_path) const;
    /// Below the root, as globs see it; empty for the root itself.
    [[nodiscard]] std::string_view relative_path_of(const Material& material) const {
        return std::string_view(material.source).substr(std::min(source.size() + 1, material.source.size()));
    }
    /// Where the material would be on disk now, were it there; for a member, its archive.
    [[nodiscard]] std::string path_of(const Material& material) const;
    /// As the manifest names it: from the import prefix or the root's own name on.
    [[nodiscard]] std::string_view import_path_of(std::string_view material_source) const;
};

/// What to do about a path that names nothing, where its spelling shows what was meant; else empty.
[[nodiscard]] std::string advice_on_missing(std::string_view path);

/// Options that are not `given` are those of the last run on this path.
[[nodiscard]] Root open_root(Store& store, const Config& config, const std::string& path,
                             std::string_view import_prefix, const RootOptions& given, const Globs& globs,
                             std::string_view owners);

}  // namespace recount
