#include "pipeline/root.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "convert/media/tools.hpp"
#include "convert/providers/provider.hpp"
#include "pipeline/annotations/annotating.hpp"
#include "sources/exports/family.hpp"
#include "store/cutting.hpp"

namespace recount {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t recipe_length = 8;

std::string readers_and_settings(const Config& config) {
    const Limits& limits = config.limits;
    std::string text =
        fmt::format("{} {} {} {} {} {}", RECOUNT_VERSION, limits.whole_file_bytes, limits.record_bytes,
                    limits.archive_depth, limits.archive_members, limits.expansion_ratio);
    for (const Converter& converter : all_converters()) {
        text += " " + converter.id();
    }
    for (const Family& family : all_families()) {
        text += fmt::format(" {}/{}", family.name, family.version);
    }
    text += fingerprint(config.providers);
    text += keeps_pictures(config) ? fmt::format(" pictures {}", config.has_vision()) : "";
    const TakeoutSettings& takeout = config.exports.takeout;
    return fmt::format("{} {} {} {} {} {} {} {}", text, takeout.relevance_mode, takeout.gmail_mode,
                       takeout.youtube_enrichment, takeout.photos_mode, takeout.drive_mode,
                       takeout.max_photo_vision_samples_per_folder, config.exports.date_order);
}

std::string source_for(const fs::path& path, std::string_view prefix) {
    while (prefix.size() > 1 && prefix.ends_with('/')) {
        prefix.remove_suffix(1);
    }
    if (prefix.empty()) {
        return path.string();
    }
    // A file keeps its name, which tells its format.
    const bool lacks_name = !fs::is_directory(path) && file_name(prefix) != path.filename();
    return lacks_name ? fs::path(prefix) / path.filename() : fs::path(prefix);
}

}  // namespace

Reading make_reading(const RootOptions& options, const Globs& globs, const Config& config,
                     std::string_view owners) {
    const Digest recipe = hash_fields({options.role, options.versioning, options.timezone, config.charset});
    const Digest tools = hash_fields({recipe.bytes(), config.media ? media_fingerprint(*config.media) : ""});
    const Digest waiting = hash_fields({tools.bytes(), readers_and_settings(config)});
    const Digest records = hash_fields({waiting.bytes(), owners});
    const Digest archive =
        hash_fields({records.bytes(), join(globs.include, "\n"), join(globs.exclude, "\n")});
    return {
        .role = from_name<Role>(options.role),
        .versioning = from_name<Versioning>(options.versioning),
        .convert = {.zone = options.timezone.empty() ? Zone() : require(Zone::named(options.timezone)),
                    .charset = config.charset,
                    .limits = config.limits,
                    .is_zone_given = !options.timezone.empty(),
                    .media = config.media},
        .recipe = recipe.abbreviated(recipe_length),
        .tools_recipe = tools.abbreviated(recipe_length),
        .waiting_recipe = waiting.abbreviated(recipe_length),
        .records_recipe = records.abbreviated(recipe_length),
        .archive_recipe = archive.abbreviated(recipe_length),
    };
}

const Reading& Readings::of(std::string_view source) {
    const RootOptions options = find_root_options(store_, source);
    const auto [reading, is_new] =
        readings_.try_emplace(options.role + " " + options.versioning + " " + options.timezone);
    if (is_new) {
        reading->second = make_reading(options, {}, config_);
        reading->second.cuts_by_turn = cuts_by_turn(store_);
    }
    return reading->second;
}

std::string Root::source_of(std::string_view relative_path) const {
    return relative_path.empty() ? source : fmt::format("{}/{}", source, relative_path);
}

std::string Root::path_of(std::string_view relative_path) const {
    return relative_path.empty() ? path : fmt::format("{}/{}", path, relative_path);
}

std::string Root::path_of(const Material& material) const {
    const std::size_t member_size = material.member.empty() ? 0 : material.member.size() + 1;
    const std::string_view file =
        std::string_view(material.source).substr(0, material.source.size() - member_size);
    return path + std::string(file.substr(std::min(source.size(), file.size())));
}

std::string_view Root::import_path_of(std::string_view material_source) const {
    return material_source.substr(source == path ? path.rfind('/') + 1 : 0);
}

std::string advice_on_missing(std::string_view path) {
    if (path.starts_with("file://")) {
        return "Give the path alone, without file://.";
    }
    if (path.contains("://") || path.starts_with("www.")) {
        return "Recount reads local files, and downloads none. Save it first, and give the saved file's "
               "path.";
    }
    if (path.starts_with("~/")) {
        return "The shell does not expand ~ in quotes; write $HOME.";
    }
    if (path.contains('*')) {
        return "The shell found no match for the pattern, or it was quoted. To choose among a folder's "
               "files, "
               "ingest the folder with --include.";
    }
    return path == "-" ? "Recount reads files, not standard input. `recount remember TEXT` stores a note."
                       : "";
}

Root open_root(Store& store, const Config& config, const std::string& path, std::string_view import_prefix,
               const RootOptions& given, const Globs& globs, std::string_view owners) {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    if (error) {
        fail(ErrorCode::not_found,
             path.empty() ? "The path to ingest is empty."
                          : fmt::format("Cannot ingest {}: {}.", path, error.message()),
             advice_on_missing(path));
    }
    Root root{.path = real, .source = source_for(real, import_prefix)};
    const RootOptions last = find_root_options(store, root.source);
    root.options = {.role = given.role.empty() ? last.role : given.role,
                    .versioning = given.versioning.empty() ? last.versioning : given.versioning,
                    .timezone = given.timezone.empty() ? last.timezone : given.timezone};
    root.reading = make_reading(root.options, globs, config, owners);
    root.reading.cuts_by_turn = cuts_by_turn(store);
    return root;
}

}  // namespace recount
