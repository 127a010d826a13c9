#include "exports/pages.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "exports/escaping.hpp"

namespace recount {
namespace {

/// Raise it whenever the same inputs give another page.
constexpr std::string_view layout_version = "1";
constexpr std::size_t title_bytes = 160;
constexpr std::size_t short_id_length = 8;

std::size_t depth_of(const Page& page) {
    return static_cast<std::size_t>(std::ranges::count(page.path, '/'));
}

std::string list_text(std::span<const Entry> entries) {
    std::string text;
    const std::string* section = nullptr;
    for (const Entry& entry : entries) {
        if (section == nullptr || *section != entry.section) {
            section = &entry.section;
            text += section->empty() ? "\n" : fmt::format("\n## {}\n\n", *section);
        }
        text += fmt::format("- {}\n{}", entry.text, entry.details ? entry.details() : "");
    }
    return text;
}

}  // namespace

Page page_for(std::string_view folder, std::string_view name, std::string_view id) {
    return {.path = fmt::format("{}/{}-{}", folder, slug(name), sha256(id).abbreviated(short_id_length)),
            .title = std::string(name)};
}

std::string Pages::link(const Page& to, std::size_t depth) const {
    if (style_ == LinkStyle::obsidian) {
        return fmt::format("[[{}|{}]]", to.path, wiki_label(to.title, title_bytes));
    }
    std::string up;
    for (std::size_t i = 0; i < depth; ++i) {
        up += "../";
    }
    return fmt::format("[{}]({}{}.md)", markdown_text(to.title, title_bytes), up, to.path);
}

void Pages::put(const Page& page, const Digest& inputs, const ExportFolder::Maker& make) {
    folder_.put(page.path + ".md", hash_fields({layout_version, inputs.bytes()}), make);
}

void Pages::put_list(const Page& page, std::string_view properties, std::string_view introduction,
                     std::span<const Entry> entries) {
    std::vector<Entry> parts;
    for (int number = 1; entries.size() > most_entries;) {
        std::vector<Entry> links;
        for (std::size_t start = 0; start < entries.size(); start += most_entries, ++number) {
            const auto some = entries.subspan(start, std::min(most_entries, entries.size() - start));
            const Page part{.path = fmt::format("{}_{}", page.path, number),
                            .title = fmt::format("{}, part {}", page.title, number)};
            put_whole(part, "", fmt::format("Part of {}.", link(page, depth_of(page))), some);
            const std::string& first = some.front().section;
            links.push_back({.text = link(part, depth_of(page)) + (first.empty() ? "" : ", from " + first)});
        }
        parts = std::move(links);
        entries = parts;
    }
    put_whole(page, properties, introduction, entries);
}

void Pages::put_whole(const Page& page, std::string_view properties, std::string_view introduction,
                      std::span<const Entry> entries) {
    const std::string head = fmt::format("---\n{}{}---\n\n# {}\n{}", property("title", page.title),
                                         properties, markdown_text(page.title),
                                         introduction.empty() ? "" : fmt::format("\n{}\n", introduction));
    Hasher inputs;
    inputs.add_field(head);
    for (const Entry& entry : entries) {
        inputs.add_field(entry.section);
        inputs.add_field(entry.text);
        inputs.add_field(entry.inputs);
    }
    put(page, inputs.finish(), [&](const ExportFolder::Sink& sink) { sink(head + list_text(entries)); });
}

std::string property(std::string_view key, std::string_view value) {
    return value.empty() ? "" : fmt::format("{}: {}\n", key, yaml_text(value));
}

std::string list_property(std::string_view key, std::span<const std::string> values) {
    std::vector<std::string> items;
    for (const std::string& value : values) {
        items.push_back(yaml_text(value));
    }
    return items.empty() ? "" : fmt::format("{}: [{}]\n", key, join(items, ", "));
}

}  // namespace recount
