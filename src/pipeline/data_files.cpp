#include "pipeline/data_files.hpp"

#include <mutex>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/decode.hpp"
#include "store/files.hpp"

namespace recount {
namespace {

constexpr std::string_view predicates_file = data_files[0];
constexpr std::string_view patterns_file = data_files[1];
constexpr std::string_view skills_file = data_files[2];

std::string text_of(const Config& config, std::string_view name) {
    return decode_text(files_of(config.store)->read(std::string(name)).value_or(""));
}

/// The last one is kept, since compiling patterns would cost a server more than the note that it is given.
template <typename Loaded>
Loaded load(const Config& config, std::string_view name, const std::string& text) {
    static std::mutex mutex;
    static std::optional<std::pair<std::string, Loaded>> last;
    const std::scoped_lock lock(mutex);
    if (!last || last->first != text) {
        Result<Loaded> loaded = Loaded::load(text);
        if (!loaded) {
            fail(ErrorCode::usage,
                 fmt::format("{}: {}", files_of(config.store)->location(std::string(name)),
                             loaded.error().problem),
                 loaded.error().next_step);
        }
        last.emplace(text, std::move(*loaded));
    }
    return last->second;
}

}  // namespace

Predicates load_predicates(const Config& config) {
    return load<Predicates>(config, predicates_file, text_of(config, predicates_file));
}

FactRules load_fact_rules(const Config& config) {
    return load<FactRules>(config, patterns_file, text_of(config, patterns_file));
}

Taxonomy load_taxonomy(const Config& config) {
    return load<Taxonomy>(config, skills_file, text_of(config, skills_file));
}

void replace_data_file(const Config& config, std::string_view name, const std::string& text) {
    if (name == predicates_file) {
        (void)load<Predicates>(config, name, text);
    } else if (name == patterns_file) {
        (void)load<FactRules>(config, name, text);
    } else if (name == skills_file) {
        (void)load<Taxonomy>(config, name, text);
    } else {
        fail(ErrorCode::usage, fmt::format("\"{}\" is not a data file.", name),
             fmt::format("Choose from: {}.", fmt::join(data_files, ", ")));
    }
    const Store created(config.store, Store::Mode::create);
    files_of(config.store)->replace(std::string(name), text, Durability::synced);
}

void add_predicate(const Config& config, std::string_view line) {
    std::string text = text_of(config, predicates_file);
    text += fmt::format("{}{}\n", text.empty() || text.ends_with('\n') ? "" : "\n", line);
    replace_data_file(config, predicates_file, text);
}

}  // namespace recount
