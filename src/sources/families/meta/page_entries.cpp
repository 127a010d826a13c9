#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/text.hpp"
#include "sources/exports/local_time.hpp"
#include "sources/families/meta/entry.hpp"

namespace recount::meta {
namespace {

using html::Node;

constexpr std::size_t longest_stamp = 60;

bool is_web_link(const Node& node) {
    return node.attribute("href").starts_with("http");
}

/// Reactions, tables of details, times, and the captions of players and downloads are nobody's words.
bool is_furniture(const Node& node) {
    const std::string_view tag = node.tag();
    return tag == "ul" || tag == "table" || tag == "video" || tag == "audio" ||
           node.kind() == html::Kind::unseen ||
           (tag == "a" && node.has_attribute("href") && !is_web_link(node)) || node.has_class("_a6-h") ||
           node.has_class("_a6-o") || node.has_class("_a72d");
}

void append_words(const Node& node, std::string& words) {
    const auto end_line = [&] {
        if (node.kind() >= html::Kind::block && !words.empty() && !words.ends_with('\n')) {
            words += '\n';
        }
    };
    if (node.is_text()) {
        words += trim(node.own_text()).empty() && words.ends_with('\n') ? "" : node.own_text();
    } else if (node.kind() == html::Kind::line_break) {
        words += '\n';
    } else if (!is_furniture(node)) {
        end_line();
        for (const Node& child : node.children()) {
            append_words(child, words);
        }
        end_line();
    }
}

std::string words_in(std::span<const Node* const> nodes) {
    std::string words;
    for (const Node* node : nodes) {
        append_words(*node, words);
    }
    return std::string(trim(words));
}

std::vector<const Node*> children_of(const Node& node) {
    std::vector<const Node*> children;
    for (const Node& child : node.children()) {
        if (!child.is_text() || !trim(child.own_text()).empty()) {
            children.push_back(&child);
        }
    }
    return children;
}

/// A message has slots: an empty one, one for its words, and more for what was shared with them.
void read_body(const Node& body, Entry& entry) {
    std::vector<const Node*> slots = children_of(body);
    while (slots.size() == 1 && slots.front()->tag() == "div") {
        slots = children_of(*slots.front());
    }
    const bool has_slots =
        slots.size() > 2 && slots.front()->tag() == "div" && slots.front()->descendants().empty();
    entry.text = words_in(has_slots ? std::span(slots).subspan(1, 1) : slots);
    entry.shared = has_slots ? words_in(std::span(slots).subspan(2)) : "";
}

/// A row is two cells, or one that has the label and then the value in a block.
void read_row(const Node& row, Entry& entry) {
    std::vector<const Node*> parts = children_of(row);
    parts = parts.size() == 1 ? children_of(*parts.front()) : parts;
    if (parts.size() < 2 || row.find("tr") != nullptr) {
        return;
    }
    const auto text_of = [](const Node* node) {
        return node->is_text() ? std::string(node->own_text()) : node->text();
    };
    if (const std::string value(trim(text_of(parts[1]))); !value.empty()) {
        entry.fields.push_back({one_line(text_of(parts[0])), value});
    }
}

void read_addresses(const Node& record, Entry& entry) {
    const auto add = [](std::vector<std::string>& list, std::string_view address) {
        if (!address.empty() && !address.starts_with("data:") && (list.empty() || list.back() != address)) {
            list.emplace_back(address);
        }
    };
    for (const Node& node : record.descendants()) {
        if (node.tag() == "a") {
            // Facebook's times link to the record, through an address that grants access.
            const bool is_time =
                node.parent()->has_class("_a6-o") || node.attribute("href").contains("facebook.com/dyi/");
            add(is_web_link(node) ? entry.links : entry.media, is_time ? "" : node.attribute("href"));
        } else if (const Node& parent = *node.parent(); parent.tag() != "a" || is_web_link(parent)) {
            add(entry.media, node.attribute("src"));
        }
    }
}

/// Times on a page state no zone.
Zone zone_of(const Account& account, RecordSink& sink) {
    if (account.service == Service::instagram) {
        sink.warn(
            "Its times state no zone, and were taken as UTC-08:00, as Instagram writes them. An export "
            "in JSON has exact ones.");
        return Zone::fixed(-8 * 60);
    }
    const Zone utc;
    const auto shown = parse_local_time(account.byline.shown_time, sink, &utc);
    const std::optional<Time>& instant = account.byline.instant;
    if (!shown || !instant) {
        return sink.local_zone();
    }
    const double minutes =
        shown->offset_minutes + (static_cast<double>(shown->unix_ms - instant->unix_ms) / 60'000);
    const auto offset = static_cast<std::int32_t>(std::lround(minutes / 15) * 15);
    const ConvertOptions& options = sink.options();
    // The user's zone knows of summer time, which one offset cannot.
    if (std::abs(offset) > 14 * 60 ||
        (options.is_zone_given && options.zone.at(instant->unix_ms).offset_minutes == offset)) {
        return sink.local_zone();
    }
    sink.warn(
        "Its times were taken at the offset that the front page shows. Give the account's zone with "
        "--timezone, so that summer time is right too.");
    return Zone::fixed(offset);
}

class PageReader {
public:
    PageReader(const Account& account, RecordSink& sink, const EntryVisitor& visit)
        : sink_(sink), visit_(visit), zone_(zone_of(account, sink)) {}

    /// An element of the records' class, which now and then holds several.
    void read_box(const Node& box) {
        const std::vector<const Node*> stamps = box.find_all({}, "_a72d");
        if (stamps.size() < 2) {
            add(entry_of(box));
            return;
        }
        for (const Node* stamp : stamps) {
            add(entry_of(record_around(stamp)));
        }
    }

    /// Class names are generated. Without the known ones, a record is a block that ends in a time.
    void read_by_shape(const Node& page) {
        for (const Node& node : page.descendants()) {
            if (!node.is_text() || !time_in(node.own_text())) {
                continue;
            }
            const Node& record = record_around(&node);
            std::vector<const Node*> parts = children_of(record);
            if (parts.size() < 2 || !parts.back()->contains(node) || parts.back()->is_text()) {
                continue;
            }
            parts.pop_back();
            Entry entry{.stamp = one_line(node.own_text()), .title = one_line(parts.front()->text())};
            entry.text = words_in(std::span(parts).subspan(1));
            read_addresses(record, entry);
            sink_.guard([&] { add(std::move(entry)); });
        }
    }

private:
    static bool is_small(const Node& node) {
        constexpr std::size_t most_nodes = 2000;
        return node.descendants().size() <= most_nodes;
    }

    static const Node& record_around(const Node* stamp) {
        const Node* node = stamp->parent();
        while (node->parent() != nullptr && is_small(*node) && children_of(*node).size() < 2) {
            node = node->parent();
        }
        // Where times lie side by side in a long list, each stands alone, or the work would be quadratic.
        return is_small(*node) ? *node : *stamp;
    }

    std::optional<Time> time_in(std::string_view text) {
        return trim(text).size() <= longest_stamp ? parse_local_time(trim(text), sink_, &zone_)
                                                  : std::nullopt;
    }

    /// Without a place of its own, the time is a labelled value or the last line.
    void find_stamp(Entry& entry) {
        const auto timed = std::ranges::find_if(entry.fields, [&](const Entry::Labelled& field) {
            return group_of(field.label).empty() && time_in(field.value);
        });
        if (timed != entry.fields.end()) {
            entry.stamp = entry.stamp.empty() ? timed->value : entry.stamp;
            entry.fields.erase(timed);
        }
        const std::size_t start = entry.text.rfind('\n') + 1;
        const std::string last = entry.text.substr(start);
        const bool is_update = start > 0 && group_of(last.substr(0, last.find_first_of(" :"))) == "updated";
        if ((entry.stamp.empty() || is_update) && time_in(last)) {
            entry.stamp = entry.stamp.empty() ? last : entry.stamp;
            entry.text = std::string(trim(std::string_view(entry.text).substr(0, start)));
        }
    }

    void add(Entry entry) {
        find_stamp(entry);
        entry.time = time_in(entry.stamp);
        if (!entry.time && !entry.stamp.empty()) {
            sink_.warn("Some of its times cannot be read. An export in JSON has exact ones.");
        }
        visit_(std::move(entry));
    }

    RecordSink& sink_;
    const EntryVisitor& visit_;
    Zone zone_;
};

}  // namespace

Entry entry_of(const Node& record) {
    Entry entry;
    if (const Node* title = record.find({}, "_a6-h"); title != nullptr) {
        entry.title = trim(title->text());
    }
    if (const Node* stamp = record.find({}, record.find({}, "_a72d") != nullptr ? "_a72d" : "_a6-o")) {
        entry.stamp = one_line(stamp->text());
    }
    const Node* body = record.find({}, "_a6-p");
    read_body(body != nullptr ? *body : record, entry);
    for (const Node* row : record.find_all("tr")) {
        read_row(*row, entry);
    }
    read_addresses(record, entry);
    return entry;
}

std::string page_title(std::string_view head) {
    // The heading follows a long style sheet, and the title may be only the service's name.
    for (const std::string_view tag : {"h1", "title"}) {
        const std::size_t start = head.find(fmt::format("<{}", tag));
        const std::size_t end = head.find(fmt::format("</{}", tag), start);
        if (const std::size_t text = head.find('>', start); text < end && end != std::string_view::npos) {
            return one_line(html::Document(head.substr(text + 1, end - text - 1)).root().text());
        }
    }
    return {};
}

void each_page_entry(const Account& account, Stream& bytes, RecordSink& sink, const EntryVisitor& visit) {
    PageReader reader(account, sink, visit);
    if (bytes.peek(Family::head_bytes).contains("_a6-g")) {
        each_html_record(bytes, sink, "_a6-g",
                         [&](const Node& box, std::string_view /*bytes*/) { reader.read_box(box); });
    } else {
        const html::Document page(TextStream(bytes).read_all(sink.options().limits.whole_file_bytes));
        reader.read_by_shape(page.root());
    }
}

}  // namespace recount::meta
