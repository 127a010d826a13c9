#include "cli/render_entities.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/render_facts.hpp"

namespace recount {
namespace {

std::string label_of(JsonValue entity) {
    return fmt::format("{} ({})", one_line(entity["name"].text()), entity["id"].text());
}

void render_heading(JsonValue entity, Terminal& out) {
    std::vector<std::string> aliases;
    for (const JsonValue alias : entity["aliases"].items()) {
        aliases.push_back(one_line(alias.text()));
    }
    out.write(one_line(entity["name"].text()), Style::bold);
    out.write(aliases.empty() ? "" : fmt::format(" (also {})", join(aliases, "; ")));
    out.line(fmt::format("  {}{}  {}", entity["owner"].is_true() ? "you, " : "",
                         counted(count_of(entity["facts"]), "fact"), entity["id"].text()),
             Style::dim);
}

void render_briefly(JsonValue entity, Terminal& out, std::string_view indent) {
    constexpr std::size_t longest = 200;
    render_heading(entity, out.write(indent));
    if (const std::string_view summary = entity["summary"].text(); !summary.empty()) {
        out.write(indent)
            .write("  ")
            .write(utf8_prefix(summary, longest))
            .line(summary.size() > longest ? "…" : "");
    }
}

void render_mention(JsonValue mention, Terminal& out) {
    out.write("  " + one_line(mention["name"].text()));
    out.write(mention["account"] ? fmt::format(" <{}>", one_line(mention["account"].text())) : "");
    std::vector<std::string> nominees;
    for (const JsonValue nominee : mention["nominees"].items()) {
        nominees.push_back(fmt::format("{} by {}", one_line(nominee["name"].text()), nominee["tier"].text()));
    }
    out.line(fmt::format("  {}{}{}", one_line(mention["reason"].text()),
                         nominees.empty() ? "" : "; nominated: " + join(nominees, ", "),
                         mention["truncated"].is_true() ? "; not all were compared" : ""),
             Style::dim);
}

void render_items(JsonValue answer, Console& console) {
    Terminal& out = console.out;
    for (const JsonValue merge : answer["merges"].items()) {
        out.line(fmt::format("Are these one? They have {}.  {}", merge["reason"].text(), merge["id"].text()));
        render_briefly(merge["from"], out, "  ");
        render_briefly(merge["into"], out, "  ");
        out.line();
    }
    for (const JsonValue fact : answer["facts"].items()) {
        out.line(fmt::format("Is this true? Only an earlier extractor found it.  {}", fact["id"].text()));
        out.line("  " + one_line(fact["statement"].text()), Style::bold).line();
    }
    if (!answer["empty"]) {
        out.line("Answer with `recount review accept ID` or `recount review reject ID`.", Style::dim);
    }
    render_end(answer, console, "There is nothing to review.");
}

}  // namespace

void render_entities(JsonValue answer, Console& console) {
    for (const JsonValue entity : answer["entities"].items()) {
        render_briefly(entity, console.out, "");
    }
    render_end(answer, console, "No entities.");
}

void render_entity(JsonValue entity, Console& console) {
    Terminal& out = console.out;
    render_heading(entity, out);
    out.line().line(entity["summary"] ? entity["summary"].text() : "No fact about it is believed.");
    out.line().line("Named as", Style::bold);
    for (const JsonValue mention : entity["mentions"].items()) {
        render_mention(mention, out);
    }
    if (entity["decisions"].first()) {
        out.line().line("Decisions", Style::bold);
    }
    for (const JsonValue decision : entity["decisions"].items()) {
        out.write(fmt::format("  {}  {:<9}{}, {}", day_of(decision["recorded_at"]), decision["kind"].text(),
                              label_of(decision["first"]), label_of(decision["second"])));
        out.line(fmt::format("  by the {}{}{}", decision["by"].text(), decision["reason"] ? ": " : "",
                             one_line(decision["reason"].text())),
                 Style::dim);
    }
}

void render_redirect(JsonValue answer, Console& console) {
    const std::string entity = label_of(answer["entity"]);
    if (answer["parted_from"]) {
        console.out.line(fmt::format("{} is not {}.", entity, label_of(answer["parted_from"])));
    } else if (answer["merged"]) {
        console.out.line(fmt::format("Merged {} into {}. `recount unmerge {}` undoes it.",
                                     label_of(answer["merged"]), entity, answer["merged"]["id"].text()));
    } else {
        console.out.line(fmt::format("Both are {} already.", entity));
    }
}

void render_review(JsonValue answer, Console& console) {
    if (!answer["decided"]) {
        render_items(answer, console);
    }
    for (const JsonValue item : answer["decided"].items()) {
        if (item["fact"]) {
            console.out.write(item["accepted"].is_true() ? "Kept: " : "Dropped: ")
                .line(one_line(item["fact"]["statement"].text()));
        } else {
            render_redirect(item, console);
        }
    }
}

}  // namespace recount
