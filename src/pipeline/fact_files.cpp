#include "pipeline/fact_files.hpp"

#include <mutex>

#include <fmt/format.h>

#include "base/decode.hpp"
#include "base/files.hpp"

namespace recount {
namespace {

constexpr std::string_view predicates_file = "predicates.txt";
constexpr std::string_view patterns_file = "patterns.txt";
constexpr std::string_view skills_file = "skills.txt";

std::string text_of(const std::filesystem::path& path) {
    return std::filesystem::exists(path) ? decode_text(read_file(path)) : "";
}

/// The last one is kept, since compiling patterns would cost a server more than the note that it is given.
template <typename Loaded>
Loaded load(const std::filesystem::path& path, const std::string& text) {
    static std::mutex mutex;
    static std::optional<std::pair<std::string, Loaded>> last;
    const std::scoped_lock lock(mutex);
    if (!last || last->first != text) {
        Result<Loaded> loaded = Loaded::load(text);
        if (!loaded) {
            fail(ErrorCode::usage, fmt::format("{}: {}", path.string(), loaded.error().problem),
                 loaded.error().next_step);
        }
        last.emplace(text, std::move(*loaded));
    }
    return last->second;
}

}  // namespace

Predicates load_predicates(const Config& config) {
    const std::filesystem::path path = config.store / predicates_file;
    return load<Predicates>(path, text_of(path));
}

FactRules load_fact_rules(const Config& config) {
    const std::filesystem::path path = config.store / patterns_file;
    return load<FactRules>(path, text_of(path));
}

Taxonomy load_taxonomy(const Config& config) {
    const std::filesystem::path path = config.store / skills_file;
    return load<Taxonomy>(path, text_of(path));
}

void add_predicate(const Config& config, std::string_view line) {
    const std::filesystem::path path = config.store / predicates_file;
    std::string text = text_of(path);
    text += fmt::format("{}{}\n", text.empty() || text.ends_with('\n') ? "" : "\n", line);
    (void)load<Predicates>(path, text);
    replace_file(path, text, Durability::synced);
}

}  // namespace recount
