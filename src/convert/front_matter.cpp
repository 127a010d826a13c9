#include "convert/front_matter.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "base/decode.hpp"
#include "base/markdown.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::size_t max_bytes = std::size_t{64} * 1024;

/// Turns nested values into fields with dotted keys. An alias is expanded each time that it is used, so a
/// few lines could stand for gigabytes, or hold themselves: hence the bounds.
class Flattener {
public:
    // NOLINTNEXTLINE(misc-no-recursion): bounded by `max_depth`.
    void add(const YAML::Node& node, const std::string& key, bool in_list, int depth) {
        spent_ += node_cost + key.size() + node.Scalar().size();
        if (depth > max_depth || spent_ > budget) {
            throw YAML::Exception(node.Mark(), "it nests too deeply or repeats too much");
        }
        if (node.IsScalar() && !key.empty()) {
            Field& field = metadata_[key];
            field.values.push_back(decode_text(trim(node.Scalar())));  // Escapes can spell any byte.
            field.is_list = in_list || field.values.size() > 1;
        }
        for (const auto& child : node) {
            if (node.IsMap()) {
                const std::string name = decode_text(child.first.Scalar());
                add(child.second, key.empty() ? name : fmt::format("{}.{}", key, name), in_list, depth + 1);
            } else {
                add(child, key, true, depth + 1);
            }
        }
    }

    Metadata take() { return std::move(metadata_); }

private:
    static constexpr int max_depth = 16;
    static constexpr std::size_t node_cost = 8;
    static constexpr std::size_t budget = 8 * max_bytes;

    Metadata metadata_;
    std::size_t spent_ = 0;
};

/// Nothing where the text is no mapping, such as a paragraph between two rules.
std::optional<Metadata> parse(std::string_view yaml) {
    const YAML::Node root = YAML::Load(std::string(yaml));
    if (!root.IsMap() && !trim(yaml).empty()) {
        return std::nullopt;
    }
    Flattener flattener;
    flattener.add(root, "", false, 0);
    return flattener.take();
}

std::string value_of(const Metadata& metadata, std::string_view key) {
    const auto found =
        std::ranges::find_if(metadata, [&](const auto& field) { return ascii_lower(field.first) == key; });
    return found == metadata.end() ? std::string() : one_line(found->second.values.front());
}

void describe(Metadata metadata, const Zone& zone, Draft& draft) {
    Description& description = draft.description();
    description.title = value_of(metadata, "title");
    const std::string date = value_of(metadata, "date");
    if (const std::optional<Time> time = parse_time(date, zone)) {
        description.time = time;
        description.time_source = TimeSource::front_matter;
    } else if (!date.empty()) {
        draft.warn(fmt::format(
            "The date \"{}\" in its front matter is unreadable or ambiguous, and was not used. Write it as "
            "year-month-day.",
            utf8_prefix(date, 60)));
    }
    description.metadata = std::move(metadata);
}

/// The start of the line that ends the front matter.
std::optional<std::size_t> find_end(std::string_view head, std::size_t offset) {
    while (offset < head.size()) {
        const std::string_view line = next_line(head, offset);
        if (indentation(line) == 0 && (trim(line) == "---" || trim(line) == "...")) {
            return offset - line.size();
        }
    }
    return std::nullopt;
}

bool starts_with_key(std::string_view yaml) {
    const std::size_t end = yaml.find_first_of(": \n");
    return end != std::string_view::npos && yaml[end] == ':';
}

}  // namespace

void read_front_matter(Stream& text, const Zone& zone, Draft& draft) {
    constexpr std::size_t room_for_empty_lines = 16;
    if (!trim(text.peek(room_for_empty_lines)).starts_with("---")) {
        return;
    }
    const std::string_view head = text.peek(max_bytes);
    std::size_t start = head.find('-');
    if (trim(next_line(head, start)) != "---") {
        return;
    }
    std::optional<std::size_t> end = find_end(head, start);
    if (!end) {
        if (starts_with_key(head.substr(start))) {
            draft.warn("Its front matter has no closing \"---\" within 64 KB, and was kept as text.");
        }
        return;
    }
    try {
        if (std::optional<Metadata> metadata = parse(head.substr(start, *end - start))) {
            describe(std::move(*metadata), zone, draft);
            (void)next_line(head, *end);
            const bool has_body = head.size() == max_bytes || !trim(head.substr(*end)).empty();
            (void)text.take(has_body ? *end : 0);
        }
    } catch (const YAML::Exception& error) {
        const auto lines_before = std::ranges::count(head.substr(0, start), '\n');
        draft.warn(fmt::format("Its front matter is not valid YAML (line {}: {}), and was kept as text.",
                               lines_before + error.mark.line + 1, decode_text(error.msg)));
    }
}

}  // namespace recount
