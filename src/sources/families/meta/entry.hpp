#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sources/exports/records.hpp"
#include "sources/families/meta/account.hpp"

namespace recount::meta {

/// A record, whether it was JSON or HTML. It has only what is kept: records also hold addresses and devices.
struct Entry {
    struct Labelled {
        std::string label;
        std::string value;
    };

    /// The first value whose label is in this group of data/meta_words.txt.
    [[nodiscard]] std::string_view field(std::string_view group) const;

    std::optional<Time> time;
    std::string stamp;  ///< The time as the source has it, and so the same in any zone.
    std::string
        title;  ///< The sender of a message, Instagram's caption, or a sentence that Facebook made up.
    std::string text;
    std::vector<std::string> captions;  ///< Of single pictures.
    std::string shared;                 ///< Somebody else's words.
    std::string shared_by;
    std::string place;
    std::vector<Labelled> fields;
    std::vector<std::string> links;
    std::vector<std::string> media;
};

using EntryVisitor = std::function<void(Entry)>;

/// JSON has each byte of UTF-8 as a character of its own. Text that cannot be that is returned as it is.
[[nodiscard]] std::string repaired(std::string_view text);

/// In seconds or milliseconds, which files mix, and which no date after 1973 confuses.
[[nodiscard]] std::optional<Time> time_of(JsonValue count);
/// Fails where the file is something else than an array or an object.
void require_json(JsonFile& file);

[[nodiscard]] Entry entry_of(JsonValue record, Service service);
void each_json_entry(Service service, Stream& bytes, RecordSink& sink, const EntryVisitor& visit);

/// Without its time, which only the page's zone can tell.
[[nodiscard]] Entry entry_of(const html::Node& record);
void each_page_entry(const Account& account, Stream& bytes, RecordSink& sink, const EntryVisitor& visit);
[[nodiscard]] std::string page_title(std::string_view head);

// What becomes of entries. `path` is the file's.
void read_thread(const Account& account, ExportFile file, Stream& bytes, RecordSink& sink);
void read_records(const Account& account, std::string_view path, Stream& bytes, RecordSink& sink);

}  // namespace recount::meta
