#include "sources/exports/survey.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "base/decode.hpp"
#include "base/spool.hpp"
#include "base/stop.hpp"
#include "base/text.hpp"
#include "convert/pictures.hpp"
#include "sources/exports/paths.hpp"

namespace recount {
namespace {

struct Entry {
    std::string path;  ///< Merged.
    const Family* family = nullptr;
    std::string_view kind;
    std::string_view reason;
    std::vector<std::string> names;
    bool is_proof = false;
    bool is_new = true;
};

/// Where a context file's bytes are.
struct Context {
    std::string file;  ///< Empty for a member.
    Spool::Place place;
};

struct Listing {
    const ExportSettings& settings;
    Limits limits;
    Spool spool;
    std::vector<Entry> entries;  ///< Sorted once all are there.
    std::map<std::string, Context, std::less<>> contexts;

    [[nodiscard]] auto from(std::string_view path) const {
        return std::ranges::lower_bound(entries, path, {}, &Entry::path);
    }
    [[nodiscard]] const Entry* find(std::string_view path) const {
        const auto entry = from(path);
        return entry != entries.end() && entry->path == path ? &*entry : nullptr;
    }
};

class FoundExport final : public Export {
public:
    FoundExport(const Listing& listing, const Family& found_family, std::string_view root, std::string why)
        : family(found_family), detection(std::move(why)), listing_(listing), root_(root) {}

    [[nodiscard]] std::string_view root() const override { return root_; }
    [[nodiscard]] const ExportSettings& settings() const override { return listing_.settings; }
    [[nodiscard]] bool has(std::string_view path) const override {
        return listing_.find(whole(path)) != nullptr;
    }

    [[nodiscard]] std::vector<ExportFile> files(std::string_view prefix) const override {
        const std::string start = whole(prefix);
        std::vector<ExportFile> found;
        for (auto entry = listing_.from(start);
             entry != listing_.entries.end() && entry->path.starts_with(start); ++entry) {
            found.push_back(file_of(*entry));
        }
        return found;
    }

    [[nodiscard]] std::string read(std::string_view path) const override {
        const auto found = listing_.contexts.find(whole(path));
        if (found == listing_.contexts.end()) {
            return {};
        }
        const Context& context = found->second;
        const auto read_loose = [&] {
            return FileStream(context.file).read_all(listing_.limits.whole_file_bytes);
        };
        return decode_text(context.file.empty() ? listing_.spool.read(context.place)
                                                : attempt(read_loose).value_or(""));
    }

    [[nodiscard]] ExportFile file_of(const Entry& entry) const {
        return {.path = std::string_view(entry.path).substr(root_.size() + 1),
                .kind = entry.family == &family ? entry.kind : "",
                .names = entry.names};
    }

    const Family& family;
    std::string detection;
    std::unique_ptr<Planner> planner;
    Assignment::News news = Assignment::News::none;

private:
    [[nodiscard]] std::string whole(std::string_view path) const { return fmt::format("{}/{}", root_, path); }

    const Listing& listing_;
    std::string root_;
};

bool may_be_marker(std::string_view path) {
    constexpr auto extensions = std::to_array<std::string_view>(
        {"json", "jsonl", "js", "csv", "html", "txt", "mbox", "mbx", "ics", "dat", ""});
    return std::ranges::contains(extensions, file_extension(path)) && !has_private_name(file_name(path));
}

bool is_context(std::string_view path) {
    return std::ranges::any_of(all_families(), [&](const Family& family) {
        return family.is_context != nullptr && family.is_context(path);
    });
}

void rethrow_if_fatal(const Result<void>& done) {
    if (!done && is_fatal(done.error())) {
        throw Failure(done.error());
    }
}

/// Where its name tells no kind of media, only its bytes can.
bool may_be_picture(std::string_view path, const Plan& plan) {
    return has_picture_name(path) || has_picture_name(plan.name) || media_type_of(path) == MediaType::none;
}

}  // namespace

struct Survey::State {
    Listing listing;
    std::multimap<std::string, FoundExport, std::less<>> exports;
    bool has_old_files = false;

    Entry& list(std::string_view path) {
        throw_if_stopped();
        return listing.entries.emplace_back(Entry{.path = merged_path(path), .is_new = !has_old_files});
    }

    void recognise(Entry& entry, Stream& bytes) {
        std::string_view head = bytes.peek(Family::head_bytes);
        // Recognisers see no byte-order mark, and no UTF-16.
        const bool has_mark =
            head.starts_with("\xEF\xBB\xBF") || head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF");
        const std::string decoded = has_mark ? decode_text(head) : "";
        const Probe probe{
            .name = entry.path, .extension = file_extension(entry.path), .head = has_mark ? decoded : head};
        for (const Family& family : all_families()) {
            if (!entry.is_proof) {
                mark(entry, family, family.recognise(probe));
            }
        }
    }

    /// A file whose content has proved one export may still lie in another, which can forbid it.
    void recognise_path(Entry& entry) {
        for (const Family& family : all_families()) {
            std::optional<Marker> marker =
                family.recognise_path != nullptr ? family.recognise_path(entry.path) : std::nullopt;
            if (!marker) {
                continue;
            }
            if (entry.is_proof) {
                note_export(entry.path, family, *marker);
                continue;
            }
            if (entry.family == &family) {
                marker->kind = entry.kind;  // Its content said more, as that it is private.
            }
            mark(entry, family, marker);
        }
    }

    /// A proof overrides what an earlier family only supposed.
    void mark(Entry& entry, const Family& family, const std::optional<Marker>& marker) {
        if (!marker || (!marker->is_proof && entry.family != nullptr)) {
            return;
        }
        entry.family = &family;
        entry.kind = marker->kind;
        entry.reason = marker->reason;
        entry.names = marker->names;
        entry.is_proof = marker->is_proof;
        note_export(entry.path, family, *marker);
    }

    void note_export(std::string_view path, const Family& family, const Marker& marker) {
        const auto [first, last] = exports.equal_range(marker.root);
        const auto is_its = [&](const auto& one) { return &one.second.family == &family; };
        if (marker.is_proof && std::none_of(first, last, is_its)) {
            const std::string why =
                fmt::format("In the same export, {} {}.", path.substr(marker.root.size() + 1), marker.reason);
            exports.emplace(marker.root, FoundExport(listing, family, marker.root, why));
        }
    }

    [[nodiscard]] std::optional<Assignment> assign(const Entry& entry, std::string_view root) const {
        const auto [first, last] = exports.equal_range(root);
        for (auto at = first; at != last; ++at) {
            const FoundExport& found = at->second;
            const bool is_marker = entry.family == &found.family;
            if (auto plan = found.planner->plan(found.file_of(entry))) {
                if (plan->skip_reason == is_linked_media &&
                    may_be_picture(found.file_of(entry).path, *plan)) {
                    plan->picture = found.file_of(entry).path;
                }
                return Assignment{
                    .family = &found.family,
                    .detection = is_marker ? fmt::format("It {}.", entry.reason) : found.detection,
                    .plan = std::move(*plan),
                    .news = entry.is_new ? Assignment::News::none : found.news};
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] Assignment::News news_of(const FoundExport& found) const {
        auto news = Assignment::News::none;
        const std::string start = fmt::format("{}/", found.root());
        for (auto entry = listing.from(start);
             entry != listing.entries.end() && entry->path.starts_with(start); ++entry) {
            if (entry->is_new && found.planner->plan(found.file_of(*entry))) {
                if (found.family.is_context != nullptr && found.family.is_context(entry->path)) {
                    return Assignment::News::context;
                }
                news = Assignment::News::files;
            }
        }
        return news;
    }
};

Survey::Survey(const ExportSettings& settings, const Limits& limits,
               const std::filesystem::path& spool_folder)
    : state_(new State{.listing = {.settings = settings, .limits = limits, .spool = Spool(spool_folder)}}) {}

Survey::~Survey() = default;

void Survey::add_file(const std::string& path) {
    Entry& entry = state_->list(path);
    if (is_context(entry.path)) {
        state_->listing.contexts.emplace(entry.path, Context{.file = path});
    }
    if (may_be_marker(entry.path)) {
        rethrow_if_fatal(attempt([&] {
            FileStream bytes(path);
            state_->recognise(entry, bytes);
        }));
    }
    state_->recognise_path(entry);
}

void Survey::add_member(const std::string& path, Stream& bytes) {
    Listing& listing = state_->listing;
    Entry& entry = state_->list(path);
    rethrow_if_fatal(attempt([&] {
        if (may_be_marker(entry.path)) {
            state_->recognise(entry, bytes);
        }
        if (is_context(entry.path)) {
            listing.contexts.emplace(
                entry.path,
                Context{.place = listing.spool.add(bytes.read_all(listing.limits.whole_file_bytes))});
        }
    }));
    state_->recognise_path(entry);
}

void Survey::end_new_files() {
    state_->has_old_files = true;
}

void Survey::finish() {
    const bool has_both = !std::ranges::all_of(state_->listing.entries, &Entry::is_new);
    std::ranges::stable_sort(state_->listing.entries, {}, &Entry::path);
    for (auto& [root, found] : state_->exports) {
        found.planner = found.family.open(found);
        found.news = has_both ? state_->news_of(found) : Assignment::News::none;
    }
}

std::optional<Assignment> Survey::assignment_for(std::string_view path) const {
    const Entry* entry = state_->exports.empty() ? nullptr : state_->listing.find(merged_path(path));
    std::optional<Assignment> chosen;
    // The innermost export decides, unless an outer one forbids the file.
    for (std::string_view root = entry != nullptr ? std::string_view(entry->path) : ""; !root.empty();) {
        root = folder_of(root);
        if (auto assignment = state_->assign(*entry, root);
            assignment && (!chosen || assignment->plan.is_final)) {
            chosen = std::move(assignment);
        }
    }
    return chosen;
}

}  // namespace recount
