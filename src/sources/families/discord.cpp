#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/text.hpp"
#include "sources/exports/family.hpp"
#include "sources/exports/paths.hpp"
#include "sources/exports/records.hpp"

namespace recount {
namespace {

/// The ID in the name of the channel's folder that holds this file; empty if it lies in no such folder.
std::string_view channel_id_of(std::string_view path) {
    std::string_view folder = file_name(folder_of(path));
    folder.remove_prefix(folder.starts_with('c') ? 1 : 0);
    return std::ranges::all_of(folder, is_digit) ? folder : "";
}

bool holds_messages(const Probe& probe) {
    if (probe.extension == "json") {
        return has_json_keys(probe.head, {"ID", "Contents"});
    }
    const std::vector<std::string> header = csv_header(probe.head, 3);
    return std::ranges::contains(header, "id") && std::ranges::contains(header, "contents");
}

// The top folders are translated, but not the names inside them.
std::optional<Marker> recognise_discord(const Probe& probe) {
    const std::string_view id = channel_id_of(probe.name);
    const std::string_view name = file_name(probe.name);
    if (id.empty()) {
        return std::nullopt;
    }
    const std::string_view root = folder_of(probe.name, 3);
    if (name == "channel.json" && has_json_keys(probe.head, {"id", "type"}) && probe.head.contains(id)) {
        return Marker{.root = root, .kind = "channel", .reason = "describes a Discord channel"};
    }
    if ((name == "messages.json" || name == "messages.csv") && holds_messages(probe)) {
        return Marker{.root = root, .kind = "messages", .reason = "holds a Discord channel's messages"};
    }
    return std::nullopt;
}

bool is_discord_context(std::string_view path) {
    const std::string_view name = file_name(path);
    return name == "user.json" || name == "index.json" ||
           (name == "channel.json" && !channel_id_of(path).empty());
}

/// A stamp without an offset may be local, so the time in the ID wins where only a zone lies between them.
std::optional<Time> time_of(std::string_view id, std::string_view stamp) {
    constexpr std::int64_t epoch_ms = 1'420'070'400'000;
    constexpr std::int64_t quarter_hour_ms = 900'000;
    constexpr std::int64_t widest_offset_ms = 57 * quarter_hour_ms;
    constexpr std::int64_t rounding_ms = 1000;
    const std::optional<Time> stated = parse_time(stamp);
    const std::int64_t since_epoch = parse_integer(id).value_or(0) >> 22U;
    if (since_epoch <= 0) {
        return stated;
    }
    const Time coded{.unix_ms = since_epoch + epoch_ms};
    const std::int64_t apart = stated ? std::abs(stated->unix_ms - coded.unix_ms) : 0;
    const bool agree = apart < widest_offset_ms && (apart + rounding_ms) % quarter_hour_ms < 2 * rounding_ms;
    return agree ? coded : stated;
}

std::vector<Attachment> attachments_of(std::string_view addresses) {
    std::vector<Attachment> attachments;
    const std::string list = one_line(addresses);
    for (const std::string_view address : split(list, ' ')) {
        // The query is a signature that grants access.
        if (const std::string_view name = file_name(address.substr(0, address.find('?'))); !name.empty()) {
            attachments.push_back({.name = std::string(name), .note = "Discord exports only its address."});
        }
    }
    return attachments;
}

class DiscordPlanner final : public Planner {
public:
    explicit DiscordPlanner(const Export& found) : files_(found) {
        for (const ExportFile file : found.files()) {
            if (!file.kind.empty() && folder_of(file.path, 3).empty()) {
                channel_folders_.insert(folder_of(file.path));
                message_folders_.insert(first_step(file.path));
            } else if (file_name(file.path) == "user.json" && folder_of(file.path, 2).empty()) {
                learn_account(file.path);
            } else if (is_side_file(file.path) || is_list_of_servers(file.path)) {
                side_folders_.insert(first_step(file.path));
            }
        }
        for (const std::string_view folder : message_folders_) {
            learn_labels(path_in(folder, "index.json"));
            side_folders_.erase(folder);
        }
    }

    [[nodiscard]] std::optional<Plan> plan(ExportFile file) const override {
        const std::string_view top = first_step(file.path);
        const std::string_view name = file_name(file.path);
        const bool is_in_channel = message_folders_.contains(top) && !channel_id_of(file.path).empty();
        if (channel_folders_.contains(folder_of(file.path)) && file_stem(name) == "messages") {
            return Plan::read("messages", [this, file](Stream& bytes, RecordSink& sink) {
                read_channel(file.path, bytes, sink);
            });
        }
        if (is_in_channel && name == "channel.json") {
            return Plan::skip("messages", std::string(is_context_data));
        }
        if (name == "index.json" && message_folders_.contains(folder_of(file.path))) {
            return Plan::skip("messages", std::string(is_context_data));
        }
        if (file.path == account_path_) {
            return Plan::skip("account", "Only names were taken from it. Its other data is never stored.");
        }
        if (side_folders_.contains(top) && name.starts_with("events-")) {
            return Plan::skip("activity", "It is telemetry, and holds nothing that was said.");
        }
        if (side_folders_.contains(top) || is_loose_end(file.path)) {
            return Plan::skip("account",
                              std::string(has_private_name(file.path) ? is_private_data : is_account_data));
        }
        return std::nullopt;
    }

private:
    /// Whether the file shows that its top folder, whatever that is called, is the package's.
    static bool is_side_file(std::string_view path) {
        static const RE2 side(
            R"([^/]+/(?:(?:analytics|modeling|reporting|tns)/events-[^/]*|\d+/(?:guild|audit-log)|(?:[^/]+/)*\d{17,}/user)\.json)");
        return path.ends_with(".json") && RE2::FullMatch(path, side);
    }

    [[nodiscard]] bool is_list_of_servers(std::string_view path) const {
        static const RE2 by_id(R"re(^\s*\{\s*"\d+"\s*:\s*")re");
        return file_name(path) == "index.json" && folder_of(path, 2).empty() &&
               RE2::PartialMatch(files_.read(path), by_id);
    }

    static bool is_loose_end(std::string_view path) {
        static const RE2 loose(
            R"((?i)readme\.txt|(?:account|activit(?:y|ies)(?:_\w)?|ads|programs|servers|support_tickets)/.*\.json)");
        return RE2::FullMatch(path, loose);
    }

    void learn_account(std::string_view path) {
        JsonParser parser;
        const JsonValue user = files_.read_json(path, parser);
        if (!account_path_.empty() || !parse_integer(user["id"].scalar()) || !user["username"]) {
            return;
        }
        account_path_ = path;
        side_folders_.insert(first_step(path));
        owner_.name = user["username"].scalar();
        owner_.native_id = user["id"].scalar();
        names_["@" + owner_.native_id] = "@" + owner_.name;
        for (const JsonValue relationship : user["relationships"].items()) {
            if (const JsonValue other = relationship["user"]; other["username"]) {
                names_["@" + other["id"].scalar()] = "@" + other["username"].scalar();
            }
        }
    }

    void learn_labels(const std::string& path) {
        static const RE2 discriminator(R"(#\d{1,4}$)");
        JsonParser parser;
        for (const auto& [id, value] : files_.read_json(path, parser).members()) {
            std::string label(value.text());
            RE2::Replace(&label, discriminator, "");
            if (!label.empty()) {
                names_[fmt::format("#{}", id)] = "#" + label.substr(0, label.find(" in "));
                labels_[std::string(id)] = std::move(label);
            }
        }
    }

    [[nodiscard]] TranscriptHead head_of(std::string_view messages_path) const {
        JsonParser parser;
        const JsonValue channel = files_.read_json(path_in(folder_of(messages_path), "channel.json"), parser);
        const std::string name = channel["name"].scalar();
        const std::string server = channel["guild"]["name"].scalar();
        TranscriptHead head{.title = name.empty() ? "Discord" : name};
        if (!name.empty() && !server.empty()) {
            head.title = fmt::format("{} in {}", name, server);
        } else if (const auto label = labels_.find(channel_id_of(messages_path)); label != labels_.end()) {
            head.title = label->second;
        }
        set_field(head.metadata, "channel", name);
        set_field(head.metadata, "server", server);
        return head;
    }

    /// With the codes for people, channels and custom emoji as their names, where those are known.
    [[nodiscard]] std::string with_names(std::string_view contents) const {
        static const RE2 code(R"((<(?:([@#])!?|a?(:\w+:))(\d+)>))");
        std::string text;
        absl::string_view whole;
        absl::string_view emoji;
        std::string sign;
        std::string id;
        for (absl::string_view rest = contents;
             rest.contains('<') && RE2::FindAndConsume(&rest, code, &whole, &sign, &emoji, &id);
             contents = rest) {
            const auto known = names_.find(sign + id);
            text.append(contents.substr(0, contents.size() - rest.size() - whole.size()));
            text.append(known != names_.end() ? known->second : emoji.empty() ? whole : emoji);
        }
        return text.append(contents);
    }

    void read_channel(std::string_view path, Stream& bytes, RecordSink& sink) const {
        const Conversation conversation{.id = fmt::format("channel/{}", channel_id_of(path)),
                                        .head = head_of(path),
                                        .order = Conversation::Order::newest_first};
        const auto add = [&](std::string_view id, std::string_view stamp, std::string_view contents,
                             std::string_view attachments) {
            if (trim(id).empty()) {
                fail(ErrorCode::bad_input, "A message has no ID.");
            }
            if (trim(contents).empty() && trim(attachments).empty()) {
                sink.leave_out("messages without text");
            }
            sink.add(conversation, {.key = key_of({trim(id), contents}),
                                    .speaker = owner_,
                                    .time = time_of(id, stamp),
                                    .text = with_names(contents),
                                    .attachments = attachments_of(attachments)});
        };
        if (file_extension(path) == "csv") {
            each_csv_record(bytes, sink, 3, [&](const CsvRecord& row) {
                add(row["id"], row["timestamp"], row["contents"], row["attachments"]);
            });
        } else {
            JsonFile(bytes, sink).each_record([&](const JsonRecord& row) {
                add(row["ID"].scalar(), row["Timestamp"].text(), row["Contents"].scalar(),
                    row["Attachments"].text());
            });
        }
    }

    const Export& files_;
    Speaker owner_{.role = Role::owner};  ///< A package holds nobody else's messages.
    std::string_view account_path_;
    std::set<std::string_view> channel_folders_;
    std::set<std::string_view> message_folders_;
    std::set<std::string_view> side_folders_;
    std::map<std::string, std::string, std::less<>> labels_;
    std::map<std::string, std::string, std::less<>> names_;  ///< From "@4711" to "@wren".
};

}  // namespace

extern const Family discord_family{.name = "discord_data_package",
                                   .recognise = recognise_discord,
                                   .is_context = is_discord_context,
                                   .open = open_planner<DiscordPlanner>};

}  // namespace recount
