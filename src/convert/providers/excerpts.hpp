#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/representation.hpp"

namespace recount {

/// A stretch of a provider's Markdown that comes from one page, slide or sheet.
struct MarkdownSlice {
    Location location;
    std::string markdown;
};

/// What a line of a provider's Markdown stands for.
struct LineMark {
    std::optional<Location> starts;
    bool is_text = true;
};

using MarkReader = LineMark (*)(std::string_view line, std::string_view type);

[[nodiscard]] LineMark read_marker_mark(std::string_view line, std::string_view type);
[[nodiscard]] LineMark read_docling_mark(std::string_view line, std::string_view type);
[[nodiscard]] LineMark read_markitdown_mark(std::string_view line, std::string_view type);

/// Those with text, without the marks.
[[nodiscard]] std::vector<MarkdownSlice> split_at_marks(std::string_view markdown, std::string_view type,
                                                        MarkReader read_mark);

/// Parts a PDF's text that has no other marks at its form feeds. `last_page` is the last with text.
[[nodiscard]] std::vector<MarkdownSlice> split_at_form_feeds(std::string_view markdown,
                                                             std::optional<int> last_page);

}  // namespace recount
