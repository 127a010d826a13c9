#include "sources/exports/records.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/json_output.hpp"
#include "base/text.hpp"
#include "convert/csv_reader.hpp"

namespace recount {
namespace {

Error too_large(const RecordSink& sink) {
    return {
        .code = ErrorCode::limit,
        .problem = fmt::format("A record is larger than {} MB.", sink.options().limits.record_bytes >> 20U),
        .next_step = "Raise limits.record_mb to read it."};
}

std::vector<std::string> read_header(CsvReader& reader, std::size_t least_columns) {
    constexpr int rows_to_try = 10;
    std::vector<std::string> header;
    for (int row = 0; row < rows_to_try && reader.next(header); ++row) {
        std::ranges::transform(header, header.begin(),
                               [](const std::string& name) { return fold_case(trim(name)); });
        if (header.size() - std::ranges::count(header, "") >= least_columns) {
            return header;
        }
    }
    return {};
}

/// Cuts the elements of one class out of a page, by counting the tags of their own name.
class ElementCutter {
public:
    explicit ElementCutter(std::string_view class_name) : class_name_(class_name) {}

    /// Takes a tag and the text after it. True if that ends an element.
    bool add(std::string_view piece, std::size_t max_bytes) {
        const std::string_view tag = piece.substr(0, piece.find('>'));
        const bool closes = tag.starts_with("</");
        const std::string_view rest = tag.substr(std::min<std::size_t>(closes ? 2 : 1, tag.size()));
        const std::string_view name = rest.substr(0, rest.find_first_of(" \t\n/"));
        if (depth_ == 0) {
            if (closes || !has_class(tag)) {
                return false;
            }
            name_ = name;
            element_.clear();
            is_too_large_ = false;
        }
        depth_ += name == name_ ? (closes ? -1 : 1) : 0;
        is_too_large_ = is_too_large_ || element_.size() + piece.size() > max_bytes;
        element_ += is_too_large_ ? "" : piece.substr(0, depth_ == 0 ? tag.size() + 1 : piece.size());
        return depth_ == 0;
    }

    [[nodiscard]] bool is_open() const { return depth_ > 0; }
    [[nodiscard]] bool is_too_large() const { return is_too_large_; }
    [[nodiscard]] const std::string& element() const { return element_; }

private:
    [[nodiscard]] bool has_class(std::string_view tag) const {
        const auto is_edge = [](char c) { return is_space(c) || c == '"' || c == '\'' || c == '='; };
        const std::size_t at = tag.find(class_name_, tag.find(" class"));
        const std::size_t end = at + class_name_.size();
        return at != std::string_view::npos && is_edge(tag[at - 1]) &&
               (end == tag.size() || is_edge(tag[end]));
    }

    std::string_view class_name_;
    std::string name_;
    std::string element_;
    int depth_ = 0;
    bool is_too_large_ = false;
};

/// Visits the text from each "<" up to the next, cut short past `max_bytes`.
void each_tag(Stream& text, std::size_t max_bytes, const std::function<void(std::string_view)>& visit) {
    std::string carried;
    for (std::string_view piece = text.read(); !piece.empty(); piece = text.read()) {
        for (std::size_t next = piece.find('<', carried.empty() ? 1 : 0); next != std::string_view::npos;
             next = piece.find('<', 1)) {
            visit(carried.empty() ? piece.substr(0, next)
                                  : std::string_view(carried.append(piece.substr(0, next))));
            carried.clear();
            piece.remove_prefix(next);
        }
        carried += carried.size() <= max_bytes ? piece : "";
    }
    visit(carried);
}

}  // namespace

void JsonFile::one_record(const JsonVisitor& visit) {
    const Result<std::string> text = stream_.value();
    if (text) {
        sink_.guard([&] { visit({.value = require(parser_.parse(*text)), .bytes = *text}); });
    } else {
        sink_.reject(text.error());
    }
}

void JsonFile::each_record(const JsonVisitor& visit) {
    if (stream_.enter('[')) {
        while (stream_.next_item()) {
            one_record(visit);
        }
    } else if (stream_.peek() == '{') {
        one_record(visit);
    } else if (stream_.peek() != '\0') {
        stream_.skip();
    }
}

void JsonFile::each_member(const std::function<bool(std::string_view)>& visit) {
    if (!stream_.enter('{')) {
        stream_.skip();
        return;
    }
    while (const auto key = stream_.next_key()) {
        if (!visit(*key)) {
            stream_.skip();
        }
    }
}

void JsonFile::each_record_under(std::string_view key, const JsonVisitor& visit) {
    each_member([&](std::string_view found) {
        if (found == key) {
            each_record(visit);
        }
        return found == key;
    });
}

void each_json_line(Stream& bytes, RecordSink& sink, const JsonVisitor& visit) {
    const std::size_t max_bytes = sink.options().limits.record_bytes;
    TextStream text(bytes);
    JsonParser parser;
    for (std::string_view line = text.read_line(max_bytes); !line.empty(); line = text.read_line(max_bytes)) {
        if (line.size() == max_bytes && !line.ends_with('\n')) {
            while (!line.empty() && !line.ends_with('\n')) {
                line = text.read_line(max_bytes);
            }
            sink.reject(too_large(sink));
        } else if (const Result<JsonValue> value = parser.parse(line); !value && !line.ends_with('\n')) {
            sink.warn(trim(line).empty() ? "" : "Its last line is incomplete, and waits until it is whole.");
        } else if (!trim(line).empty()) {
            sink.guard([&] { visit({.value = require(value), .bytes = line}); });
        }
    }
}

std::string_view CsvRecord::operator[](std::string_view column) const {
    const auto index = static_cast<std::size_t>(std::ranges::find(header, column) - header.begin());
    return index < std::min(header.size(), cells.size()) ? std::string_view(cells[index]) : "";
}

std::string CsvRecord::bytes_without(std::initializer_list<std::string_view> columns) const {
    Json json = Json::object();
    for (const std::string& column : header) {
        if (!std::ranges::contains(columns, column)) {
            json.set(column, (*this)[column]);
        }
    }
    return json.text();
}

void each_csv_record(Stream& bytes, RecordSink& sink, std::size_t least_columns,
                     const std::function<void(const CsvRecord&)>& visit) {
    TextStream text(bytes, sink.options().charset);
    CsvReader reader(text, sink.options().limits.record_bytes);
    const std::vector<std::string> header = read_header(reader, least_columns);
    std::vector<std::string> cells;
    while (reader.next(cells)) {
        sink.guard([&] { visit({.header = header, .cells = cells}); });
    }
    if (reader.ended_in_quotes()) {
        fail(ErrorCode::bad_input,
             fmt::format("The quote that opens on line {} never closes, so it may be cut off.",
                         reader.line()));
    }
    if (text.lossy()) {
        sink.warn("Some of its bytes are not UTF-8. Set convert.charset to its encoding.");
    }
}

std::vector<std::string> csv_header(std::string_view head, std::size_t least_columns) {
    MemoryStream bytes(head.substr(0, Probe::head_bytes));
    TextStream text(bytes);
    CsvReader reader(text, Probe::head_bytes * 4);
    return attempt([&] { return read_header(reader, least_columns); }).value_or(std::vector<std::string>());
}

void each_html_record(Stream& bytes, RecordSink& sink, std::string_view class_name,
                      const std::function<void(const html::Node&, std::string_view)>& visit) {
    const std::size_t max_bytes = sink.options().limits.record_bytes;
    TextStream text(bytes);
    ElementCutter cutter(class_name);
    each_tag(text, max_bytes, [&](std::string_view piece) {
        if (!cutter.add(piece, max_bytes)) {
            return;
        }
        sink.guard([&] {
            if (cutter.is_too_large()) {
                throw Failure(too_large(sink));
            }
            const html::Document document(cutter.element());
            const html::Node* element = document.root().find({}, class_name);
            visit(element != nullptr ? *element : document.root(), cutter.element());
        });
    });
    if (cutter.is_open()) {
        fail(ErrorCode::bad_input, "The page is cut off.", "Get the file again if you can.");
    }
}

std::string key_of(std::initializer_list<std::string_view> fields) {
    return hash_fields(fields).abbreviated(16);
}

std::string Repeats::key_of(std::initializer_list<std::string_view> fields) {
    const std::string key = recount::key_of(fields);
    const int earlier = counts_[std::hash<std::string>()(key)]++;
    return earlier == 0 ? key : fmt::format("{}.{}", key, earlier);
}

bool has_json_keys(std::string_view head, std::initializer_list<std::string_view> keys) {
    return std::ranges::all_of(keys, [&](std::string_view key) {
        const std::string quoted = fmt::format("{}\"", key);
        for (std::size_t at = head.find(quoted, 1); at != std::string_view::npos;
             at = head.find(quoted, at + 1)) {
            const std::size_t next = head.find_first_not_of(" \t\r\n", at + quoted.size());
            if (head[at - 1] == '"' && next != std::string_view::npos && head[next] == ':') {
                return true;
            }
        }
        return false;
    });
}

bool has_record_keys(std::string_view head, std::initializer_list<std::string_view> keys) {
    constexpr int records_to_try = 5;
    if (!has_json_keys(head, keys)) {
        return false;
    }
    MemoryStream bytes(head);
    JsonStream json(bytes, head.size());
    const auto has_keys = [&] {
        if (!json.enter('{')) {
            json.skip();
            return false;
        }
        std::size_t found = 0;
        while (const auto key = json.next_key()) {
            if (std::ranges::contains(keys, *key) && ++found == keys.size()) {
                return true;
            }
            json.skip();
        }
        return false;
    };
    const auto search = [&] {
        if (!json.enter('[')) {
            return has_keys();
        }
        for (int count = 0; count < records_to_try && json.next_item(); ++count) {
            if (has_keys()) {
                return true;
            }
        }
        return false;
    };
    // The head may end anywhere.
    return attempt(search).value_or(false);
}

std::string_view first_text(JsonValue object, std::initializer_list<std::string_view> keys) {
    const auto* key =
        std::ranges::find_if(keys, [&](std::string_view one) { return !object[one].text().empty(); });
    return key == keys.end() ? "" : object[*key].text();
}

bool is_among(std::string_view word, std::string_view words) {
    return std::ranges::contains(split(words, ' '), word);
}

std::optional<Time> epoch_time(JsonValue value, double per_second) {
    const double count = value.number().value_or(0);
    return count > 0 ? from_unix_seconds(count / per_second) : std::nullopt;
}

std::string unescape_chat(std::string_view text) {
    if (!text.contains('&')) {
        return std::string(text);
    }
    const std::string brackets = replace_all(replace_all(text, "&lt;", "<"), "&gt;", ">");
    return replace_all(replace_all(brackets, "&quot;", "\""), "&amp;", "&");
}

}  // namespace recount
