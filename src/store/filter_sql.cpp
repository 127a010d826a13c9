#include "store/filter_sql.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "domain/representation.hpp"
#include "store/field_filter.hpp"

namespace recount {
namespace {

constexpr std::string_view speaker_of_passage =
    "SELECT 1 FROM passage_speakers ps JOIN speakers s ON s.id = ps.speaker"
    " WHERE ps.part = p.part AND ps.start = p.start";

enum class Over : std::uint8_t { documents, passages, claims };

void require_known_role(const std::string& role) {
    if (!from_name<Role>(role)) {
        fail(ErrorCode::usage, fmt::format("There is no role \"{}\".", role),
             fmt::format("Choose from: {}.", join(all_names<Role>(), ", ")));
    }
}

/// The test for one value of one key.
Condition test_for(Store& store, const std::string& key, const std::string& value, Over over) {
    const std::string folded = fold_case(trim(value));
    if (key == "family" || key == "subproduct") {
        return {.text = fmt::format("d.{} = ?", key), .parameters = {folded}};
    }
    if (key == "file_type") {
        return {.text = "d.file_type = ?", .parameters = {folded.substr(folded.starts_with('.') ? 1 : 0)}};
    }
    if (key == "source") {
        return {.text = "substr(fold_case(d.source), 1, length(?)) = ?", .parameters = {folded, folded}};
    }
    if (key == "speaker" && over == Over::claims) {
        return {.text =
                    "(fold_case(o.speaker_name) = ? OR (SELECT folded_id FROM speakers WHERE id = o.speaker) "
                    "= ?)",
                .parameters = {folded, folded}};
    }
    if (key == "role" && over == Over::claims) {
        require_known_role(folded);
        return {.text = "coalesce((SELECT role FROM speakers WHERE id = o.speaker), d.role) = ?",
                .parameters = {folded}};
    }
    if (key == "speaker") {
        return {.text = fmt::format("EXISTS ({} AND ? IN (s.folded_name, s.folded_id))", speaker_of_passage),
                .parameters = {folded}};
    }
    if (key == "role") {
        require_known_role(folded);
        return {.text = fmt::format("(EXISTS ({0} AND s.role = ?) OR (d.role = ? AND NOT EXISTS ({0})))",
                                    speaker_of_passage),
                .parameters = {folded, folded}};
    }
    return field_condition(store, key, value);
}

Condition any_of(Store& store, const std::string& key, const std::vector<std::string>& values, Over over) {
    Condition any;
    for (const std::string& value : values) {
        const Condition one = test_for(store, key, value, over);
        any.text += any.text.empty() ? one.text : " OR " + one.text;
        any.parameters.append_range(one.parameters);
    }
    return any;
}

Condition build(Store& store, const Filter& filter, Over over) {
    Condition all{.text = "TRUE"};
    for (const auto& [key, values] : filter.where) {
        Condition any = any_of(store, key, values, over);
        if (over == Over::documents && (key == "speaker" || key == "role")) {
            any.text = fmt::format(
                "EXISTS (SELECT 1 FROM parts t JOIN passages p ON p.part = t.id"
                " WHERE t.document = d.id AND t.live = 1 AND ({}))",
                any.text);
        }
        all.text += fmt::format(" AND ({})", any.text);
        all.parameters.append_range(any.parameters);
    }
    constexpr auto times = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"d.time", "d.time_offset"},
        {"coalesce(p.time, d.time)", "coalesce(p.time_offset, d.time_offset)"},
        {"o.asserted", "o.asserted_offset"},
    });
    const auto [time, offset] = times.at(std::to_underlying(over));
    for (const auto& [bound, comparison] : {std::pair(filter.after, ">="), std::pair(filter.before, "<")}) {
        if (bound) {
            all.text +=
                fmt::format(" AND {} + 60000 * {} {} ?", time, bound->is_local ? offset : "0", comparison);
            all.parameters.emplace_back(bound->time.unix_ms);
        }
    }
    return all;
}

}  // namespace

std::vector<sql::Value> Condition::values() const {
    std::vector<sql::Value> bound;
    bound.reserve(parameters.size());
    for (const auto& parameter : parameters) {
        bound.push_back(std::visit([](const auto& value) { return sql::Value(value); }, parameter));
    }
    return bound;
}

Condition document_condition(Store& store, const Filter& filter) {
    return build(store, filter, Over::documents);
}

Condition passage_condition(Store& store, const Filter& filter) {
    return build(store, filter, Over::passages);
}

Condition claim_condition(Store& store, const Filter& filter) {
    return build(store, filter, Over::claims);
}

}  // namespace recount
