#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "sources/archive.hpp"
#include "sources/exports/paths.hpp"
#include "sources/families/takeout/takeout.hpp"

namespace recount::takeout {
namespace {

/// One file and its export.
class Case {
public:
    Case(const Takeout& takeout, ExportFile file, std::string_view product)
        : takeout_(takeout), settings_(takeout.settings), file_(file), product_(product) {}

    [[nodiscard]] Plan decide() const {
        // People name their own files and albums, so there only a list of passwords counts.
        const bool is_named_freely =
            product_ == "drive" || product_ == "photos" || product_ == "keep" || product_ == "chat";
        if (product_ == "private" || file_.kind == "private" ||
            (is_named_freely ? has_password_name(file_.path) : has_private_name(file_.path))) {
            Plan plan = Plan::skip("private", std::string(is_private_data));
            // Among other files, a folder such as "Purchases" may be the user's own.
            plan.is_final =
                product_ == "private" && (takeout_.owns_root || is_distinctive(first_step(file_.path)));
            return plan;
        }
        if (product_ == "drive") {
            return drive_file();
        }
        if (product_ == "photos" && takeout_.products.contains(first_step(file_.path))) {
            return photo();
        }
        if (file_.kind == "gmail" || file_.kind == "mailbox") {
            return settings_.gmail_mode == "off" ? switched_off("gmail_mode", "metadata_plus_sent")
                                                 : read(read_mail);
        }
        if (file_extension(file_.path) == "html" && has_json_twin()) {
            return skip(std::string(is_html_twin));
        }
        Reader* reader = reader_for_kind();
        return reader != nullptr ? read(reader) : other_file();
    }

private:
    [[nodiscard]] Reader* reader_for_kind() const {
        constexpr auto readers = std::to_array<std::pair<std::string_view, Reader*>>({
            {"activity_json", read_activity_json},
            {"activity_html", read_activity_html},
            {"browser_history", read_browser_history},
            {"bookmarks", read_bookmarks},
            {"subscriptions", read_subscriptions},
            {"comments", read_comments},
            {"old_comments", read_old_comments},
            {"note", read_note},
            {"sidecar", read_sidecar},
            {"calendar", read_calendar},
            {"chat", read_chat},
        });
        // These are common formats, so where the root was renamed only their folder tells.
        if (product_ == "calendar" && file_extension(file_.path) == "ics") {
            return read_calendar;
        }
        if (product_ == "chrome" && file_.kind.empty() && file_extension(file_.path) == "html") {
            return read_bookmarks;
        }
        const auto* found =
            std::ranges::find(readers, file_.kind, &std::pair<std::string_view, Reader*>::first);
        return found == readers.end() ? nullptr : found->second;
    }

    [[nodiscard]] Plan other_file() const {
        const std::string_view name = file_name(file_.path);
        if (file_.kind == "overview" || file_.kind == "chat_user" || name == "group_info.json") {
            return Plan::skip(file_.kind == "overview" ? "overview" : "chat", std::string(is_context_data));
        }
        if (product_ == "chrome") {
            // Its other files hold sync keys, addresses and cards among the settings.
            return skip(
                "Of Chrome, only the history and the bookmarks are read, as its other files can hold "
                "secrets.");
        }
        const bool is_media = media_type_of(name) != MediaType::none;
        if (product_ == "youtube" && is_media) {
            return irrelevant("It is an uploaded video or recording.");
        }
        if (product_ == "keep" && file_extension(name) == "txt") {
            return skip("It lists the labels, which are read with each note.");
        }
        if (product_ == "keep" || (product_ == "chat" && file_name(folder_of(file_.path, 2)) != "Users") ||
            (product_ == "my_activity" && is_media)) {
            return Plan::linked(std::string(product_), file_.path);
        }
        if (product_ == "youtube" || product_ == "my_activity") {
            return convert(Role::other);
        }
        return irrelevant(product_ == "other" ? "It is from a product that seldom holds what you said or did."
                                              : "It holds settings, or account or device data.");
    }

    [[nodiscard]] Plan drive_file() const {
        if (settings_.drive_mode == "off") {
            return switched_off("drive_mode", "selective_docs");
        }
        if (settings_.drive_mode == "all" || !takeout_.filters()) {
            return convert({});
        }
        constexpr std::string_view info = "-info.json";
        const std::string_view path = file_.path;
        const bool is_info =
            path.ends_with(info) && takeout_.files.has(path.substr(0, path.size() - info.size()));
        const auto is_opaque = [](std::string_view step) {
            return has_archive_name(step) || meaning_of(step) == "cache";
        };
        if (is_info || std::ranges::any_of(split(path, '/'), is_opaque) || !has_document_name()) {
            return skip(
                "It is in Drive, and is no document or code. Set google_takeout.drive_mode=all to bring it "
                "in.");
        }
        return convert({});
    }

    [[nodiscard]] bool has_document_name() const {
        const Probe probe{.name = file_.path, .extension = file_extension(file_.path)};
        const auto knows = [&](const Converter& converter) {
            return converter.find_tools == nullptr && converter.recognise(probe) >= Match::by_name;
        };
        return std::ranges::any_of(all_converters(), knows) || meaning_of(probe.extension) == "document";
    }

    [[nodiscard]] Plan photo() const {
        if (settings_.photos_mode == "off") {
            return switched_off("photos_mode", "fast_vision");
        }
        const PhotoIndex& photos = takeout_.photos;
        const std::vector<std::string_view> media =
            file_.kind == "sidecar" ? photos.media_of(file_.path) : std::vector{file_.path};
        const MediaType type = media.empty() ? MediaType::none : media_type_of(media.front());
        if (type == MediaType::image && !photos.is_sampled(media.front())) {
            return skip(
                "It is not among its folder's sample of photos. Raise "
                "google_takeout.max_photo_vision_samples_per_folder to bring it in.");
        }
        if (type != MediaType::image && takeout_.filters()) {
            return irrelevant(type == MediaType::none ? "It describes an album, or a photo that is not here."
                                                      : "It is a video, or describes one.");
        }
        if (file_.kind == "sidecar") {
            return read(read_sidecar);
        }
        return photos.has_sidecar(file_.path) ? Plan::linked("photos", file_.path) : convert({});
    }

    [[nodiscard]] bool has_json_twin() const {
        const std::string twin = path_in(folder_of(file_.path), file_stem(file_.path)) + ".json";
        const std::vector<ExportFile> found = takeout_.files.files(twin);
        return !found.empty() && found.front().path == twin && !found.front().kind.empty();
    }

    [[nodiscard]] Plan read(Reader* reader) const {
        return Plan::read(std::string(product_),
                          [&takeout = takeout_, file = file_, reader](Stream& bytes, RecordSink& sink) {
                              reader(takeout, file, bytes, sink);
                          });
    }
    /// The top folder is translated, so the product stands for it.
    [[nodiscard]] Plan convert(std::optional<Role> author) const {
        const std::string_view below =
            product_ == "other" ? file_.path : file_.path.substr(file_.path.find('/') + 1);
        return Plan::convert(std::string(product_), fmt::format("file/{}/{}", product_, below), author);
    }
    [[nodiscard]] Plan skip(std::string reason) const {
        return Plan::skip(std::string(product_), std::move(reason));
    }
    [[nodiscard]] Plan irrelevant(std::string_view why) const {
        return takeout_.filters() ? skip(fmt::format("{} {}", why, relevance_remedy)) : convert(Role::other);
    }
    [[nodiscard]] Plan switched_off(std::string_view setting, std::string_view value) const {
        Plan plan =
            skip(fmt::format("google_takeout.{} is off. Set it to {} to bring it in.", setting, value));
        plan.is_final = true;
        return plan;
    }

    const Takeout& takeout_;
    const TakeoutSettings& settings_;
    ExportFile file_;
    std::string_view product_;
};

}  // namespace

std::optional<Plan> plan_for(const Takeout& takeout, ExportFile file) {
    const std::string_view product = takeout.product_of(file);
    if (product.empty()) {
        return std::nullopt;
    }
    return Case(takeout, file, product).decide();
}

}  // namespace recount::takeout
