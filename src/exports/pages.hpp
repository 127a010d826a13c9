#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "exports/folder.hpp"

namespace recount {

enum class LinkStyle : std::uint8_t { commonmark, obsidian };

/// What a link needs.
struct Page {
    std::string path;  ///< In the folder, made of slugs, and without ".md".
    std::string title;
};

/// "folder/name-1234abcd": the end of the ID keeps it apart from every namesake, whichever others exist.
[[nodiscard]] Page page_for(std::string_view folder, std::string_view name, std::string_view id);

/// An item of a page that lists things.
struct Entry {
    std::string section;  ///< The heading that it stands under, as Markdown; may be empty.
    std::string text;     ///< Markdown, without the bullet.
    /// For lines below it that are dear to make: all that they depend on, and how to make them.
    std::string inputs;
    std::function<std::string()> details;
};

/// Markdown files that link to each other.
class Pages {
public:
    /// A longer list goes on further pages.
    static constexpr std::size_t most_entries = 200;

    Pages(ExportFolder& folder, LinkStyle style) : folder_(folder), style_(style) {}

    [[nodiscard]] LinkStyle style() const { return style_; }
    /// For use on any page that lies `depth` folders down.
    [[nodiscard]] std::string link(const Page& to, std::size_t depth = 1) const;

    void put(const Page& page, const Digest& inputs, const ExportFolder::Maker& make);
    /// `properties` are lines of front matter, and `introduction` is Markdown.
    void put_list(const Page& page, std::string_view properties, std::string_view introduction,
                  std::span<const Entry> entries);

private:
    void put_whole(const Page& page, std::string_view properties, std::string_view introduction,
                   std::span<const Entry> entries);

    ExportFolder& folder_;
    LinkStyle style_;
};

/// A line of front matter; nothing for an empty value.
[[nodiscard]] std::string property(std::string_view key, std::string_view value);
[[nodiscard]] std::string list_property(std::string_view key, std::span<const std::string> values);
/// "1 document", "2 documents".
[[nodiscard]] std::string count_in_words(std::integral auto count, std::string_view noun) {
    return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace recount
