#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/text.hpp"
#include "base/word_lists.hpp"
#include "sources/exports/paths.hpp"
#include "sources/families/meta/entry.hpp"

namespace recount::meta {
namespace {

constexpr unsigned char notice_file[] = {
#embed "data/meta_notices.txt"
};

std::string notice_pattern() {
    std::vector<std::string> patterns;
    for (const std::string_view line : split(as_text(notice_file), '\n')) {
        if (!line.empty() && !line.starts_with('#')) {
            patterns.emplace_back(line);
        }
    }
    return "(?i)" + join(patterns, "|");
}

bool is_notice(std::string_view text, std::string_view sender) {
    static const RE2 notice(notice_pattern());
    text = trim(text);
    for (const std::string_view name : {sender, sender.substr(0, sender.find(' '))}) {
        if (!name.empty() && text.starts_with(name) &&
            RE2::FullMatch(fmt::format("@{}", text.substr(name.size())), notice)) {
            return true;
        }
    }
    return RE2::FullMatch(text, notice);
}

/// The number that ends a thread's folder outlasts a new name and a move to the archive. That of an encrypted
/// chat's file is only its place in the download.
std::string id_of(ExportFile file) {
    constexpr std::size_t shortest_id = 6;
    if (file.kind == "encrypted") {
        const std::string_view stem = file_stem(file.path);
        return "encrypted/" + name_key(stem.substr(0, stem.rfind('_')));
    }
    const std::string_view folder = file_name(folder_of(file.path));
    const std::string_view number = folder.substr(folder.rfind('_') + 1);
    const bool is_id = number.size() >= shortest_id && std::ranges::all_of(number, is_digit);
    return "thread/" + ascii_lower(is_id ? number : folder);
}

Entry message_entry(JsonValue record) {
    const auto either = [&](std::string_view usual, std::string_view encrypted) {
        return record[record[usual] ? usual : encrypted];
    };
    const JsonValue stamp = either("timestamp_ms", "timestamp");
    const JsonValue share = record["share"];
    Entry entry{.time = time_of(stamp),
                .stamp = stamp.scalar(),
                .title = repaired(either("sender_name", "senderName").text()),
                .text = repaired(either("content", "text").text()),
                .shared = repaired(share["share_text"].text()),
                .shared_by = repaired(share["original_content_owner"].text())};
    if (const std::string link = repaired(share["link"].text()); !entry.text.contains(link)) {
        entry.shared += (entry.shared.empty() ? "" : "\n") + link;
    }
    for (const std::string_view key :
         {"photos", "videos", "audio_files", "files", "gifs", "sticker", "media"}) {
        for (const JsonValue item : record[key]["uri"] ? std::vector{record[key]} : record[key].items()) {
            if (item["uri"]) {
                entry.media.push_back(repaired(item["uri"].text()));
            }
        }
    }
    return entry;
}

class ThreadReader {
public:
    ThreadReader(const Account& account, ExportFile file, RecordSink& sink)
        : account_(account), path_(file.path), sink_(sink) {
        // What the user says wins over an inference.
        const bool is_in_doubt = account.is_inferred && !sink.is_owner(account.names.front());
        const bool is_overruled =
            is_in_doubt &&
            std::ranges::any_of(file.names, [&](const std::string& name) { return sink.is_owner(name); });
        owner_names_ = is_overruled ? std::span<const std::string>() : account.names;
        if (is_in_doubt && !is_overruled) {
            sink.warn(fmt::format(
                "The export has no profile, so {} was taken as its owner. If that is wrong, give --owner.",
                account.names.front()));
        }
        conversation_ = {.id = id_of(file),
                         .order = file.kind == "encrypted" ? Conversation::Order::by_time
                                                           : Conversation::Order::newest_first,
                         .owner_is_unknown = owner_names_.empty()};
    }

    void read_json(Stream& bytes) {
        JsonFile file(bytes, sink_);
        require_json(file);
        file.each_member([&](std::string_view key) {
            if (key == "title" || key == "threadName") {
                file.one_record([&](const JsonRecord& title) {
                    conversation_.head.title = repaired(title.value.text());
                });
            } else if (key == "messages") {
                file.each_record([&](const JsonRecord& record) { add_record(record.value); });
            }
            return key == "title" || key == "threadName" || key == "messages";
        });
        sink_.add(conversation_, {});  // The title follows the messages.
    }

    void read_page(Stream& bytes) {
        conversation_.head.title = page_title(decode_text(bytes.peek(Family::head_bytes)));
        each_page_entry(account_, bytes, sink_, [&](Entry entry) {
            // The list of participants is a box like the others, but has no time.
            if (!entry.stamp.empty()) {
                entry.title = one_line(entry.title);
                add(std::move(entry));
            }
        });
    }

private:
    void add_record(JsonValue record) {
        const std::string_view type = record["type"].text();
        if (record.kind() != JsonValue::Kind::object) {
            fail(ErrorCode::bad_input, "A message is no object.");
        }
        if (record["is_unsent"].is_true() || record["isUnsent"].is_true()) {
            sink_.leave_out("unsent messages");
        } else if (record["call_duration"] || type == "Call" || type == "Subscribe" ||
                   type == "Unsubscribe") {
            sink_.leave_out("notices");
        } else {
            add(message_entry(record));
        }
    }

    void add(Entry entry) {
        const bool is_owner = std::ranges::contains(owner_names_, entry.title);
        // The sender is no part of the key, as a new name replaces the old one in all their messages.
        Message message{.key = repeats_.key_of(
                            {entry.stamp, entry.text, entry.shared, entry.media.empty() ? "" : "media"}),
                        .speaker = {.name = entry.title, .role = is_owner ? Role::owner : Role::other},
                        .time = entry.time,
                        .text = std::move(entry.text)};
        for (const std::string& uri : entry.media) {
            message.attachments.push_back(account_.attachment(uri, path_));
        }
        const auto is_notice_of = [&](const std::string& name) { return is_notice(message.text, name); };
        if (is_notice_of(entry.title) || (is_owner && std::ranges::any_of(owner_names_, is_notice_of))) {
            sink_.leave_out("notices");
            message.text.clear();
        } else if (trim(message.text).empty() && entry.media.empty() && entry.shared.empty()) {
            sink_.leave_out("messages without text");
        }
        // Messages of one time are reversed, so this comes to follow the words that it was sent with.
        sink_.add(conversation_,
                  {.key = message.key + "/shared",
                   .speaker = {.name = entry.shared_by.empty() ? "Shared by " + entry.title : entry.shared_by,
                               .relayed = true},
                   .time = entry.time,
                   .text = std::move(entry.shared)});
        sink_.add(conversation_, std::move(message));
    }

    const Account& account_;
    std::string_view path_;
    RecordSink& sink_;
    std::span<const std::string> owner_names_;
    Conversation conversation_;
    Repeats repeats_;
};

}  // namespace

void read_thread(const Account& account, ExportFile file, Stream& bytes, RecordSink& sink) {
    ThreadReader reader(account, file, sink);
    if (file_extension(file.path) == "json") {
        reader.read_json(bytes);
    } else {
        reader.read_page(bytes);
    }
}

}  // namespace recount::meta
