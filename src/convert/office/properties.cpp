#include "convert/office/properties.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/decode.hpp"
#include "base/text.hpp"
#include "convert/code_page.hpp"
#include "convert/little_endian.hpp"

namespace recount::office {
namespace {

constexpr std::size_t max_value_bytes = 300;

constexpr auto stock_titles = std::to_array<std::string_view>(
    {"untitled", "untitled document", "untitled spreadsheet", "untitled presentation", "unknown", "title",
     "document", "word document", "presentation", "slide", "book", "sheet", "normal", "blank", "default"});
constexpr auto stock_authors = std::to_array<std::string_view>(
    {"unknown", "author", "user", "admin", "administrator", "owner", "windows user", "microsoft office user",
     "python-docx", "openpyxl", "apache poi", "pptxgenjs", "un-named"});
/// The days on which the blank files of Excel, python-pptx and python-docx were saved.
constexpr auto stock_times =
    std::to_array<std::string_view>({"2006-09-16T00:00", "2013-01-27T09:1", "2013-12-23T23:15"});

/// Also with a number after it, as in "Book1".
bool is_among(std::string_view value, std::span<const std::string_view> stock) {
    const std::string lower = ascii_lower(value.substr(0, value.find_last_not_of("0123456789 ") + 1));
    return value.empty() || std::ranges::contains(stock, lower);
}

bool is_stock_title(std::string_view title) {
    const std::string extension = file_extension(title);
    return is_among(title, stock_titles) || title.starts_with("Microsoft Word - ") ||
           (title.contains("PowerPoint") && title.size() < 30) || extension.starts_with("doc") ||
           extension.starts_with("xls") || extension.starts_with("ppt");
}

bool is_plausible(const std::optional<Time>& time) {
    if (!time || to_civil(*time).year <= 1980 || to_civil(*time).year >= 2100) {
        return false;
    }
    const std::string text = to_rfc3339(*time);
    return std::ranges::none_of(stock_times, [&](std::string_view stock) { return text.starts_with(stock); });
}

}  // namespace

Properties read_properties(const xml::Node& list, const Zone& zone) {
    const auto either = [&](std::string_view first, std::string_view second) {
        return (list[first] ? list[first] : list[second]).text();
    };
    return {.title = list["title"].text(),
            .author = either("initial-creator", "creator"),
            .created = parse_time(either("created", "creation-date"), zone),
            .saved = parse_time(either("modified", "date"), zone)};
}

Properties read_summary(std::string_view stream) {
    const std::string_view set = slice(stream, little_endian<std::uint32_t>(stream, 44));
    const auto value = [&](std::uint32_t id) {
        const std::size_t count = std::min<std::size_t>(little_endian<std::uint32_t>(set, 4), set.size() / 8);
        for (std::size_t at = 8; at <= 8 * count; at += 8) {
            if (little_endian<std::uint32_t>(set, at) == id) {  // Its type comes before it.
                return slice(slice(set, little_endian<std::uint32_t>(set, at + 4)), 4);
            }
        }
        return std::string_view();
    };
    const auto text = [&](std::uint32_t id) {
        return decode_text(slice(value(id), 4, little_endian<std::uint32_t>(value(id), 0)),
                           code_page_charset(little_endian<std::uint16_t>(value(1), 0)));
    };
    const auto time = [&](std::uint32_t id) {
        constexpr std::int64_t seconds_from_1601_to_1970 = 11'644'473'600;
        const std::int64_t seconds = little_endian<std::int64_t>(value(id), 0) / 10'000'000;
        return from_unix_seconds(static_cast<double>(seconds - seconds_from_1601_to_1970));
    };
    return {.title = text(2), .author = text(4), .created = time(12), .saved = time(13)};
}

void describe(const Properties& properties, Description& description) {
    const std::string title = one_line(utf8_prefix(trim(properties.title), max_value_bytes));
    const std::string author = one_line(utf8_prefix(trim(properties.author), max_value_bytes));
    if (!is_stock_title(title)) {
        description.title = title;
    }
    if (!is_among(author, stock_authors)) {
        description.metadata["author"] = {.values = {author}};
    }
    // A copy of a template keeps the day on which the template was created.
    const std::optional<Time>& time = is_plausible(properties.saved) ? properties.saved : properties.created;
    if (is_plausible(time)) {
        description.time = time;
        description.time_source = TimeSource::metadata;
    }
}

}  // namespace recount::office
