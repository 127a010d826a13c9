#include "convert/providers/excerpts.hpp"

#include "base/text.hpp"

namespace recount {
namespace {

/// The number of a line that is just `before`, a number and `after`.
std::optional<int> number_between(std::string_view line, std::string_view before, std::string_view after) {
    constexpr std::int64_t highest = 10'000'000;
    if (!line.starts_with(before) || !line.substr(before.size()).ends_with(after)) {
        return std::nullopt;
    }
    const auto number = parse_integer(line.substr(before.size(), line.size() - before.size() - after.size()));
    return number && *number >= 0 && *number < highest ? std::optional(static_cast<int>(*number))
                                                       : std::nullopt;
}

void drop_blank(std::vector<MarkdownSlice>& excerpts) {
    std::erase_if(excerpts, [](const MarkdownSlice& excerpt) { return trim(excerpt.markdown).empty(); });
}

}  // namespace

LineMark read_marker_mark(std::string_view line, std::string_view type) {
    static const std::string rule = "}" + std::string(48, '-');
    const auto index = number_between(line, "{", rule);
    // Any other format is first printed to a PDF, whose pages the user cannot look up.
    if (index && type == "pdf") {
        return {.starts = Location{.page = *index + 1}, .is_text = false};
    }
    return {.is_text = !index};
}

LineMark read_docling_mark(std::string_view line, std::string_view /*type*/) {
    return {.is_text = line != "<!-- image -->"};
}

LineMark read_markitdown_mark(std::string_view line, std::string_view type) {
    if (const auto slide = number_between(line, "<!-- Slide number:", "-->"); slide && type == "pptx") {
        return {.starts = Location{.slide = slide}, .is_text = false};
    }
    if (line.starts_with("## ") && (type == "xlsx" || type == "xls")) {
        return {.starts = Location{.sheet = std::string(line.substr(3))}};
    }
    return {};
}

std::vector<MarkdownSlice> split_at_marks(std::string_view markdown, std::string_view type,
                                          MarkReader read_mark) {
    std::vector<MarkdownSlice> excerpts(1);
    for (const std::string_view line : split(markdown, '\n')) {
        LineMark mark = read_mark(line, type);
        if (mark.starts) {
            excerpts.push_back({.location = std::move(*mark.starts)});
        }
        if (mark.is_text) {
            excerpts.back().markdown.append(line).push_back('\n');
        }
    }
    drop_blank(excerpts);
    return excerpts;
}

std::vector<MarkdownSlice> split_at_form_feeds(std::string_view markdown, std::optional<int> last_page) {
    std::vector<MarkdownSlice> pages;
    int number = 0;
    for (const std::string_view page : split(markdown, '\f')) {
        pages.push_back({.location = {.page = ++number}, .markdown = std::string(page)});
    }
    drop_blank(pages);
    // MarkItDown loses the form feed before a page that starts with an empty line, and all of them in a file
    // with a table. No number is better than a wrong one.
    if (!pages.empty() && pages.back().location.page != last_page) {
        for (MarkdownSlice& page : pages) {
            page.location = {};
        }
    }
    return pages;
}

}  // namespace recount
