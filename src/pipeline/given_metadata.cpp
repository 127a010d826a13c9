#include "pipeline/given_metadata.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/decode.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "convert/csv_reader.hpp"
#include "pipeline/field_values.hpp"

namespace recount {
namespace {

constexpr auto path_headings =
    std::to_array<std::string_view>({"path", "file", "filename", "file_name", "file name", "source"});

using Row = std::vector<std::string>;

void add_value(Metadata& metadata, std::string_view key, std::string_view value, const Config& config) {
    if (std::ranges::contains(built_in_fields, fold_case(key))) {
        fail(ErrorCode::usage,
             fmt::format("\"{}\" is a field that every document has, and cannot be set.", key),
             "Choose another name.");
    }
    const FieldDeclaration* declared = find_declaration(config.metadata.fields, key);
    Field& field = metadata[declared != nullptr ? declared->name : std::string(key)];
    const bool is_typed = declared != nullptr && !value.empty();
    for (const std::string& one : is_typed ? read_typed(*declared, value) : std::vector{std::string(value)}) {
        if (!one.empty() && !std::ranges::contains(field.values, one)) {
            field.values.push_back(one);
        }
    }
    field.is_list = field.values.size() > 1;
}

/// Paths are compared without case, leading "./" or backslashes, as they are typed on other systems too.
std::string comparable(std::string_view path) {
    const std::string slashed = replace_all(trim(path), "\\", "/");
    return fold_case(std::filesystem::path(slashed).lexically_normal().string());
}

bool is_filled(const std::string& cell) {
    return !trim(cell).empty();
}

/// Moves past any title, and returns the column of the paths.
std::size_t find_header(CsvReader& reader, Row& header, const std::string& file) {
    while (reader.next(header)) {
        if (std::ranges::count_if(header, is_filled) < 2) {
            continue;
        }
        for (const std::string_view heading : path_headings) {
            const auto path = std::ranges::find(
                header, heading, [](const std::string& cell) { return one_line(fold_case(cell)); });
            if (path != header.end()) {
                return static_cast<std::size_t>(path - header.begin());
            }
        }
    }
    fail(ErrorCode::usage, fmt::format("{} has no header with a column named \"path\" or \"file\".", file),
         "Give it one such column, and one for each field.");
}

}  // namespace

GivenMetadata::GivenMetadata(std::span<const std::string> pairs, const std::string& file,
                             const Config& config) {
    for (const std::string_view pair : pairs) {
        const std::size_t equals = pair.find('=');
        if (equals == std::string_view::npos || trim(pair.substr(0, equals)).empty()) {
            fail(ErrorCode::usage, fmt::format("--meta takes KEY=VALUE, not \"{}\".", pair));
        }
        add_value(common_, trim(pair.substr(0, equals)), trim(pair.substr(equals + 1)), config);
    }
    if (!file.empty()) {
        read_file_rows(file, config);
    }
}

void GivenMetadata::read_file_rows(const std::string& file, const Config& config) {
    FileStream bytes(file);
    TextStream text(bytes, config.charset);
    CsvReader reader(text, config.limits.record_bytes);
    Row header;
    const std::size_t path_column = find_header(reader, header, file);
    for (Row row; reader.next(row);) {
        if (row.size() > header.size() &&
            std::ranges::any_of(std::span(row).subspan(header.size()), is_filled)) {
            fail(ErrorCode::usage,
                 fmt::format("Line {} of {} has more cells than the header.", reader.line(), file),
                 "Put quotes around a value that holds the separator.");
        }
        row.resize(header.size());
        for (std::size_t column = 0; column < header.size(); ++column) {
            if (column != path_column && is_filled(header[column]) && is_filled(row[column])) {
                add_value(by_path_[comparable(row[path_column])], trim(header[column]), trim(row[column]),
                          config);
            }
        }
    }
    if (text.lossy()) {
        fail(ErrorCode::usage, fmt::format("{} is not UTF-8 text.", file),
             "Save it as UTF-8, or name its encoding with `--set convert.charset=windows-1252`.");
    }
    if (reader.ended_in_quotes()) {
        fail(ErrorCode::usage, fmt::format("{} has a quote that is never closed.", file));
    }
}

Metadata GivenMetadata::for_material(const Material& material) {
    Metadata given = common_;
    if (by_path_.empty()) {
        return given;
    }
    const std::string path =
        comparable(material.member.empty() ? material.path : material.path + "/" + material.member);
    // From the shortest ending to the whole path, so that the more exact row wins.
    for (std::size_t start = path.size(); start-- > 0;) {
        const bool starts_step = start == 0 || path[start - 1] == '/';
        const auto row = starts_step ? by_path_.find(std::string_view(path).substr(start)) : by_path_.end();
        if (row != by_path_.end()) {
            for (const auto& [key, field] : row->second) {
                given[key] = field;
            }
            const std::scoped_lock lock(mutex_);
            matched_.insert(row->first);
        }
    }
    return given;
}

std::string GivenMetadata::unmatched_note() const {
    const auto first =
        std::ranges::find_if(by_path_, [this](const auto& row) { return !matched_.contains(row.first); });
    if (first == by_path_.end()) {
        return "";
    }
    return fmt::format("{} of the paths in the metadata file matched no file, such as \"{}\".",
                       by_path_.size() - matched_.size(), first->first);
}

}  // namespace recount
