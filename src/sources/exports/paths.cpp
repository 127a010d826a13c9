#include "sources/exports/paths.hpp"

#include <algorithm>
#include <array>

#include <re2/re2.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

#include "base/text.hpp"
#include "base/word_lists.hpp"

namespace recount {
namespace {

constexpr unsigned char media_types[] = {
#embed "data/media_types.txt"
};
constexpr unsigned char private_names[] = {
#embed "data/private_names.txt"
};

/// What the names of all parts of one export share; the name itself if it is no part.
std::string_view without_part_number(std::string_view name) {
    static const RE2 part(
        R"((?i)(?:(takeout-\d{8}T\d{6}Z)(?:-\d+)+|(takeout) \d+|((?:facebook|instagram|meta)-.*-\d{4}-\d\d-\d\d)-\w+)"
        R"(|((?:twitter|data|conversations__|files__)[\w-]*)-(?:part|batch-|chatgpt-)\d+)(?:\.zip|\.tgz|\.tar\.gz)?)");
    static const RE2 claude_part(R"((?:conversations|projects|memories|light_metadata)-\d{3}(?:\.zip)?)");
    if (name.size() < 9 || !std::ranges::any_of(name, is_digit)) {
        return name;
    }
    std::array<absl::string_view, 4> shared;
    if (RE2::FullMatch(name, part, shared.data(), &shared[1], &shared[2], &shared[3])) {
        return *std::ranges::find_if(shared, [](absl::string_view one) { return !one.empty(); });
    }
    return RE2::FullMatch(name, claude_part) ? "claude-export" : name;
}

/// An empty `group` is any.
bool has_name_of(std::string_view path, std::string_view group) {
    static const auto names = read_word_lists(as_text(private_names));
    const auto is_listed = [&](std::string_view name) {
        const auto found = names.find(name);
        return found != names.end() && (group.empty() || found->second == group);
    };
    const std::string words = replace_all(replace_all(name_key(path), "_", " "), "-", " ");
    return std::ranges::any_of(split(words, '/'), [&](std::string_view step) {
        return is_listed(step) || is_listed(file_stem(step));
    });
}

}  // namespace

std::string_view folder_of(std::string_view path, int steps) {
    for (int step = 0; step < steps; ++step) {
        const std::size_t slash = path.rfind('/');
        path = path.substr(0, slash == std::string_view::npos ? 0 : slash);
    }
    return path;
}

std::string path_in(std::string_view folder, std::string_view name) {
    return std::string(folder).append(folder.empty() ? "" : "/").append(name);
}

std::string_view first_step(std::string_view path) {
    return path.substr(0, path.find('/'));
}

std::optional<std::string_view> before_folder(std::string_view path, std::string_view name) {
    for (std::string_view folder = folder_of(path); !folder.empty(); folder = folder_of(folder)) {
        if (const std::string_view last = file_name(folder);
            last.size() == name.size() && ascii_lower(last) == name) {
            return folder_of(folder);
        }
    }
    return std::nullopt;
}

std::string merged_path(std::string_view path) {
    std::string merged;
    std::string_view folders = folder_of(path);
    if (folders.empty()) {
        return std::string(path);
    }
    for (const std::string_view step : split(folders, '/')) {
        merged.append(without_part_number(step)).append("/");
    }
    return merged.append(file_name(path));
}

MediaType media_type_of(std::string_view path) {
    static const auto types = read_word_lists(as_text(media_types));
    const auto type = types.find(file_extension(path));
    if (type == types.end()) {
        return MediaType::none;
    }
    if (type->second == "image") {
        return MediaType::image;
    }
    return type->second == "audio" ? MediaType::audio : MediaType::video;
}

std::string name_key(std::string_view name) {
    if (std::ranges::all_of(name, [](char c) { return static_cast<unsigned char>(c) < 0x80; })) {
        return ascii_lower(name);
    }
    UErrorCode status = U_ZERO_ERROR;
    std::string key;
    icu::StringByteSink<std::string> sink(&key);
    icu::Normalizer2::getNFKCCasefoldInstance(status)->normalizeUTF8(0, name, sink, nullptr, status);
    return key;
}

bool has_private_name(std::string_view path) {
    return has_name_of(path, {});
}

bool has_password_name(std::string_view path) {
    return has_name_of(path, "passwords");
}

}  // namespace recount
