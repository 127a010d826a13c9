#include "sources/families/takeout/takeout.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include <re2/re2.h>

#include "base/text.hpp"
#include "base/word_lists.hpp"
#include "sources/exports/paths.hpp"

namespace recount {
namespace takeout {
namespace {

constexpr unsigned char word_file[] = {
#embed "data/takeout_words.txt"
};

const auto& words() {
    static const auto all = read_word_lists(as_text(word_file));
    return all;
}

/// What a file's content shows its folder to be. Activity says nothing: YouTube has it too.
std::string_view product_holding(std::string_view kind) {
    constexpr auto products = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"gmail", "mail"},
        {"note", "keep"},
        {"sidecar", "photos"},
        {"browser_history", "chrome"},
        {"chat", "chat"},
        {"comments", "youtube"},
        {"subscriptions", "youtube"},
        {"calendar", "calendar"},
    });
    const auto* found =
        std::ranges::find(products, kind, &std::pair<std::string_view, std::string_view>::first);
    return found == products.end() ? "" : found->second;
}

std::string attribute_of(absl::string_view tag, std::string_view name) {
    const html::Document fragment(tag);
    const html::Node* element = fragment.root().find({});
    return element == nullptr ? "" : std::string(element->attribute(name));
}

/// The overview page names the owner, and says what each translated folder is.
void read_overview(Takeout& takeout, const std::string& page) {
    static const RE2 address(R"((?s)<h1[^>]*header_title.*?([\w.+-]+@[\w-]+(?:\.[\w-]+)+).*?</h1>)");
    static const RE2 heading(R"((<[^<>]*data-english-name[^<>]*>))");
    static const RE2 private_product("(?i)pay(_|$)|wallet|password|access_log|google_account|purchase");
    if (std::string found; RE2::PartialMatch(page, address, &found)) {
        takeout.owner_addresses.insert(ascii_lower(found));
    }
    absl::string_view tag;
    for (absl::string_view rest = page; RE2::FindAndConsume(&rest, heading, &tag);) {
        const std::string name = attribute_of(tag, "data-english-name");
        const std::string_view product =
            RE2::PartialMatch(name, private_product) ? "private" : product_named(replace_all(name, "_", " "));
        if (!product.empty()) {
            takeout.products[attribute_of(tag, "data-folder-name")] = product;
        }
    }
}

void read_contexts(Takeout& takeout) {
    JsonParser parser;
    std::map<std::string_view, std::string_view> notes_by_time;
    for (const ExportFile file : takeout.files.files()) {
        if (file.kind == "overview") {
            takeout.owns_root = true;
            read_overview(takeout, takeout.files.read(file.path));
        } else if (file.kind == "chat_user") {
            takeout.owner_addresses.insert(
                ascii_lower(takeout.files.read_json(file.path, parser)["user"]["email"].text()));
        } else if (file.kind == "gmail" && product_named(first_step(file.path)) != "drive") {
            takeout.owner_addresses.insert_range(file.names);
        } else if (file.kind == "note" &&
                   notes_by_time.try_emplace(file.names.front(), file.path).first->second != file.path) {
            takeout.shared_note_times.insert(file.names.front());
        }
    }
    takeout.owner_addresses.erase("");
}

void name_products(Takeout& takeout) {
    const std::vector<ExportFile> files = takeout.files.files();
    // Among other files, a name counts only once some product's folder has proved to hold what it should.
    const bool trusts_names = std::ranges::any_of(files, [](ExportFile file) {
        return !file.kind.empty() && file.path.contains('/') && !product_named(first_step(file.path)).empty();
    });
    for (const ExportFile file : files) {
        const std::string_view folder = first_step(file.path);
        if (folder == file.path || takeout.products.contains(folder)) {
            continue;
        }
        const bool is_named =
            takeout.owns_root || !file.kind.empty() || (trusts_names && is_distinctive(folder));
        std::string_view product = is_named ? product_named(folder) : "";
        product = product.empty() && takeout.owns_root ? product_holding(file.kind) : product;
        if (!product.empty()) {
            takeout.products.emplace(folder, product);
        }
    }
}

class TakeoutPlanner final : public Planner {
public:
    explicit TakeoutPlanner(const Export& found) : takeout_(found) {}
    [[nodiscard]] std::optional<Plan> plan(ExportFile file) const override {
        return plan_for(takeout_, file);
    }

private:
    Takeout takeout_;
};

}  // namespace

std::string_view meaning_of(std::string_view word) {
    const auto found = words().find(name_key(word));
    return found == words().end() ? "" : found->second;
}

std::vector<std::string_view> words_for(std::string_view meaning) {
    std::vector<std::string_view> found;
    for (const auto& [word, its_meaning] : words()) {
        if (its_meaning == meaning) {
            found.push_back(word);
        }
    }
    return found;
}

std::string_view product_named(std::string_view folder) {
    constexpr auto products =
        std::to_array<std::string_view>({"mail", "groups", "my_activity", "photos", "keep", "calendar",
                                         "chrome", "drive", "chat", "account"});
    if (has_private_name(folder)) {
        return "private";
    }
    if (ascii_lower(folder).starts_with("youtube")) {
        return "youtube";
    }
    const std::string_view meaning = meaning_of(folder);
    return std::ranges::contains(products, meaning) ? meaning : "";
}

bool is_distinctive(std::string_view folder) {
    const std::string_view product = product_named(folder);
    const bool is_branded = folder.contains("Google") || folder.starts_with("YouTube") || folder == "Drive" ||
                            folder == "Chrome" || folder == "Keep";
    return !product.empty() && (is_branded || product == "my_activity" || folder == "Access Log Activity");
}

bool is_root_name(std::string_view folder) {
    return folder == "Takeout" || folder == "Portability";
}

Takeout::Takeout(const Export& found)
    : files(found), settings(found.settings().takeout), owns_root(is_root_name(file_name(found.root()))) {
    read_contexts(*this);
    name_products(*this);
    const std::size_t samples =
        filters() ? settings.max_photo_vision_samples_per_folder : std::numeric_limits<std::size_t>::max();
    for (const auto& [folder, product] : products) {
        if (product == "photos") {
            photos.add(files, folder, samples);
        }
    }
}

std::string_view Takeout::product_of(ExportFile file) const {
    if (const auto named = products.find(first_step(file.path)); named != products.end()) {
        return named->second;
    }
    if (file.kind.starts_with("activity")) {
        return "my_activity";
    }
    const std::string_view held = product_holding(file.kind);
    return held.empty() && owns_root ? "other" : held;
}

}  // namespace takeout

extern const Family takeout_family{.name = "google_takeout",
                                   .recognise = takeout::recognise,
                                   .recognise_path = takeout::recognise_path,
                                   .is_context = takeout::is_context,
                                   .open = open_planner<takeout::TakeoutPlanner>};

}  // namespace recount
