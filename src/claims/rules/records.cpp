// Makes claims of records: table rows, and runs of "Key: value" lines.

#include "claims/rules/records.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/markdown.hpp"
#include "base/text.hpp"
#include "base/word_lists.hpp"
#include "chunk/blocks.hpp"
#include "claims/dates.hpp"

namespace recount::rules {
namespace {

constexpr unsigned char record_words[] = {
#embed "data/record_words.txt"
};

/// A longer key or value is a remark, and names nothing.
constexpr std::size_t max_field_bytes = 100;
constexpr std::size_t max_name_words = 4;

/// How a column is worded, with {0} for the record's subject and {1} for the value.
struct Wording {
    std::string_view column;
    std::string_view of_person;
    std::string_view of_thing;
    std::string_view once_ended;  ///< Only those that have it take the record's window.
};

constexpr Wording wordings[] = {
    {.column = "employer", .of_person = "{0} works at {1}", .once_ended = "{0} worked at {1}"},
    {.column = "title", .of_person = "{0}'s title is {1}", .once_ended = "{0}'s title was {1}"},
    {.column = "manager",
     .of_person = "{0} reports to {1}",
     .of_thing = "{1} manages {0}",
     .once_ended = "{0} reported to {1}"},
    {.column = "team", .of_person = "{0} is a member of {1}", .once_ended = "{0} was a member of {1}"},
    {.column = "project", .of_person = "{0} works on {1}", .once_ended = "{0} worked on {1}"},
    {.column = "city", .of_person = "{0} lives in {1}", .of_thing = "{0} is located in {1}"},
    {.column = "spouse", .of_person = "{0} is married to {1}"},
    {.column = "school", .of_person = "{0} studied at {1}"},
    {.column = "birthday", .of_person = "{0}'s birthday is {1}"},
    {.column = "email", .of_person = "{0}'s email is {1}", .of_thing = "{0}'s email is {1}"},
    {.column = "founder", .of_thing = "{1} founded {0}"},
    {.column = "author", .of_thing = "{1} wrote {0}"},
    {.column = "owner", .of_thing = "{1} owns {0}"},
};

std::string key_of(std::string_view words) {
    std::string key = ascii_lower(words);
    std::erase_if(key, [](char c) {
        return static_cast<unsigned char>(c) < 0x80 && !is_ascii_letter(c) && !is_digit(c);
    });
    return key;
}

/// Its group in the data file; empty if it has none.
std::string_view group_of(std::string_view words) {
    static const auto groups = [] {
        std::map<std::string, std::string_view> keyed;
        for (const auto& [phrase, group] : read_word_lists(as_text(record_words))) {
            keyed.emplace(key_of(phrase), group);
        }
        return keyed;
    }();
    const auto found = groups.find(key_of(words));
    return found == groups.end() ? std::string_view() : found->second;
}

struct Field {
    std::string_view column;
    std::string value;  ///< Empty where it says nothing.
    Span line;
};

struct Record {
    std::vector<Field> fields;
    Span header;  ///< Empty for "Key: value" lines, and where only the passage's header has it.

    void add(std::string_view column, std::string_view markdown, Span line) {
        if (column.empty()) {
            return;
        }
        // A vCard puts a firm's units after semicolons, and a cell's further lines are remarks.
        std::string value =
            heading_text(markdown.substr(0, std::min(markdown.find(';'), markdown.find("<br>"))));
        const bool is_date = column == "start" || column == "end" || column == "birthday";
        const bool is_code = std::ranges::all_of(key_of(value), is_digit) && !is_date;
        if (is_code || key_of(value).empty() || value.size() > max_field_bytes ||
            group_of(value) == "blank" || value.contains('?') || value.starts_with('/') ||
            value.contains("://") || (column == "email" && !value.contains('@'))) {
            value.clear();
        }
        fields.push_back({.column = column, .value = std::move(value), .line = line});
    }

    [[nodiscard]] const Field* find(std::string_view column) const {
        const auto found = std::ranges::find(fields, column, &Field::column);
        return found == fields.end() ? nullptr : &*found;
    }
};

bool is_persons_name(std::string_view name, const Record& record) {
    const std::vector<std::string_view> words = split(name, ' ');
    const auto is_lower = [](std::string_view word) { return word[0] >= 'a' && word[0] <= 'z'; };
    bool has_sign = words.size() > 1;
    for (const Wording& wording : wordings) {
        if (record.find(wording.column) != nullptr && wording.of_person.empty()) {
            return false;
        }
        has_sign = has_sign || (record.find(wording.column) != nullptr && wording.of_thing.empty());
    }
    return has_sign && record.find("thing") == nullptr && words.size() <= max_name_words &&
           !is_lower(words.front()) && !is_lower(words.back()) && group_of(words.back()) != "firm" &&
           std::ranges::none_of(name, is_digit);
}

struct RecordSubject {
    std::string name;
    bool is_person = false;
    std::vector<const Field*> fields;
};

/// "Ruiz, Ana" as it is spoken.
std::string in_spoken_order(const std::string& name) {
    const std::size_t comma = name.find(", ");
    return comma == std::string::npos || name.find(' ') < comma
               ? name
               : fmt::format("{} {}", name.substr(comma + 2), name.substr(0, comma));
}

/// Its name is empty where the record has none, or two.
RecordSubject subject_of(const Record& record) {
    const auto only = [&](std::string_view column) {
        return std::ranges::count(record.fields, column, &Field::column) == 1 ? record.find(column)->value
                                                                              : "";
    };
    if (record.find("person") == nullptr && record.find("first") != nullptr &&
        record.find("last") != nullptr) {
        return {.name = only("first").empty() ? "" : one_line(only("first") + " " + only("last")),
                .is_person = true,
                .fields = {record.find("first"), record.find("last")}};
    }
    const std::string_view work = record.find("author") != nullptr ? "title" : "";
    for (const std::string_view column : std::initializer_list<std::string_view>{
             "person", "name", "first", work, "project", "employer", "school"}) {
        if (const Field* field = record.find(column)) {
            const std::string name = only(column);
            const bool is_person = column == "person" || column == "first" ||
                                   (column == "name" && !name.empty() && is_persons_name(name, record));
            return {
                .name = is_person ? in_spoken_order(name) : name, .is_person = is_person, .fields = {field}};
        }
    }
    return {};
}

/// Where the resolver cannot read the date, as with 03/05/2020, its year is still sure.
Window window_of(const Field* field) {
    static const RE2 any_year(R"(\b((?:19|20)\d\d)\b)");
    const std::string text = field != nullptr ? field->value : "";
    if (const auto dates = find_dates(text, std::nullopt); dates.size() == 1 && !dates[0].window.empty()) {
        return dates[0].window;
    }
    std::string year;
    return RE2::PartialMatch(text, any_year, &year)
               ? Window{.from = year + "-01-01", .to = year + "-12-31", .precision = Precision::year}
               : Window();
}

Window period_of(const Record& record) {
    constexpr std::size_t day_size = 10;
    const Window start = window_of(record.find("start"));
    const Window end = window_of(record.find("end"));
    const Window period{.from = start.from.substr(0, day_size),
                        .to = end.to.substr(0, day_size),
                        .precision = std::max({start.precision, end.precision, Precision::day}),
                        .kind = TimeKind::effective_period};
    return period.empty() || (!period.to.empty() && period.to < period.from) ? Window() : period;
}

void cite_in_proposal(Proposal& proposal, Span span) {
    if (span.size() != 0 && span != proposal.origin &&
        !std::ranges::contains(proposal.support, span, &Support::span)) {
        proposal.support.push_back({.span = span});
    }
}

void cite_record(Proposal& proposal, const Record& record, const RecordSubject& subject, bool is_dated) {
    cite_in_proposal(proposal, record.header);
    for (const Field& other : record.fields) {
        if (std::ranges::contains(subject.fields, &other) ||
            (is_dated && (other.column == "start" || other.column == "end"))) {
            cite_in_proposal(proposal, other.line);
        }
    }
}

void state(const Record& record, std::vector<Proposal>& proposals) {
    const RecordSubject subject = subject_of(record);
    if (subject.name.empty()) {
        return;
    }
    const Window period = period_of(record);
    const bool has_ended = record.find("end") != nullptr && !record.find("end")->value.empty();
    for (const Field& field : record.fields) {
        const Wording* wording = std::ranges::find(wordings, field.column, &Wording::column);
        if (wording == std::end(wordings) || field.value.empty() || field.value == subject.name) {
            continue;
        }
        const bool is_dated = subject.is_person && !wording->once_ended.empty();
        const std::string_view current = subject.is_person ? wording->of_person : wording->of_thing;
        const std::string_view pattern = is_dated && has_ended ? wording->once_ended : current;
        if (pattern.empty()) {
            continue;
        }
        Proposal& proposal = proposals.emplace_back(
            Claim{.text = fmt::format(fmt::runtime(pattern), subject.name, field.value),
                  .window = is_dated ? period : Window()},
            field.line);
        proposal.claim.text += proposal.claim.text.ends_with('.') ? "" : ".";
        cite_record(proposal, record, subject, is_dated);
    }
}

/// Only those that a bar closes, since a passage or its header may end inside one.
std::vector<std::string_view> cells_of(std::string_view row) {
    std::vector<std::string_view> cells;
    std::size_t start = row.starts_with('|') ? 1 : 0;
    for (std::size_t index = start; index < row.size(); ++index) {
        if (row[index] == '\\') {
            ++index;
        } else if (row[index] == '|') {
            cells.push_back(row.substr(start, index - start));
            start = index + 1;
        }
    }
    if (!row.starts_with('|')) {
        cells.push_back(row.substr(start));
    }
    return cells;
}

Span read_line(std::string_view text, Span block, std::size_t& next) {
    const std::size_t start = next;
    (void)next_line(text.substr(0, block.end), next);
    return trim_span(text, {.start = start, .end = next});
}

/// Rows that go on from the passage before have their table's header in the passage's own.
void read_table(const Excerpt& excerpt, const Block& block, std::vector<Proposal>& proposals) {
    std::size_t next = block.span.start;
    Span header;
    std::string_view names = std::string_view(excerpt.header).substr(excerpt.header.rfind('\n') + 1);
    if (block.kind == BlockKind::table) {
        header = read_line(excerpt.text, block.span, next);
        names = header.of(excerpt.text);
    }
    std::vector<std::string_view> columns = cells_of(names);
    std::ranges::transform(columns, columns.begin(), group_of);
    while (next < block.span.end) {
        const Span row = read_line(excerpt.text, block.span, next);
        const std::vector<std::string_view> cells = cells_of(row.of(excerpt.text));
        // The rest of a row that a passage cut has no bar at its start, and its cells are out of place.
        if (cells.size() < columns.size() ||
            names.starts_with('|') != row.of(excerpt.text).starts_with('|')) {
            continue;
        }
        Record record{.header = header};
        for (std::size_t index = 0; index < columns.size(); ++index) {
            record.add(columns[index], cells[index], row);
        }
        state(record, proposals);
    }
}

/// A record is the keys at one depth, up to a line that has no key or that starts the next record.
void read_keyed_lines(std::string_view text, Span block, std::vector<Proposal>& proposals) {
    std::map<std::size_t, Record> open;
    const auto close_from = [&](std::size_t depth) {
        for (auto record = open.lower_bound(depth); record != open.end(); record = open.erase(record)) {
            state(record->second, proposals);
        }
    };
    for (std::size_t next = block.start; next < block.end;) {
        const Span span = read_line(text, block, next);
        const std::size_t marker = list_marker_size(span.of(text));
        const std::string_view line = trim(span.of(text).substr(marker));
        const std::size_t depth = span.end - line.size() - (text.rfind('\n', span.start) + 1);
        const std::size_t colon = line.substr(0, max_field_bytes).find(':');
        // A list item without a key may head an inner record, as "- address" does.
        close_from(colon == std::string_view::npos && marker == 0 ? depth : depth + 1);
        if (colon == std::string_view::npos) {
            continue;
        }
        const std::string_view column = group_of(line.substr(0, line.find_first_of(":;")));
        const std::vector<Field>& fields = open[depth].fields;
        const bool is_name = column == "person" || column == "name" || column == "first";
        if (column == "begin" || (is_name && !fields.empty() && fields[0].column == column)) {
            close_from(depth);
        }
        open[depth].add(column, line.substr(colon + 1), span);
    }
    close_from(0);
}

}  // namespace

std::vector<Proposal> read_records(const Excerpt& excerpt, const Utterance& utterance) {
    std::vector<Proposal> proposals;
    if (utterance.span.of(excerpt.text).find_first_of("|:") == std::string_view::npos) {
        return proposals;
    }
    for (const Block& block : find_blocks(excerpt.text, utterance.span)) {
        if (block.kind == BlockKind::table || (block.span.start == 0 && excerpt.text.starts_with('|'))) {
            read_table(excerpt, block, proposals);
        } else if (block.kind == BlockKind::list || block.kind == BlockKind::paragraph) {
            read_keyed_lines(excerpt.text, block.span, proposals);
        }
    }
    std::ranges::stable_sort(proposals, {}, [](const Proposal& proposal) { return proposal.origin.start; });
    return proposals;
}

}  // namespace recount::rules
