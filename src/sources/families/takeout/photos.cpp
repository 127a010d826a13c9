#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/text.hpp"
#include "sources/exports/paths.hpp"
#include "sources/families/takeout/takeout.hpp"

namespace recount::takeout {
namespace {

/// A sidecar's name is cut to this many characters, before its counter and ".json".
constexpr std::size_t longest_name = 46;

std::string_view first_characters(std::string_view text, std::size_t count) {
    std::size_t end = 0;
    for (; count > 0 && end < text.size(); --count) {
        (void)next_code_point(text, end);
    }
    return text.substr(0, end);
}

/// Without "-edited" in any language, which may itself be cut short.
std::string_view unedited(std::string_view stem) {
    static const std::vector<std::string_view> words = words_for("edited");
    const std::size_t dash = stem.rfind('-');
    const std::string ending = dash == std::string_view::npos ? "" : name_key(stem.substr(dash + 1));
    const bool may_be_cut = count_code_points(stem) >= longest_name;
    const auto fits = [&](std::string_view word) {
        return may_be_cut ? word.starts_with(ending) : word == ending;
    };
    return dash != std::string_view::npos && std::ranges::any_of(words, fits) ? stem.substr(0, dash) : stem;
}

/// The names that a media file's sidecar may have, the likeliest first.
std::vector<std::string> sidecar_names(std::string_view media) {
    static const RE2 counted(R"((.*)(\(\d+\)))");
    const std::string_view whole = file_stem(media);
    const std::string_view extension = file_name(media).substr(whole.size());
    // The counter's reading comes first: cut short, the whole name would find the sidecar of the uncounted.
    std::vector<std::pair<std::string, std::string>> stems;
    for (const std::string_view form : {whole, unedited(whole)}) {
        if (std::string stem, counter; RE2::FullMatch(form, counted, &stem, &counter)) {
            stems.emplace_back(stem, counter);
            stems.emplace_back(unedited(stem), counter);
        }
    }
    stems.emplace_back(whole, "");
    stems.emplace_back(unedited(whole), "");
    std::vector<std::string> names;
    for (const auto& [stem, counter] : stems) {
        const std::string name = stem + std::string(extension);
        for (const std::string& base :
             {name + ".supplemental-metadata", name, stem + ".supplemental-metadata", stem}) {
            for (const std::string_view cut : {first_characters(base, longest_name),
                                               utf8_prefix(base, longest_name), std::string_view(base)}) {
                names.push_back(fmt::format("{}{}.json", cut, counter));
            }
        }
    }
    return names;
}

std::string place_of(JsonValue sidecar) {
    for (const JsonValue place : {sidecar["geoData"], sidecar["geoDataExif"]}) {
        const double latitude = place["latitude"].number().value_or(0);
        const double longitude = place["longitude"].number().value_or(0);
        if (latitude != 0 || longitude != 0) {
            return fmt::format("{:.5f}, {:.5f}", latitude, longitude);
        }
    }
    return {};
}

}  // namespace

void PhotoIndex::add(const Export& files, std::string_view folder, std::size_t samples_per_folder) {
    std::map<std::string_view, std::vector<ExportFile>> albums;
    for (const ExportFile file : files.files(path_in(folder, ""))) {
        albums[folder_of(file.path)].push_back(file);
    }
    for (const auto& [path, album] : albums) {
        add_album(album, samples_per_folder);
        count_alike(album);
    }
}

void PhotoIndex::add_album(const std::vector<ExportFile>& album, std::size_t samples) {
    std::map<std::string, std::string_view> sidecars;
    for (const ExportFile file : album) {
        if (file.kind == "sidecar") {
            sidecars.emplace(fmt::format("{}.json", file_stem(file.path)), file.path);  // Or ".JSON".
        }
    }
    // A photo and its edited copies are one. The order is that of a hash, so that a sample is spread over the
    // folder, and changes little when photos are added. Those with a sidecar come first.
    std::map<std::pair<bool, std::string>, std::vector<std::string_view>> photos;
    for (const ExportFile file : album) {
        const MediaType type = media_type_of(file.path);
        const std::vector<std::string> names =
            type == MediaType::none ? std::vector<std::string>() : sidecar_names(file.path);
        const auto name =
            std::ranges::find_if(names, [&](const std::string& one) { return sidecars.contains(one); });
        if (name != names.end()) {
            media_by_sidecar_.emplace(sidecars.at(*name), file.path);
            described_.insert(file.path);
        }
        if (type == MediaType::image) {
            photos[{name == names.end(), key_of({name == names.end() ? file_name(file.path) : *name})}]
                .push_back(file.path);
        }
    }
    for (auto photo = photos.begin(); photo != photos.end() && samples > 0; ++photo, --samples) {
        sampled_.insert_range(photo->second);
    }
}

void PhotoIndex::count_alike(std::vector<ExportFile> album) {
    std::erase_if(album, [](ExportFile file) { return file.kind != "sidecar"; });
    album.erase(std::ranges::unique(album, {}, &ExportFile::path).begin(), album.end());
    // The name without a counter is the shortest.
    std::ranges::stable_sort(album, {}, [](ExportFile file) { return file.path.size(); });
    std::map<std::string_view, int> counts;
    for (const ExportFile file : album) {
        if (const int earlier = counts[file.names.front()]++; earlier > 0) {
            counters_.emplace(file.path, earlier);
        }
    }
}

std::string PhotoIndex::counter_of(std::string_view sidecar) const {
    const auto counter = counters_.find(sidecar);
    return counter == counters_.end() ? "" : fmt::format("/{}", counter->second);
}

std::string identity_of_photo(JsonValue sidecar) {
    return fmt::format("photo/{}/{}", sidecar["photoTakenTime"]["timestamp"].scalar(),
                       sidecar["title"].text());
}

std::vector<std::string_view> PhotoIndex::media_of(std::string_view sidecar) const {
    std::vector<std::string_view> media;
    const auto [first, last] = media_by_sidecar_.equal_range(sidecar);
    std::for_each(first, last, [&](const auto& pair) { media.push_back(pair.second); });
    std::ranges::stable_sort(
        media, {}, [](std::string_view path) { return std::pair(media_type_of(path), path.size()); });
    return media;
}

void read_sidecar(const Takeout& takeout, ExportFile file, Stream& bytes, RecordSink& sink) {
    JsonFile(bytes, sink).one_record([&](const JsonRecord& sidecar) {
        if (sidecar["trashed"].is_true() && takeout.filters()) {
            sink.leave_out("photos in the bin", relevance_remedy);
            return;
        }
        const std::string title = sidecar["title"].scalar();
        const bool is_partners = static_cast<bool>(sidecar["googlePhotosOrigin"]["fromPartnerSharing"]);
        Message caption{.speaker = {.role = is_partners ? Role::other : Role::owner, .relayed = is_partners},
                        .time = epoch_time(sidecar["photoTakenTime"]["timestamp"]).or_else([&] {
                            return epoch_time(sidecar["creationTime"]["timestamp"]);
                        }),
                        .text = sidecar["description"].scalar()};
        for (const std::string_view media : takeout.photos.media_of(file.path)) {
            caption.attachments.push_back(takeout.files.attachment(media));
        }
        // Albums repeat the photos of the years' folders, and this makes them one document.
        Post post{.id = identity_of_photo(sidecar.value) + takeout.photos.counter_of(file.path),
                  .bytes = std::string(sidecar.bytes),
                  .title = title,
                  .messages = {std::move(caption)}};
        std::vector<std::string> people;
        for (const JsonValue person : sidecar["people"].items()) {
            people.push_back(person["name"].scalar());
        }
        post.details.push_back(people.empty() ? "" : "People: " + join(people, ", "));
        set_field(post.metadata, "people", std::move(people));
        set_field(post.metadata, "place", place_of(sidecar.value));
        set_field(post.metadata, "favorite", sidecar["favorited"].is_true() ? "true" : "");
        sink.add(std::move(post));
    });
}

}  // namespace recount::takeout
