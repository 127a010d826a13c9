#include <fmt/format.h>

#include "base/text.hpp"
#include "sources/exports/paths.hpp"
#include "sources/families/takeout/takeout.hpp"

namespace recount::takeout {
namespace {

std::string note_text(JsonValue note) {
    std::string text = note["textContent"].scalar();
    for (const JsonValue item : note["listContent"].items()) {
        text += fmt::format("{}- [{}] {}", text.empty() ? "" : "\n", item["isChecked"].is_true() ? 'x' : ' ',
                            item["text"].text());
    }
    return text;
}

/// The note may give another extension than the file has, as ".jpeg" for ".jpg".
Attachment attachment_of(const Export& files, std::string_view folder, std::string_view name) {
    const std::string path = path_in(folder, name);
    const std::vector<ExportFile> alike = files.files(path_in(folder, file_stem(name)) + ".");
    return files.attachment(files.has(path) || alike.empty() ? std::string_view(path) : alike.front().path);
}

/// A note has no ID. The time that it was made outlasts a new title, so the file's name is only a fallback.
std::string id_of(const Takeout& takeout, ExportFile file, JsonValue note) {
    const std::int64_t made = note["createdTimestampUsec"].integer().value_or(0);
    const bool is_enough = made != 0 && !takeout.shared_note_times.contains(std::to_string(made));
    return is_enough ? fmt::format("note/{}", made) : fmt::format("note/{}/{}", made, file_stem(file.path));
}

}  // namespace

void read_note(const Takeout& takeout, ExportFile file, Stream& bytes, RecordSink& sink) {
    JsonFile(bytes, sink).one_record([&](const JsonRecord& note) {
        if (note["isTrashed"].is_true() && takeout.filters()) {
            sink.leave_out("notes in the bin", relevance_remedy);
            return;
        }
        const std::optional<Time> edited = epoch_time(note["userEditedTimestampUsec"], 1e6);
        const std::optional<Time> made = epoch_time(note["createdTimestampUsec"], 1e6);
        // The words are as they stood at the last edit.
        Message words{
            .speaker = {.role = Role::owner}, .time = edited ? edited : made, .text = note_text(note.value)};
        for (const JsonValue attachment : note["attachments"].items()) {
            words.attachments.push_back(
                attachment_of(takeout.files, folder_of(file.path), attachment["filePath"].text()));
        }
        Post post{.id = id_of(takeout, file, note.value),
                  .bytes = std::string(note.bytes),
                  .title = note["title"].scalar(),
                  .revised = words.time,
                  .messages = {std::move(words)}};
        for (const JsonValue link : note["annotations"].items()) {
            post.details.push_back(
                link["url"] ? fmt::format("Link: {} {}", link["title"].text(), link["url"].text()) : "");
        }
        std::vector<std::string> labels;
        for (const JsonValue label : note["labels"].items()) {
            labels.push_back(label["name"].scalar());
        }
        set_field(post.metadata, "labels", std::move(labels));
        set_field(post.metadata, "created", made ? to_rfc3339(*made) : "");
        for (const auto& [key, name] : {std::pair("isArchived", "archived"), std::pair("isPinned", "pinned"),
                                        std::pair("isTrashed", "trashed")}) {
            set_field(post.metadata, name, note[key].is_true() ? "true" : "");
        }
        sink.add(std::move(post));
    });
}

}  // namespace recount::takeout
