#include "cli/render_facets.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::size_t longest_shown = 200;

void render_facet(JsonValue facet, Terminal& out) {
    std::string about =
        fmt::format("  {}, {}", facet["type"].text(), counted(count_of(facet["documents"]), "document"));
    if (facet["type"].text() == "integer" && facet["min"].scalar() != facet["max"].scalar()) {
        about += fmt::format(", {} to {}", facet["min"].scalar(), facet["max"].scalar());
    }
    out.write(one_line(facet["field"].text()), Style::bold).line(about, Style::dim);
    const std::vector<JsonValue> values = facet["values"].items();
    for (const JsonValue one : values) {
        const std::string value = one_line(one["value"].scalar());
        out.line(fmt::format("{:>7}  {}{}", with_commas(count_of(one["documents"])),
                             utf8_prefix(value, longest_shown), value.size() > longest_shown ? "…" : ""));
    }
    if (facet["truncated"].is_true()) {
        const std::int64_t left = count_of(facet["distinct"]) - std::ssize(values);
        out.line(fmt::format("{:>7}  and {}", "", counted(left, "more value")), Style::dim);
    }
}

}  // namespace

void render_pending_fields(JsonValue answer, Console& console) {
    if (const std::int64_t pending = count_of(answer["pending"]["metadata"])) {
        console.out.flush();
        console.err.line(fmt::format("The fields of {} are pending, until `recount work` has run.",
                                     counted(pending, "document")),
                         Style::dim);
    }
}

void render_facets(JsonValue answer, Console& console) {
    const std::vector<JsonValue> facets = answer["facets"].items();
    for (const JsonValue& facet : facets) {
        console.out.write(&facet == facets.data() ? "" : "\n");
        render_facet(facet, console.out);
    }
    if (facets.empty()) {
        console.out.line(
            "No fields. They come from front matter, --meta, or metadata.fields in recount.yaml.");
    }
    if (answer["truncated"].is_true()) {
        console.out.line("\nThere are more fields.");
    }
    render_pending_fields(answer, console);
}

void render_auto_filters(JsonValue answer, Terminal& out) {
    std::vector<std::string> conditions;
    for (const JsonValue filter : answer["auto_filters"].items()) {
        std::vector<std::string> values;
        for (const JsonValue value : filter["values"].items()) {
            values.push_back(one_line(value.scalar()));
        }
        conditions.push_back(fmt::format("{} = {}", one_line(filter["field"].text()), join(values, " or ")));
    }
    if (answer["auto_filters"]) {
        out.line(conditions.empty() ? "No filter: the query names no stored value."
                                    : "Filters: " + join(conditions, "; "));
        out.line();
    }
}

}  // namespace recount
