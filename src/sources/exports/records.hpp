#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/decode.hpp"
#include "base/json_stream.hpp"
#include "convert/html/dom.hpp"
#include "sources/exports/record_sink.hpp"

// The ways of going through a file a record at a time. Each visit is guarded, so a malformed record fails
// alone.

namespace recount {

/// Valid during the visit.
struct JsonRecord {
    JsonValue value;
    std::string_view bytes;

    [[nodiscard]] JsonValue operator[](std::string_view key) const { return value[key]; }
};

using JsonVisitor = std::function<void(const JsonRecord&)>;

/// A file of JSON of any size. Walk down to the records with `stream()`, and then visit them.
class JsonFile {
public:
    JsonFile(Stream& bytes, RecordSink& sink)
        : text_(bytes), stream_(text_, sink.options().limits.record_bytes), sink_(sink) {}

    [[nodiscard]] JsonStream& stream() { return stream_; }
    /// Each item of the array that comes next. A lone object is one record.
    void each_record(const JsonVisitor& visit);
    /// The next value, whatever it is.
    void one_record(const JsonVisitor& visit);
    /// For each member of the object that comes next. `visit` consumes its value and returns true, or has it
    /// skipped.
    void each_member(const std::function<bool(std::string_view key)>& visit);
    /// The records of that member of the object that comes next.
    void each_record_under(std::string_view key, const JsonVisitor& visit);

private:
    TextStream text_;
    JsonStream stream_;
    RecordSink& sink_;
    JsonParser parser_;
};

/// A last line that is still being written is passed over, with a warning.
void each_json_line(Stream& bytes, RecordSink& sink, const JsonVisitor& visit);

/// A row under a header. Valid during the visit.
struct CsvRecord {
    const std::vector<std::string>& header;  ///< Trimmed and case-folded.
    const std::vector<std::string>& cells;

    /// Empty where there is no such column. `column` is in lower case.
    [[nodiscard]] std::string_view operator[](std::string_view column) const;
    /// As a JSON object, for `Record::bytes`.
    [[nodiscard]] std::string bytes_without(std::initializer_list<std::string_view> columns) const;
};

/// The header is the first row with as many cells as `least_columns`; a title above it is passed over.
void each_csv_record(Stream& bytes, RecordSink& sink, std::size_t least_columns,
                     const std::function<void(const CsvRecord&)>& visit);
/// The names in the header of a file that starts with `head`, as `CsvRecord::header` has them.
[[nodiscard]] std::vector<std::string> csv_header(std::string_view head, std::size_t least_columns);

/// Each outermost element that has the class, with its source text.
void each_html_record(Stream& bytes, RecordSink& sink, std::string_view class_name,
                      const std::function<void(const html::Node&, std::string_view bytes)>& visit);

/// A short hash, for the key or ID of a record that has none.
[[nodiscard]] std::string key_of(std::initializer_list<std::string_view> fields);

/// Gives keys to the messages of one file that have none, and tells apart those that are alike.
class Repeats {
public:
    [[nodiscard]] std::string key_of(std::initializer_list<std::string_view> fields);

private:
    std::unordered_map<std::size_t, int> counts_;
};

/// Whether the start of a JSON text has all these keys, at any depth.
[[nodiscard]] bool has_json_keys(std::string_view head, std::initializer_list<std::string_view> keys);

/// Whether one of the first records of a JSON text has all these keys itself. A lone object is one record.
[[nodiscard]] bool has_record_keys(std::string_view head, std::initializer_list<std::string_view> keys);

/// The first of these members that is a string with something in it.
[[nodiscard]] std::string_view first_text(JsonValue object, std::initializer_list<std::string_view> keys);

/// Whether `word` is one of `words`, which have spaces between them.
[[nodiscard]] bool is_among(std::string_view word, std::string_view words);

/// Of a number, or a string that holds one, counted in `per_second`. Nothing for zero, which stands for
/// unknown.
[[nodiscard]] std::optional<Time> epoch_time(JsonValue value, double per_second = 1);

/// With "&amp;", "&lt;", "&gt;" and "&quot;" as their characters: all that chat services escape.
[[nodiscard]] std::string unescape_chat(std::string_view text);

}  // namespace recount
