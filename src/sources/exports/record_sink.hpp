#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "convert/transcript.hpp"

namespace recount {

/// One version of a document that lies in a file with others.
struct Record {
    std::string id;     ///< Unique in the family, and the same in every export: "post/1234".
    std::string bytes;  ///< Its slice of the file, which is stored: leave out what must not be.
    /// When this version was written, if the source says. Otherwise the file's time orders versions.
    std::optional<Time> revised;
    bool is_partial = false;  ///< A fuller version replaces it, and it never replaces one.
    /// May run later and on another thread, so it owns all that it needs. It is given `bytes`.
    std::move_only_function<void(std::string_view, Draft&)> write;
};

/// A record that is plain words: a post, a comment or a note.
struct Post {
    std::string id;
    std::string bytes;
    std::string title;    ///< Only if the source has one, or it says where the post was made.
    std::string heading;  ///< In place of the title, where that is among the post's own words.
    std::optional<Time> revised;
    bool is_partial = false;
    Metadata metadata;                 ///< No counters.
    std::vector<Message> messages;     ///< Mostly one. They need no keys; the first gives the time.
    std::vector<std::string> details;  ///< Lines of plain text that follow, and that nobody said.
};

/// A document whose messages merge across files and exports.
struct Conversation {
    enum class Order : std::uint8_t {
        as_written,    ///< The file has them oldest first, and wins where their times disagree.
        newest_first,  ///< They are put in order of time, and those of one time are reversed.
        by_time,
    };

    std::string id;  ///< As a record's.
    /// The last that is given counts. The title is in each chunk's header, so it should outlast an append.
    TranscriptHead head;
    Order order = Order::as_written;
    bool owner_is_unknown =
        false;  ///< The user is then told of `--owner`, unless that names a speaker already.
    bool shares_keys =
        false;  ///< Keys are unique in the whole family: one that another conversation has is a copy.
    std::string subproduct;  ///< Only where it differs from that of the file.
};

/// Takes what a family reads from one file, and all that it has to say about it. For one thread at a time.
class RecordSink {
public:
    virtual ~RecordSink() = default;

    virtual void add(Record record) = 0;
    void add(Post post);
    /// A message with neither text nor attachments only renews the conversation's head.
    virtual void add(const Conversation& conversation, Message message) = 0;
    /// To the document of its product and day in UTC, or of all the product's undated activity.
    void add_activity(std::string_view product, Message message, std::string_view subproduct = {});

    /// Said once, however often it is given.
    virtual void warn(std::string sentence) = 0;
    /// Counts a record that is not kept. `kind` is in the plural, such as "adverts"; `remedy` is a sentence
    /// on how to get them, if there is a way.
    virtual void leave_out(std::string_view kind, std::string_view remedy = {}) = 0;
    void leave_out_unknown(std::string_view type);
    /// Reads one record. If that fails, the record is counted and the file goes on.
    void guard(const std::function<void()>& read);
    virtual void reject(const Error& error) = 0;

    [[nodiscard]] virtual const ConvertOptions& options() const = 0;
    /// For a time that states no zone. Unless the user gave one, they are told of `--timezone`.
    [[nodiscard]] const Zone& local_zone();
    /// Whether `--owner` has named this name or native ID.
    [[nodiscard]] virtual bool is_owner(std::string_view name) const = 0;
};

/// Whether the error ends the run rather than one record or material.
[[nodiscard]] bool is_fatal(const Error& error);

/// Sets a field, unless the value is empty.
void set_field(Metadata& metadata, std::string_view name, std::string_view value);
void set_field(Metadata& metadata, std::string_view name, std::vector<std::string> values);

}  // namespace recount
