#include "convert/mail/quotes.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/markdown.hpp"
#include "base/text.hpp"
#include "convert/html/html.hpp"
#include "convert/html/render.hpp"
#include "convert/markup.hpp"
#include "convert/markup_escape.hpp"

namespace recount::mail {
namespace {

using Lines = std::span<const std::string_view>;

/// ">5 kg" and ">= 3" are comparisons, and ">From " is what a mailbox made of "From ".
bool is_quoted(std::string_view line) {
    return line.starts_with('>') && !line.starts_with(">From ") &&
           (line.size() == 1 || (line[1] != '=' && !is_digit(line[1])));
}

/// A line such as ">2024 was good" is quoted if one that follows it with a mark clearly is.
bool starts_quote(Lines lines) {
    constexpr std::size_t max_lines = 8;
    const Lines ahead = lines.first(std::min(lines.size(), max_lines));
    const auto end = std::ranges::find_if_not(ahead, [](auto line) { return line.starts_with('>'); });
    return std::any_of(ahead.begin(), end, is_quoted);
}

/// How many lines a block of code at the start of `lines` has; 0 without one.
std::size_t code_lines(Lines lines) {
    constexpr std::size_t max_lines = 500;
    if (!lines[0].starts_with("```")) {
        return 0;
    }
    const Lines ahead = lines.first(std::min(lines.size(), max_lines));
    const auto close =
        std::ranges::find_if(ahead.subspan(1), [](auto line) { return line.starts_with("```"); });
    return close == ahead.end() ? 0 : static_cast<std::size_t>(close - ahead.begin()) + 1;
}

std::size_t count_leading(Lines lines, bool (*belongs)(std::string_view)) {
    return static_cast<std::size_t>(std::ranges::find_if_not(lines, belongs) - lines.begin());
}

class Splitter {
public:
    explicit Splitter(const Voice& sender)
        : zone_(Zone::fixed(sender.time ? sender.time->offset_minutes : 0)) {}

    void read(std::string_view text, const Voice& voice) {
        std::vector<std::string_view> lines = split(text, '\n');
        read(lines, voice, 0);
    }

    std::vector<Segment> take() { return std::move(segments_); }

private:
    /// Takes the marks off the quoted lines in place.
    void read(std::span<std::string_view> lines, Voice voice, int depth) {
        constexpr int max_depth = 32;
        Voice quoted{.relayed = true};  // An answer between two quotes leaves their author the same.
        std::size_t start = 0;
        for (std::size_t at = 0; at < lines.size() && depth < max_depth;) {
            const Lines rest = lines.subspan(at);
            if (starts_quote(rest)) {
                add(lines.subspan(start, at - start), voice);
                const auto quote =
                    lines.subspan(at, count_leading(rest, [](auto l) { return l.starts_with('>'); }));
                for (std::string_view& line : quote) {
                    line.remove_prefix(line.starts_with("> ") ? 2 : 1);
                }
                read(quote, quoted, depth + 1);
                start = at += quote.size();
                continue;
            }
            const std::optional<Introduction> introduction = read_introduction(rest, zone_);
            const Lines after = introduction ? rest.subspan(introduction->lines) : Lines();
            const std::size_t gap = count_leading(after, [](auto line) { return trim(line).empty(); });
            const bool is_marked = starts_quote(after.subspan(gap));
            if (!introduction || (!is_marked && !introduction->is_certain)) {
                at += std::max<std::size_t>(code_lines(rest), 1);
                continue;
            }
            add(lines.subspan(start, at - start), voice);
            add(rest.first(introduction->lines), introduction->voice);
            quoted = is_marked ? introduction->voice : Voice{.relayed = true};
            // Without marks, nothing shows where the other's words end.
            voice = is_marked ? voice : introduction->voice;
            start = at += introduction->lines;
        }
        add(lines.subspan(start), voice);
    }

    void add(Lines lines, const Voice& voice) {
        lines = lines.subspan(count_leading(lines, [](auto line) { return trim(line).empty(); }));
        if (lines.empty()) {
            return;
        }
        if (segments_.empty() || segments_.back().voice != voice) {
            segments_.push_back({.voice = voice});
        }
        std::string& words = segments_.back().words;
        words += words.empty() || words.ends_with("\n\n") ? "" : "\n";
        for (const std::string_view line : lines) {
            words += line;
            words += '\n';
        }
    }

    Zone zone_;
    std::vector<Segment> segments_;
};

/// A turn needs no escapes, and its text is the words as written. Code has none, and tables keep theirs.
std::string without_escapes(std::string_view markdown) {
    std::string words;
    words.reserve(markdown.size());
    bool in_block = false;
    for (std::size_t offset = 0; offset < markdown.size();) {
        const std::string_view line = next_line(markdown, offset);
        in_block = in_block != line.contains("```");
        if (in_block || line.starts_with('|') || !line.contains('\\')) {
            words += line;
            continue;
        }
        bool in_code = false;
        for (std::size_t i = 0; i < line.size(); ++i) {
            in_code = in_code != (line[i] == '`');
            const bool escapes = !in_code && line[i] == '\\' && i + 1 < line.size() &&
                                 (markup::is_ascii_punctuation(line[i + 1]) || line[i + 1] == '\n');
            i += escapes ? 1 : 0;
            words += line[i];
        }
    }
    return words;
}

/// A forward in a box of its own. One that holds a `blockquote` is a reply, and may hold answers too.
bool is_forward(const html::Node& node) {
    constexpr auto classes =
        std::to_array<std::string_view>({"gmail_quote", "yahoo_quoted", "moz-forward-container"});
    if (node.tag() != "div" ||
        std::ranges::none_of(classes, [&](auto name) { return node.has_class(name); })) {
        return false;
    }
    for (const html::Node& child : node.children()) {
        if (child.kind() == html::Kind::quote) {
            return false;
        }
    }
    return true;
}

void read_html(std::string_view source, const Voice& sender, Splitter& splitter) {
    const html::Document page(source);
    html::Selection own = html::select_all(page.root());
    std::vector<const html::Node*> forwards;
    for (const html::Node* node = &page.root(); node != page.root().after();) {
        const bool forwarded = is_forward(*node);
        if (forwarded) {
            own.dropped[*node] = true;
            forwards.push_back(node);
        }
        node = forwarded || node->kind() == html::Kind::quote ? node->after() : node + 1;
    }
    splitter.read(without_escapes(markup::capture([&](Draft& draft) { html::render(own, draft); })), sender);
    for (const html::Node* forward : forwards) {
        splitter.read(without_escapes(html::to_markdown(*forward)), {.relayed = true});
    }
}

}  // namespace

std::vector<Segment> split_body(const Body& body, const Voice& sender) {
    Splitter splitter(sender);
    if (body.format == Body::Format::html) {
        read_html(body.text, sender, splitter);
    } else if (body.format == Body::Format::markdown) {
        splitter.read(without_escapes(body.text), sender);
    } else {
        splitter.read(body.text, sender);
    }
    return splitter.take();
}

}  // namespace recount::mail
