#include "store/field_filter.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "domain/field_declaration.hpp"
#include "domain/names.hpp"

namespace recount {
namespace {

bool is_declared(Store& store, std::string_view key) {
    return store.db().integer("SELECT 1 FROM declared_fields WHERE key = ?", {key}) != 0;
}

bool is_declared_integer(Store& store, std::string_view key) {
    return store.db().text("SELECT type FROM declared_fields WHERE key = ?", {key}) ==
           name_of(FieldType::integer);
}

bool is_stored(Store& store, std::string_view key, std::string_view folded) {
    return store.db().integer("SELECT 1 FROM fields WHERE key = ? AND folded = ? LIMIT 1", {key, folded}) !=
           0;
}

bool is_known(Store& store, std::string_view key) {
    return store.db().integer("SELECT 1 FROM fields WHERE key = ? LIMIT 1", {key}) != 0 ||
           is_declared(store, key);
}

Condition having(const std::string& key, std::string_view test,
                 std::vector<Condition::Parameter> parameters) {
    parameters.emplace(parameters.begin(), key);
    return {.text = fmt::format(
                "EXISTS (SELECT 1 FROM fields f WHERE f.document = d.id AND f.key = ? AND {})", test),
            .parameters = std::move(parameters)};
}

void require_numbers(Store& store, const std::string& key) {
    if (!std::ranges::contains(built_in_fields, key)) {
        require_known_field(store, key);
    }
    if (store.db().integer("SELECT 1 FROM fields WHERE key = ? AND number IS NOT NULL LIMIT 1", {key}) == 0 &&
        !is_declared_integer(store, key)) {
        fail(ErrorCode::usage, fmt::format("The field \"{}\" has no numbers to compare.", key),
             fmt::format("`recount facets {}` lists its values.", key));
    }
}

/// `sign` is where the key's comparison starts.
Condition comparison(Store& store, std::string_view signed_key, std::size_t sign, const std::string& value) {
    const std::string key(trim(signed_key.substr(0, sign)));
    require_numbers(store, key);
    const std::optional<double> number = parse_number(value);
    if (!number) {
        fail(ErrorCode::usage, fmt::format("\"{}\" must be compared with a number, not \"{}\".", key, value),
             "Write it without separators, as in 2024 or 12.5.");
    }
    return having(key, fmt::format("f.number {} ?", signed_key.substr(sign)), {*number});
}

std::optional<Condition> range(const std::string& key, std::string_view value) {
    const std::size_t dots = value.find("..");
    if (dots == std::string_view::npos || value == ".." || value.contains("...")) {
        return std::nullopt;
    }
    const auto end_in = [](std::string_view text, double open) {
        return trim(text).empty() ? std::optional(open) : parse_number(text);
    };
    const std::optional<double> from = end_in(value.substr(0, dots), std::numeric_limits<double>::lowest());
    const std::optional<double> to = end_in(value.substr(dots + 2), std::numeric_limits<double>::max());
    if (!from || !to) {
        return std::nullopt;
    }
    return having(key, "f.number BETWEEN ? AND ?", {std::min(*from, *to), std::max(*from, *to)});
}

/// Where "<", "<=", ">" or ">=" starts, if the key ends in one.
std::optional<std::size_t> sign_in(std::string_view key) {
    key.remove_suffix(key.ends_with('=') ? 1 : 0);
    return key.ends_with('<') || key.ends_with('>') ? std::optional(key.size() - 1) : std::nullopt;
}

}  // namespace

void require_known_field(Store& store, const std::string& key) {
    if (is_known(store, key)) {
        return;
    }
    std::vector<std::string> keys(built_in_fields.begin(), built_in_fields.end());
    for (const sql::Row row :
         store.db().query("SELECT key FROM fields UNION SELECT key FROM declared_fields ORDER BY 1")) {
        keys.push_back(row.text(0));
    }
    const std::string meant = nearest(key, keys);
    fail(ErrorCode::usage, fmt::format("No document has the field \"{}\".", key),
         meant.empty() ? "`recount facets` lists the fields." : fmt::format("Did you mean \"{}\"?", meant));
}

Condition field_condition(Store& store, const std::string& key, const std::string& value) {
    // Of "<tag>=x", the equals sign is no part of a comparison.
    const std::string plain = key.ends_with('=') ? key.substr(0, key.size() - 1) : key;
    if (const auto sign = sign_in(key); sign && !is_known(store, plain)) {
        return comparison(store, key, *sign, value);
    }
    require_known_field(store, plain);
    const std::string folded = fold_case(trim(value));
    if (!is_stored(store, plain, folded)) {
        if (auto between = range(plain, folded)) {
            return std::move(*between);
        }
        if (is_declared_integer(store, plain) && !parse_integer(folded)) {
            fail(ErrorCode::usage,
                 fmt::format("The field \"{}\" holds whole numbers, and \"{}\" is none.", plain, value),
                 fmt::format("Write a range as {0}=2020..2024, or compare as in '{0}>=2020'.", plain));
        }
    }
    return having(plain, "f.folded = ?", {folded});
}

}  // namespace recount
