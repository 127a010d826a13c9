#pragma once

#include <string>
#include <string_view>

// Text from a source, made harmless for each place where an export puts it. Each result is one line.

namespace recount {

/// One step of a path: lower-case letters and digits of any script, parted by hyphens. It is short, never
/// empty, and no name that a file system reserves. Different texts can give the same.
[[nodiscard]] std::string slug(std::string_view text);

/// Without control characters, and cut to `max_bytes` and an ellipsis.
[[nodiscard]] std::string plain_line(std::string_view text, std::size_t max_bytes);

/// Reads as itself anywhere in a line of Markdown, GitHub's and Obsidian's included.
[[nodiscard]] std::string markdown_text(std::string_view text, std::size_t max_bytes = 400);
/// For the label of a wiki link, where there are no escapes: what would be markup is left out.
[[nodiscard]] std::string wiki_label(std::string_view text, std::size_t max_bytes);
/// A scalar of front matter, with its quotes.
[[nodiscard]] std::string yaml_text(std::string_view text, std::size_t max_bytes = 4096);
/// A node's label, with its quotes.
[[nodiscard]] std::string mermaid_label(std::string_view text);
/// A block of code that no line of `text` can close. It alone keeps the lines.
[[nodiscard]] std::string fenced(std::string_view text);

}  // namespace recount
