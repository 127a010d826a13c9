#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "convert/draft.hpp"

/// Markdown from text that is not Markdown, for every converter of a styled format.
namespace recount::markup {

/// Lists, headings and the like can begin only at the start of a paragraph's line, so text for a heading or a
/// table cell needs fewer escapes.
enum class Place : std::uint8_t { paragraph, heading, cell };

/// `text` with the backslashes that keep it text, and no others. Lines are trimmed.
[[nodiscard]] std::string escape(std::string_view text, Place place = Place::paragraph);

/// `target` ready to stand between a link's parentheses. Empty if it is very long or has a scheme that could
/// run something, such as `javascript:` or `data:`.
[[nodiscard]] std::string safe_target(std::string_view target);

struct Style {
    bool bold = false;
    bool italic = false;
    bool struck = false;
    bool code = false;

    bool operator==(const Style&) const = default;
};

/// Gathers one paragraph, heading or cell from runs of styled text. Runs of one style merge, and spaces go
/// outside the markers. Emphasis that Markdown cannot express where it stands is left out; its text stays.
class Inline {
public:
    /// Keeps spaces as they are. "\n" breaks the line.
    void text(std::string_view text, Style style = {});
    /// Each run of white space is one space, also across calls.
    void words(std::string_view text, Style style = {});
    /// Markdown that is ready, such as a footnote mark.
    void markdown(std::string_view markdown);
    /// Nothing without `alt`, and only `alt` without a safe target.
    void image(std::string_view alt, std::string_view target);
    /// Two in a row start a new paragraph. Inside a link it is a space.
    void line_break();

    /// What follows is a link's label; plain text if the target is not safe.
    void open_link(std::string_view target);
    void close_link() { in_link_ = false; }

    /// Whether there is nothing but white space.
    [[nodiscard]] bool empty() const { return !has_text_; }
    /// The Markdown, after which this is empty again. A link that has a label by now is closed.
    [[nodiscard]] std::string take(Place place = Place::paragraph);

    struct Run {
        std::string text;
        Style style;
        std::size_t link = 0;  ///< Counts from 1 in the line's targets; 0 outside links.
        bool is_markdown = false;
    };

private:
    void add(std::string_view text, Style style, bool is_markdown);
    void end_line();

    std::vector<std::string> lines_;
    std::vector<Run> runs_;
    std::vector<std::string> targets_;
    bool in_link_ = false;
    bool has_text_ = false;
};

/// `first` before the first line of `markdown`, and `rest` before each later one.
[[nodiscard]] std::string prefix_lines(std::string_view markdown, std::string_view first,
                                       std::string_view rest);

/// `markdown` as an item after `marker` ("-", "3."), `depth` lists deep. Each level is four columns, which
/// nests under any marker up to "99.". The item before it must be at most one level shallower.
[[nodiscard]] std::string list_item(std::string_view marker, std::string_view markdown,
                                    std::size_t depth = 0);

/// All that `write` puts into a Draft, as one string without a last line end.
[[nodiscard]] std::string capture(const std::function<void(Draft&)>& write);

}  // namespace recount::markup
