#include "pipeline/manifest.hpp"

#include <algorithm>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "base/json_output.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

namespace fs = std::filesystem;

/// Names sort by time.
std::string make_id(Time now) {
    const CivilTime at = to_civil(now);
    return fmt::format("ingest_{:04}{:02}{:02}T{:02}{:02}{:02}{:03}_{}", at.year, at.month, at.day, at.hour,
                       at.minute, at.second, at.millisecond, ::getpid());
}

std::string file_uri(std::string_view path) {
    std::string uri = "file://";
    for (const char c : path) {
        const bool is_plain = is_ascii_letter(c) || is_digit(c) || std::string_view("/-._~").contains(c);
        uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return uri;
}

void delete_oldest(const fs::path& folder, std::size_t kept) {
    std::vector<fs::path> manifests;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.path().filename().string().starts_with("ingest_")) {
            manifests.push_back(entry.path());
        }
    }
    std::ranges::sort(manifests, std::greater());
    for (std::size_t i = kept; i < manifests.size(); ++i) {
        ::unlink(manifests[i].c_str());
    }
}

std::string closing(std::string_view state) {
    // Padded, so that a later state covers all of an earlier one.
    return fmt::format("\n],\"state\":{:<14}}}\n", json_string(state));
}

}  // namespace

Manifest::Manifest(const Config& config, std::span<const Root> roots) : roots_(roots) {
    const Time now = Time::now();
    const std::string id = make_id(now);
    const fs::path folder = config.store / "manifests";
    fs::create_directories(folder);
    path_ = folder / (id + ".json");
    std::string opening =
        Json::object(
            {{"manifest_id", id},
             {"root_uri", roots.empty() ? Json() : Json(file_uri(roots.front().path))},
             {"root_uris", Json::array_of(roots, [](const Root& root) { return file_uri(root.path); })},
             {"generated_at", now}})
            .text();
    opening.pop_back();
    opening += ",\"materials\":[";
    replace_file(path_, opening + closing("running"), Durability::none);
    file_ = open_file(path_, O_WRONLY);
    written_ = opening.size();
    delete_oldest(folder, config.manifests_kept);
}

std::string_view Manifest::import_path_of(std::string_view source) const {
    const auto root =
        std::ranges::find_if(roots_, [&](const Root& one) { return source.starts_with(one.source); });
    return root == roots_.end() ? source : root->import_path_of(source);
}

void Manifest::add(const Material& material) {
    const bool has_document = material.is_document && material.documents > 0;
    Json entry = Json::object({
        {"relative_import_path", import_path_of(material.source)},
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
    unwritten_.append(std::exchange(is_first_, false) ? "\n" : ",\n").append(entry.text());
}

void Manifest::flush(std::string_view state) {
    const std::string entries = std::exchange(unwritten_, {});
    const auto written = attempt([&] { write_at(file_, entries + closing(state), written_, path_); });
    if (!written) {
        // On a full disk, fall back to the last whole manifest, which needs no more room than it had.
        const std::string end = closing("failed");
        write_at(file_, end, written_, path_);
        fs::resize_file(path_, written_ + end.size());
        fail(ErrorCode::store, written.error().problem, written.error().next_step);
    }
    written_ += entries.size();
}

}  // namespace recount
