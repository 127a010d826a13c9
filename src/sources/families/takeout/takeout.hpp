#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "sources/exports/family.hpp"
#include "sources/exports/records.hpp"

namespace recount::takeout {

/// The group that a word has in data/takeout_words.txt, whatever its case; empty if it has none.
[[nodiscard]] std::string_view meaning_of(std::string_view word);
/// All the words of one group.
[[nodiscard]] std::vector<std::string_view> words_for(std::string_view meaning);

/// The product that a folder of this name holds; empty where the name says nothing.
[[nodiscard]] std::string_view product_named(std::string_view folder);
/// Whether the name is a product's, and one that people would hardly give a folder of their own.
[[nodiscard]] bool is_distinctive(std::string_view folder);
/// Whether Google gives the root of an export this name.
[[nodiscard]] bool is_root_name(std::string_view folder);

[[nodiscard]] std::optional<Marker> recognise(const Probe& probe);
[[nodiscard]] std::optional<Marker> recognise_path(std::string_view path);
[[nodiscard]] bool is_context(std::string_view path);

/// Those that the first messages of a mailbox show to be its owner's.
[[nodiscard]] std::vector<std::string> owner_addresses_in(std::string_view head);
/// What a photo has in common with its copies in albums.
[[nodiscard]] std::string identity_of_photo(JsonValue sidecar);

/// Which photos are read, and which sidecar describes which. Paths are from the export's root.
class PhotoIndex {
public:
    /// Takes in one of the export's top folders.
    void add(const Export& files, std::string_view folder, std::size_t samples_per_folder);

    [[nodiscard]] bool is_sampled(std::string_view media) const { return sampled_.contains(media); }
    [[nodiscard]] bool has_sidecar(std::string_view media) const { return described_.contains(media); }
    /// Tells apart the photos of one folder that have one identity. Empty for the first.
    [[nodiscard]] std::string counter_of(std::string_view sidecar) const;
    /// The original first, and then its edited copies.
    [[nodiscard]] std::vector<std::string_view> media_of(std::string_view sidecar) const;

private:
    void add_album(const std::vector<ExportFile>& album, std::size_t samples);
    void count_alike(std::vector<ExportFile> album);

    std::multimap<std::string_view, std::string_view> media_by_sidecar_;
    std::map<std::string_view, int> counters_;
    std::set<std::string_view> described_;
    std::set<std::string_view> sampled_;
};

/// What the files of one Takeout need to know of each other.
struct Takeout {
    explicit Takeout(const Export& found);

    /// That of the top folder which the file is in; empty for a file that is not this export's.
    [[nodiscard]] std::string_view product_of(ExportFile file) const;
    [[nodiscard]] bool filters() const { return settings.relevance_mode != "off"; }

    const Export& files;
    const TakeoutSettings& settings;
    std::set<std::string, std::less<>> owner_addresses;             ///< In lower case.
    std::map<std::string, std::string_view, std::less<>> products;  ///< By top folder.
    std::set<std::string, std::less<>> shared_note_times;  ///< Times at which several Keep notes were made.
    PhotoIndex photos;
    bool owns_root = false;  ///< If not, it was unpacked among other files.
};

inline constexpr std::string_view relevance_remedy =
    "Set google_takeout.relevance_mode=off to bring that in.";

/// The policy: all that decides which files are read.
[[nodiscard]] std::optional<Plan> plan_for(const Takeout& takeout, ExportFile file);

using Reader = void(const Takeout&, ExportFile, Stream&, RecordSink&);
Reader read_mail;
Reader read_activity_json;
Reader read_activity_html;
Reader read_browser_history;
Reader read_bookmarks;
Reader read_subscriptions;
Reader read_comments;
Reader read_old_comments;
Reader read_note;
Reader read_sidecar;
Reader read_calendar;
Reader read_chat;

}  // namespace recount::takeout
