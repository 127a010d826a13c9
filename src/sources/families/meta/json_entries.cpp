#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "sources/families/meta/entry.hpp"

namespace recount::meta {
namespace {

bool is_utf8(std::string_view bytes) {
    for (std::size_t at = 0; at < bytes.size();) {
        const std::size_t start = at;
        if (next_code_point(bytes, at) == U'\uFFFD' && bytes.substr(start, at - start) != "\uFFFD") {
            return false;
        }
    }
    return true;
}

void add_once(std::vector<std::string>& list, std::string_view value) {
    if (std::string text = repaired(value); !text.empty() && (list.empty() || list.back() != text)) {
        list.push_back(std::move(text));
    }
}

/// Gathers what a record has at any depth, as each layout nests the same few keys in its own way.
struct Gatherer {
    Service service;
    Entry entry;

    void take_time(JsonValue value) {
        for (const std::string_view key : {"timestamp", "creation_timestamp", "timestamp_value"}) {
            if (const auto time = entry.time ? std::nullopt : time_of(value[key])) {
                entry.time = time;
                entry.stamp = value[key].scalar();
            }
        }
    }

    void take_text(std::string_view key, std::string_view text, JsonValue object, bool is_attached) {
        if (key == "uri") {
            add_once(entry.media, text);
            add_once(entry.captions, object[service == Service::instagram ? "title" : "description"].text());
        } else if (key == "href" || key == "url") {
            add_once(entry.links, text);
        } else if (key == "post" || key == "comment" || key == "text" || key == "question") {
            std::string& words = is_attached ? entry.shared : entry.text;
            words += (words.empty() || text.empty() ? "" : "\n\n") + repaired(text);
        } else if (key == "group") {
            entry.place = repaired(text);
        }
    }

    void walk(JsonValue value, std::string_view label, bool is_attached) {
        take_time(value);
        if (const std::string_view text = value["value"].text(); !text.empty()) {
            entry.fields.push_back(
                {repaired(value["label"] ? value["label"].text() : label), repaired(text)});
            add_once(entry.links, text.starts_with("http") && !text.contains(' ') ? text : "");
        }
        for (const JsonValue item : value.items()) {
            walk(item, {}, is_attached);
        }
        for (const auto& [key, member] : value.members()) {
            if (key == "place") {
                entry.place = repaired(member["name"].text());
            } else if (member.kind() == JsonValue::Kind::string) {
                take_text(key, member.text(), value, is_attached);
            } else if (key != "media_metadata" && key != "thumbnail" && key != "comments") {
                walk(member, key, is_attached || key == "attachments");
            }
        }
    }
};

/// Keys that a record has, and an object that merely wraps a list of them has not.
bool is_record_key(std::string_view key) {
    constexpr auto keys = std::to_array<std::string_view>(
        {"timestamp", "creation_timestamp", "title", "data", "attachments", "tags", "media", "uri", "fbid",
         "label_values", "string_map_data", "string_list_data", "media_list_data", "media_map_data"});
    return std::ranges::contains(keys, key);
}

}  // namespace

std::string repaired(std::string_view text) {
    std::string bytes;
    for (std::size_t at = 0; at < text.size();) {
        const char32_t c = next_code_point(text, at);
        if (c > 0xFF) {
            return std::string(text);
        }
        bytes += static_cast<char>(c);
    }
    return bytes.size() == text.size() || is_utf8(bytes) ? bytes : std::string(text);
}

std::optional<Time> time_of(JsonValue count) {
    return epoch_time(count, count.number().value_or(0) > 1e11 ? 1000 : 1);
}

void require_json(JsonFile& file) {
    if (const char first = file.stream().peek(); first != '[' && first != '{' && first != '\0') {
        fail(ErrorCode::bad_input, "It does not start as JSON does.", "Use the file as the export had it.");
    }
}

std::string_view Entry::field(std::string_view group) const {
    const auto found =
        std::ranges::find(fields, group, [](const Labelled& one) { return group_of(one.label); });
    return found == fields.end() ? "" : std::string_view(found->value);
}

Entry entry_of(JsonValue record, Service service) {
    Gatherer gatherer{.service = service};
    gatherer.entry.title = repaired(record[record["title"] ? "title" : "name"].text());
    gatherer.walk(record, {}, false);
    return std::move(gatherer.entry);
}

void each_json_entry(Service service, Stream& bytes, RecordSink& sink, const EntryVisitor& visit) {
    JsonFile file(bytes, sink);
    require_json(file);
    const auto add = [&](const JsonRecord& record) { visit(entry_of(record.value, service)); };
    if (file.stream().peek() != '{') {
        file.each_record(add);
        return;
    }
    // The object either wraps lists, which may be long, or is itself the file's one record.
    std::string lone;
    file.each_member([&](std::string_view key) {
        if (lone.empty() && !is_record_key(key)) {
            file.each_record(add);
        } else {
            lone += fmt::format("{}{}:{}", lone.empty() ? '{' : ',', json_string(key),
                                require(file.stream().value()));
        }
        return true;
    });
    if (!lone.empty()) {
        JsonParser parser;
        sink.guard([&] { add({.value = require(parser.parse(lone + "}"))}); });
    }
}

}  // namespace recount::meta
