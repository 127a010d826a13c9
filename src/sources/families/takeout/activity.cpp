#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/text.hpp"
#include "sources/exports/local_time.hpp"
#include "sources/families/takeout/takeout.hpp"

namespace recount::takeout {
namespace {

/// One entry of a history, whatever its format.
struct Activity {
    std::string product;
    std::string title;  ///< With its verb, in the account's language.
    std::string url;
    std::vector<std::string> subtitles;
    std::string details;
    std::optional<Time> time;
};

std::string percent_decoded(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string code = text[at] == '%' ? ascii_lower(text.substr(at + 1, 2)) : "";
        const bool is_escape = code.size() == 2 && digits.contains(code[0]) && digits.contains(code[1]);
        decoded +=
            is_escape ? static_cast<char>((digits.find(code[0]) * 16) + digits.find(code[1])) : text[at];
        at += is_escape ? 2 : 0;
    }
    return decode_text(decoded);
}

std::string unwrapped(std::string_view url) {
    const std::size_t wrapper = url.find("/url?q=");
    if (wrapper == std::string_view::npos || !url.substr(0, wrapper).contains("google.")) {
        return std::string(url);
    }
    const std::string_view inner = url.substr(wrapper + std::string_view("/url?q=").size());
    return percent_decoded(inner.substr(0, inner.find('&')));
}

bool is_advert(std::string_view details) {
    static const std::vector<std::string_view> words = words_for("advert");
    const std::string folded = details.contains("Google") ? fold_case(details) : "";
    return std::ranges::any_of(words, [&](std::string_view word) { return folded.contains(word); });
}

std::string text_of(const Activity& activity, bool is_detailed) {
    // A long query is tracking or a token, and a search's link only repeats its words.
    constexpr std::size_t longest_url = 200;
    const std::string_view whole = activity.url;
    const std::string_view url =
        whole.size() > longest_url ? utf8_prefix(whole.substr(0, whole.find('?')), longest_url) : whole;
    const bool is_search = url.contains("/search?") || url.contains("/results?search_query=");
    std::string text = activity.title;
    if (is_detailed && !activity.subtitles.empty()) {
        text += fmt::format(" ({})", join(activity.subtitles, "; "));
    }
    if (is_detailed && !url.empty() && !is_search && !text.contains(url)) {
        text.append(text.empty() ? "" : "\n").append(url);
    }
    // A link to sign in or to reset a password may still work.
    static const RE2 secret(
        R"((?i)([?&#](?:[\w-]*(?:token|password|secret|signature|api_?key)|code|sig)=)[^&\s]+)");
    RE2::GlobalReplace(&text, secret, "\\1…");
    return text;
}

/// Gives the entries of one file their keys. An event can be in two files, one of which may be a page with
/// whole seconds and another language, so the title counts only where this file has two for one link and
/// second.
class Keys {
public:
    std::string of(const Activity& activity) {
        std::string second = std::to_string(activity.time->unix_ms / 1000);
        if (second != second_) {
            second_ = std::move(second);
            titles_.clear();
        }
        const std::string& link = activity.url.empty() ? activity.title : activity.url;
        const bool is_first = titles_.try_emplace(link, activity.title).first->second == activity.title;
        return is_first ? key_of({second_, link}) : key_of({second_, link, activity.title});
    }

private:
    std::string second_;
    std::map<std::string, std::string> titles_;  ///< By link, in that second.
};

void add(const Takeout& takeout, Activity activity, Keys& keys, RecordSink& sink) {
    if (!activity.time) {
        fail(ErrorCode::bad_input,
             fmt::format("The time of \"{}\" cannot be read.", utf8_prefix(activity.title, 60)));
    }
    const bool was_shown = is_advert(activity.details);
    if (was_shown && takeout.filters()) {
        sink.leave_out("adverts", relevance_remedy);
        return;
    }
    activity.url = unwrapped(activity.url);
    activity.title = one_line(replace_all(activity.title, "\u00A0", " "));
    const bool is_youtube = activity.product.starts_with("YouTube");
    const std::string_view product = is_youtube ? std::string_view("YouTube") : activity.product;
    sink.add_activity(
        product.empty() ? "Google" : product,
        {.key = keys.of(activity),
         .speaker = {.role = was_shown ? Role::other : Role::owner, .relayed = was_shown},
         .time = activity.time,
         .text = text_of(activity, !is_youtube || takeout.settings.youtube_enrichment != "off")},
        is_youtube ? "youtube" : "");
}

/// The text of a cell, cut at each `br`.
std::vector<std::string> lines_of(const html::Node& cell) {
    std::vector<std::string> lines(1);
    for (const html::Node& node : cell.descendants()) {
        if (node.tag() == "br") {
            lines.emplace_back();
        }
        lines.back() += node.own_text();
    }
    for (std::string& line : lines) {
        line = one_line(replace_all(replace_all(line, "\u2003", " "), "\u00A0", " "));
    }
    std::erase(lines, "");
    return lines;
}

Activity activity_in(const html::Node& record, RecordSink& sink) {
    static const Zone oldest_pages;  // They state no zone, and are in UTC.
    const html::Node* cell = record.find("div", "mdl-typography--body-1");
    const std::vector<std::string> lines = cell != nullptr ? lines_of(*cell) : std::vector<std::string>();
    Activity activity{.title = lines.empty() ? "" : lines.front()};
    for (std::size_t line = lines.size(); line-- > 1;) {
        if (activity.time) {
            activity.subtitles.insert(activity.subtitles.begin(), lines[line]);
        } else {
            activity.time = parse_local_time(lines[line], sink, &oldest_pages);
        }
    }
    // A link after the first line is the channel's.
    const html::Node* link = cell != nullptr ? cell->find("a") : nullptr;
    if (link != nullptr && (cell->find("br") == nullptr || link < cell->find("br"))) {
        activity.url = link->attribute("href");
    }
    // The caption starts with "Products:" and the product. The heading may be a site's or an app's name
    // instead.
    const html::Node* caption = record.find("div", "mdl-typography--caption");
    const std::vector<std::string> notes =
        caption != nullptr ? lines_of(*caption) : std::vector<std::string>();
    const html::Node* heading = record.find("p", "mdl-typography--title");
    const auto is_other_section = [](std::string_view name) {
        return meaning_of(trim(name.substr(0, name.find(':')))) == "caption_section";
    };
    const bool names_product = notes.size() >= 2 && !is_other_section(notes[0]);
    if (names_product) {
        activity.product = notes[1];
    } else if (heading != nullptr) {
        activity.product = one_line(heading->text());
    }
    const auto is_short_note = [](const std::string& note) { return note.size() < 40 && is_advert(note); };
    const auto advert = std::find_if(notes.begin() + (names_product ? 2 : 0), notes.end(), is_short_note);
    activity.details = advert == notes.end() ? "" : *advert;
    return activity;
}

/// Chrome has written this in seconds, in milliseconds, and in microseconds since 1970 and since 1601.
std::optional<Time> bookmark_time(std::string_view number) {
    constexpr double seconds_from_1601 = 11'644'473'600;
    double seconds = parse_number(number).value_or(0);
    while (seconds > 1e11) {
        seconds /= 1000;
    }
    return seconds > 0
               ? from_unix_seconds(seconds > seconds_from_1601 ? seconds - seconds_from_1601 : seconds)
               : std::nullopt;
}

}  // namespace

void read_activity_json(const Takeout& takeout, ExportFile /*file*/, Stream& bytes, RecordSink& sink) {
    Keys keys;
    JsonFile(bytes, sink).each_record([&](const JsonRecord& record) {
        const JsonValue product = record["products"].first();
        Activity activity{.product = (product ? product : record["header"]).scalar(),
                          .title = record["title"].scalar(),
                          .url = record["titleUrl"].scalar(),
                          .time = parse_time(record["time"].text())};
        for (const JsonValue subtitle : record["subtitles"].items()) {
            activity.subtitles.push_back(one_line(subtitle["name"].text()));
        }
        activity.subtitles.push_back(one_line(record["description"].text()));
        std::erase(activity.subtitles, "");
        for (const JsonValue detail : record["details"].items()) {
            activity.details += detail["name"].text();
        }
        add(takeout, std::move(activity), keys, sink);
    });
}

void read_activity_html(const Takeout& takeout, ExportFile /*file*/, Stream& bytes, RecordSink& sink) {
    Keys keys;
    each_html_record(bytes, sink, "outer-cell", [&](const html::Node& record, std::string_view /*bytes*/) {
        add(takeout, activity_in(record, sink), keys, sink);
    });
}

void read_browser_history(const Takeout& takeout, ExportFile /*file*/, Stream& bytes, RecordSink& sink) {
    Keys keys;
    JsonFile(bytes, sink).each_record_under("Browser History", [&](const JsonRecord& visit) {
        if (visit["page_transition"].text() == "AUTO_SUBFRAME") {
            sink.leave_out("frames that pages loaded by themselves");
            return;
        }
        add(takeout,
            {.product = "Chrome",
             .title = "Visited " + visit["title"].scalar(),
             .url = visit["url"].scalar(),
             .time = epoch_time(visit["time_usec"], 1e6)},
            keys, sink);
    });
}

void read_bookmarks(const Takeout& /*takeout*/, ExportFile /*file*/, Stream& bytes, RecordSink& sink) {
    const html::Document page(TextStream(bytes).read_all(sink.options().limits.whole_file_bytes));
    for (const html::Node* link : page.root().find_all("a")) {
        const Activity bookmark{.title = "Bookmarked " + one_line(link->text()),
                                .url = std::string(link->attribute("href"))};
        sink.add_activity("Chrome bookmarks", {.key = key_of({bookmark.url}),
                                               .speaker = {.role = Role::owner},
                                               .time = bookmark_time(link->attribute("add_date")),
                                               .text = text_of(bookmark, true)});
    }
}

}  // namespace recount::takeout
