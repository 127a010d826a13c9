#include <fmt/format.h>

#include "api/running.hpp"
#include "base/decode.hpp"
#include "base/files.hpp"
#include "pipeline/data_files.hpp"
#include "store/census.hpp"
#include "store/check.hpp"
#include "store/copying.hpp"
#include "store/files.hpp"

namespace recount {
namespace {

using enum Parameter::Type;
using enum Parameter::Place;

std::vector<std::string> notes_on_settings(const StoreAddress& from, const StoreAddress& to) {
    const std::filesystem::path old_file = from.settings_file();
    if (std::filesystem::exists(old_file)) {
        return {
            fmt::format("Settings are not copied. Give --config {} with the new store.", old_file.string())};
    }
    return old_file.empty() && !to.settings_file().empty()
               ? std::vector{fmt::format("Settings are not copied. The new store reads {}.",
                                         to.settings_file().string())}
               : std::vector<std::string>();
}

/// An upload is removed only once it is ingested. So one that goes meanwhile is in a snapshot that follows.
void copy_uploads(const StoreAddress& from, const StoreAddress& to) {
    const auto source = files_of(from.folder());
    const auto target = files_of(to.folder());
    for (const std::string& name : source->list("uploads")) {
        if (const std::optional<std::string> bytes = source->read(name)) {
            target->replace(name, *bytes, Durability::synced);
        }
    }
}

void copy_to(const Call& call, const StoreAddress& address) {
    Store& from = existing_store(call);
    // Before any lock, as it may be this very store under another name.
    if (Store before(address, Store::Mode::existing); !holds_nothing(before) || holds_nothing(from)) {
        fail(ErrorCode::usage,
             holds_nothing(from) ? fmt::format("{} holds nothing to copy.", from.name())
                                 : fmt::format("{} is not empty.", address.name()),
             "Copy from a store that has documents, to a new folder or database.");
    }
    Store to(address, Store::Mode::create);
    Progress progress({}, call.observer.progress);
    progress.begin("copy", "rows", 0);
    copy_uploads(from.address(), address);
    copy_store(from, to, data_files, [&](std::uint64_t rows) { progress.advance(rows); });
}

Json describe_copy(const Call& call, Store& to) {
    const Census census = take_census(to);
    return Json::object({{"from", call.workspace.store().name()},
                         {"to", to.name()},
                         {"documents", census.documents},
                         {"passages", census.passages},
                         {"claims", census.claims},
                         {"facts", census.facts}});
}

Answer copy(const Call& call) {
    if (call.arguments.text("to").empty()) {
        fail(ErrorCode::usage, "copy needs --to, with a folder or a postgresql:// URL.");
    }
    const StoreAddress address = StoreAddress::parse(call.arguments.text("to"));
    copy_to(call, address);
    Store to(address, Store::Mode::existing);
    Json answer = describe_copy(call, to);
    answer.set("notes", notes_on_settings(call.workspace.config().store, address));
    return {.json = std::move(answer)};
}

/// One that has other files might lose a recount.yaml or a skills.txt. What a failed backup left is a store.
StoreAddress backup_folder(const std::string& given) {
    const StoreAddress address = given.empty() ? StoreAddress() : StoreAddress::parse(given);
    if (address.settings_file().parent_path().empty()) {
        fail(ErrorCode::usage, "backup needs --to, with a folder.",
             "To fill a database, use `recount copy`.");
    }
    if (std::filesystem::exists(address.folder()) && !std::filesystem::is_empty(address.folder()) &&
        !Store(address, Store::Mode::existing).exists()) {
        fail(ErrorCode::usage, fmt::format("{} is not empty.", address.name()), "Name a new folder.");
    }
    return address;
}

Answer back_up(const Call& call) {
    const StoreAddress address = backup_folder(call.arguments.text("to"));
    const std::filesystem::path own = call.workspace.config().store.settings_file();
    const std::filesystem::path settings =
        std::filesystem::exists(own) ? own : call.workspace.settings().file();
    copy_to(call, address);
    if (!settings.empty()) {
        replace_file(address.settings_file(), read_file(settings), Durability::synced);
    }
    Store made(address, Store::Mode::existing);
    const std::vector<std::string> problems = check_store(made);
    Json answer = describe_copy(call, made);
    answer.set("settings", Json::text_or_null(settings.string()))
        .set("ok", problems.empty())
        .set("problems", problems);
    return {.json = std::move(answer),
            .verdict = problems.empty() ? Answer::Verdict::done : Answer::Verdict::failed};
}

std::vector<std::string> readable_files(const StoreFiles& files) {
    std::vector<std::string> names;
    for (const std::string_view name : data_files) {
        if (files.has(std::string(name))) {
            names.emplace_back(name);
        }
    }
    names.append_range(files.list("manifests"));
    return names;
}

Answer file(const Call& call) {
    const Config& config = call.workspace.config();
    const std::string name = call.arguments.text("name");
    if (call.arguments.has("from")) {
        replace_data_file(config, name, decode_text(read_file(call.arguments.text("from"))));
        return {.json = Json::object({{"replaced", name}})};
    }
    const auto files = files_of(config.store);
    const std::vector<std::string> names = readable_files(*files);
    if (name.empty()) {
        return {.json = Json::object({{"files", names}})};
    }
    if (!std::ranges::contains(names, name)) {
        fail(ErrorCode::not_found, fmt::format("The store has no file \"{}\".", name),
             "`recount file` lists them.");
    }
    return {.json = Json::object({{"name", name}, {"text", decode_text(files->read(name).value_or(""))}})};
}

}  // namespace

std::vector<Operation> moving_operations() {
    return {
        {"copy",
         "Copy the whole store to a new folder or PostgreSQL database.",
         {{"to", text, "STORE", "A folder, or a postgresql:// URL. It must hold nothing."}},
         true,
         copy,
         Reach::local},
        {"backup",
         "Copy the store and its settings to a new folder, and check the copy. The store may be in use.",
         {{"to", text, "FOLDER", "It must be new or empty."}},
         true,
         back_up,
         Reach::local},
        {.name = "file",
         .help = "List, print or replace the store's manifests and data files.",
         .parameters = {{"name", text, "NAME", "Such as skills.txt. Without it, all are listed.", positional},
                        {"from", text, "FILE", "Replace that data file with this one."}},
         .writes = true,
         .run = file,
         .reach = Reach::local,
         .writes_only_with = "from"},
    };
}

}  // namespace recount
