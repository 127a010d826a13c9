#include "sources/families/assistants/chatgpt_files.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "sources/exports/paths.hpp"

namespace recount::assistants {
namespace {

constexpr std::size_t prefix_bytes = 5;

bool is_alphanumeric(char c) {
    return is_ascii_letter(c) || is_digit(c);
}

/// Empty if the name starts with none.
std::string_view id_in(std::string_view name) {
    if (!name.starts_with("file-") && !name.starts_with("file_")) {
        return {};
    }
    return {name.begin(), std::find_if_not(name.begin() + prefix_bytes, name.end(), is_alphanumeric)};
}

bool is_in_asset_folder(std::string_view path) {
    const std::string_view folder = folder_of(path);
    const bool is_of_conversation = file_name(folder) == "audio" || file_name(folder) == "image";
    return folder == "dalle-generations" || folder.starts_with("user-") ||
           (is_of_conversation && folder_of(folder, 2).empty());
}

/// The export may lie loose in a folder, beside somebody's "file-list.txt".
bool is_asset(std::string_view path) {
    const std::string_view id = id_in(file_name(path));
    if (id.empty() || path.contains('/')) {
        return !id.empty() && is_in_asset_folder(path);
    }
    const std::string_view code = id.substr(prefix_bytes);
    const bool is_random =
        code.size() >= 6 && std::ranges::any_of(code, is_digit) && std::ranges::any_of(code, is_ascii_letter);
    return is_random || code.size() >= 20 || file_extension(path) == "dat";
}

}  // namespace

ChatGptFiles::ChatGptFiles(const Export& found) : found_(found) {
    for (const ExportFile file : found.files()) {
        if (!id_in(file_name(file.path)).empty() &&
            (!file.path.contains('/') || is_in_asset_folder(file.path))) {
            paths_.emplace(file_name(file.path), file.path);
        }
    }
    JsonParser parser;
    for (const auto& [stored, original] : found.read_json(asset_names_file, parser).members()) {
        names_.emplace(file_stem(stored), file_name(original.text()));
    }
}

std::string_view ChatGptFiles::name_of(std::string_view path) const {
    const auto original = names_.find(file_stem(path));
    return original == names_.end() || original->second.empty() ? file_name(path) : original->second;
}

Attachment ChatGptFiles::attachment(std::string_view pointer, std::string_view name) const {
    const std::string_view id = file_name(pointer);
    const auto file = paths_.lower_bound(id);
    const bool is_there = !id.empty() && file != paths_.end() && file->first.starts_with(id) &&
                          (file->first == id || !is_alphanumeric(file->first[id.size()]));
    const std::string_view path = is_there ? file->second : id;
    return found_.attachment(path, name.empty() ? name_of(path) : name);
}

std::optional<Plan> ChatGptFiles::plan(ExportFile file) const {
    if (!is_asset(file.path)) {
        return std::nullopt;
    }
    const std::string_view name = name_of(file.path);
    Plan plan = file.kind == "media" ? Plan::skip("files", std::string(is_linked_media))
                                     : Plan::linked("files", name);
    plan.document_id = path_in("file", id_in(file_name(file.path)));
    plan.name = name;
    return plan;
}

bool is_nameless_media(const Probe& probe) {
    constexpr auto starts = std::to_array<std::string_view>(
        {"\x89PNG", "\xFF\xD8\xFF", "GIF87a", "GIF89a", "RIFF", "ID3", "OggS", "fLaC", "\x1A\x45\xDF\xA3"});
    const auto is_start = [&](std::string_view start) { return probe.head.starts_with(start); };
    return probe.extension == "dat" && !id_in(file_name(probe.name)).empty() &&
           (std::ranges::any_of(starts, is_start) || probe.head.substr(0, 8).ends_with("ftyp"));
}

}  // namespace recount::assistants
