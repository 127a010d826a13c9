#include "pipeline/manifest.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>
#include <unistd.h>

#include "base/json_output.hpp"
#include "base/text.hpp"
#include "store/tombstones.hpp"

namespace recount {
namespace {

/// Names sort by time.
std::string make_id(Time now) {
    const CivilTime at = to_civil(now);
    return fmt::format("ingest_{:04}{:02}{:02}T{:02}{:02}{:02}{:03}_{}", at.year, at.month, at.day, at.hour,
                       at.minute, at.second, at.millisecond, ::getpid());
}

std::string file_uri(std::string_view path) {
    if (!path.starts_with('/')) {
        return std::string(path);  // A stand-in.
    }
    std::string uri = "file://";
    for (const char c : path) {
        const bool is_plain = is_ascii_letter(c) || is_digit(c) || std::string_view("/-._~").contains(c);
        uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return uri;
}

/// The oldest first.
std::vector<std::string> list_manifests(const StoreFiles& files) {
    std::vector<std::string> names = files.list("manifests");
    std::erase_if(names, [](const std::string& name) { return !name.starts_with("manifests/ingest_"); });
    return names;
}

void delete_oldest(const StoreFiles& files, std::size_t kept) {
    for (const std::string& name : list_manifests(files) | std::views::reverse | std::views::drop(kept)) {
        files.remove(name);
    }
}

std::string closing(std::string_view state) {
    // Padded, so that a later state needs no more room than an earlier one.
    return fmt::format("\n],\"state\":{:<14}}}\n", json_string(state));
}

Json entry_for(const Material& material, std::string_view import_path) {
    const bool has_document = material.is_document && material.documents > 0;
    Json entry = Json::object({
        {"relative_import_path", import_path},
        {"source_path", material.path},
        {"archive_member", Json::text_or_null(material.member)},
        {"source_family", material.family},
        {"source_family_subproduct", Json::text_or_null(material.subproduct)},
        {"detection_reason", material.detection.empty() ? "No export family matches." : material.detection},
        {"status", name_of(material.status)},
        {"source_id", has_document ? Json(file_document_id(material.source)) : Json()},
        {"documents", material.documents},
    });
    if (!material.reason.empty()) {
        entry.set("reason", material.reason);
    }
    return entry;
}

std::string erase_from_entry(std::string_view line, JsonValue entry, const ErasedFiles& erased) {
    const std::string member = entry["archive_member"] ? "/" + entry["archive_member"].scalar() : "";
    for (const std::string& key : {entry["source_id"].scalar(), entry["source_path"].scalar() + member,
                                   entry["relative_import_path"].scalar()}) {
        if (const auto found = erased.documents.find(key); found != erased.documents.end()) {
            const Material stand_in = stand_in_for(found->second);
            return entry_for(stand_in, stand_in.source).text();
        }
    }
    const std::string_view reason = entry["reason"].text();
    return erased.is_named_in(reason) ? replace_all(line, json_string(reason), json_string(erased_reason))
                                      : std::string(line);
}

/// The first line of a manifest has its roots, and each of the next has one entry.
std::string erase_from_manifest(std::string_view text, const ErasedFiles& erased) {
    std::string result(text.substr(0, text.find('\n')));
    text.remove_prefix(result.size());
    for (const auto& [path, document] : erased.documents) {
        result = replace_all(result, json_string(file_uri(path)), json_string(stand_in_for(document).path));
    }
    JsonParser parser;
    for (const std::string_view line : split(text.substr(text.empty() ? 0 : 1), '\n')) {
        const std::string_view bare = line.substr(0, line.size() - (line.ends_with(',') ? 1 : 0));
        const Result<JsonValue> entry = parser.parse(bare);
        result.append("\n").append(entry ? erase_from_entry(bare, *entry, erased) : std::string(bare));
        result.append(line.substr(bare.size()));
    }
    return result;
}

}  // namespace

void erase_from_manifests(const Config& config, const ErasedFiles& erased) {
    const auto files = files_of(config.store);
    for (const std::string& name : list_manifests(*files)) {
        if (!name.ends_with(".json")) {
            files->remove(name);  // Left by a crash while one was replaced.
            continue;
        }
        const std::string text = files->read(name).value_or("");
        if (const std::string rewritten = erase_from_manifest(text, erased); rewritten != text) {
            files->replace(name, rewritten, Durability::synced);
        }
    }
}

Manifest::Manifest(const Config& config, std::span<const Root> roots, std::span<const std::string> root_paths)
    : roots_(roots), files_(files_of(config.store)) {
    const Time now = Time::now();
    const std::string id = make_id(now);
    name_ = fmt::format("manifests/{}.json", id);
    std::string opening =
        Json::object({{"manifest_id", id},
                      {"root_uri", root_paths.empty() ? Json() : Json(file_uri(root_paths.front()))},
                      {"root_uris", Json::array_of(root_paths, file_uri)},
                      {"generated_at", now}})
            .text();
    opening.pop_back();
    opening += ",\"materials\":[";
    files_->replace(name_, opening + closing("running"), Durability::none);
    written_ = opening.size();
    delete_oldest(*files_, config.manifests_kept);
}

std::string_view Manifest::import_path_of(std::string_view source) const {
    const auto root =
        std::ranges::find_if(roots_, [&](const Root& one) { return source.starts_with(one.source); });
    return root == roots_.end() ? source : root->import_path_of(source);
}

void Manifest::add(const Material& material) {
    const Json entry = entry_for(material, import_path_of(material.source));
    unwritten_.append(std::exchange(is_first_, false) ? "\n" : ",\n").append(entry.text());
}

void Manifest::flush(std::string_view state) {
    const std::string entries = std::exchange(unwritten_, {});
    const auto written = attempt([&] { files_->replace_from(name_, written_, entries + closing(state)); });
    if (!written) {
        // On a full disk, fall back to the last whole manifest, which needs no more room than it had.
        files_->replace_from(name_, written_, closing("failed"));
        fail(ErrorCode::store, written.error().problem, written.error().next_step);
    }
    written_ += entries.size();
}

}  // namespace recount
