#include "cli/render.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/render_entities.hpp"
#include "cli/render_exports.hpp"
#include "cli/render_facets.hpp"
#include "cli/render_facts.hpp"
#include "cli/render_health.hpp"
#include "cli/render_lifecycle.hpp"
#include "cli/render_moving.hpp"
#include "cli/render_skills.hpp"

namespace recount {
namespace {

void render_retry(JsonValue answer, Console& console) {
    const std::int64_t materials = count_of(answer["materials"]);
    const std::int64_t jobs = count_of(answer["jobs"]);
    if (materials + jobs == 0) {
        console.out.line("Nothing failed or waits.");
        return;
    }
    console.out.line(fmt::format("Requeued {} and {}. Run `recount work` now.", counted(materials, "file"),
                                 counted(jobs, "job")));
    if (materials > 0) {
        console.out.line(
            "A file that the store has no copy of is read again by the next ingest of its path.");
    }
}

void render_converted(JsonValue answer, Console& console) {
    console.out.write(answer["markdown"].text());
    render_notes(answer["warnings"], console);
}

std::string_view unit_of(JsonValue job) {
    const std::string_view stage = job["stage"].text();
    if (stage == "claims" || stage == "skills") {
        return job["id"] ? "byte" : "text";
    }
    if (stage == "vision" || stage == "remote_media") {
        return stage == "vision" ? "picture" : "link";
    }
    if (stage == "metadata" || stage == "convert") {
        return stage == "metadata" ? "document" : "file";
    }
    return stage == "facts" ? "claim" : "chunk";
}

void render_row(std::string_view kind, JsonValue row, Terminal& out) {
    const std::string source = one_line(row["source"].text());
    if (row["name"]) {
        const std::int64_t count = count_of(row[kind == "sources" ? "documents" : "passages"]);
        out.write(one_line(row["name"].text()), Style::bold);
        out.line("  " + counted(count, kind == "sources" ? "document" : "passage"));
        return;
    }
    if (kind == "documents") {
        out.write(fmt::format("{}  {:<10}  ", row["id"].text(), day_of(row["time"])), Style::dim);
        out.write(row["title"].text(), Style::bold).line("  " + source);
        return;
    }
    out.write(fmt::format("{:<10}", row["status"].text()), Style::bold);
    if (kind == "work") {
        out.write(fmt::format("{:<7} ", row["stage"].text()));
        out.write(source.empty() ? counted(count_of(row["items"]), unit_of(row)) : source);
        const std::int64_t attempts = count_of(row["attempts"]);
        out.write(attempts > 0 ? ", " + counted(attempts, "attempt") : "");
    }
    out.write(row["reference"] ? one_line(row["reference"].text()) + "  in " : "");
    out.line(kind == "work" ? "" : source);
    if (row["reason"]) {
        out.line(fmt::format("{:<10}{}", "", one_line(row["reason"].text())), Style::dim);
    }
}

void render_list(JsonValue answer, Console& console) {
    const std::string_view kind = answer["kind"].text();
    for (const JsonValue row : answer[kind].items()) {
        render_row(kind, row, console.out);
    }
    console.out.flush();
    if (answer["empty"].text() == "not_processed") {
        console.err.line(no_store_yet);
    } else if (answer["empty"]) {
        console.err.line(kind == "work" ? "No work." : fmt::format("No {} were found.", kind));
    } else if (answer["truncated"].is_true()) {
        console.err.line("There are more.");
    }
}

void render_settings(JsonValue answer, Console& console) {
    for (const JsonValue setting : answer["settings"].items()) {
        console.out.write(setting["key"].text(), Style::bold).write("=").line(setting["value"].text());
        console.out.write("    ").line(setting["help"].text(), Style::dim);
    }
}

void render_serving(JsonValue server, Console& console) {
    console.out.line(fmt::format("Serving {}{} at {}", server["store"].text(),
                                 server["allow_write"].is_true() ? "" : ", read-only,",
                                 server["url"].text()));
    console.out.flush();
    console.err.line("Ctrl-C stops it.");
}

struct Renderer {
    std::string_view operation;
    void (*render)(JsonValue, Console&);
};

constexpr auto renderers = std::to_array<Renderer>({
    {"ingest", render_summary},        {"stage", render_summary},
    {"discover", render_inventory},    {"work", render_summary},
    {"reconvert", render_reconverted}, {"reextract", render_reextracted},
    {"batch", render_summary},         {"retry", render_retry},
    {"remember", render_remembered},   {"withdraw", render_withdrawn},
    {"forget", render_forgotten},      {"search", render_results},
    {"facts", render_facts},           {"why", render_why},
    {"changes", render_changes},       {"context", render_context},
    {"graph", render_graph},           {"predicates", render_predicates},
    {"promote", render_predicates},    {"rebuild", render_rebuilt},
    {"entities", render_entities},     {"merge", render_redirect},
    {"unmerge", render_redirect},      {"review", render_review},
    {"skills", render_skills},         {"score", render_scored},
    {"curate", render_curated},        {"show", render_shown},
    {"convert", render_converted},     {"list", render_list},
    {"export", render_exported},       {"serve", render_serving},
    {"copy", render_copied},           {"file", render_file},
    {"status", render_status},         {"check", render_check},
    {"doctor", render_doctor},         {"settings", render_settings},
    {"facets", render_facets},         {"backup", render_backed_up},
});

}  // namespace

void render(std::string_view operation, JsonValue answer, Console& console) {
    const auto* renderer = std::ranges::find(renderers, operation, &Renderer::operation);
    if (renderer == renderers.end()) {
        console.out.json_line(answer.dump());
    } else {
        renderer->render(answer, console);
        render_refreshed(answer, console);
    }
}

void render_notes(JsonValue sentences, Console& console) {
    console.out.flush();
    for (const JsonValue sentence : sentences.items()) {
        console.err.line(sentence.text());
    }
}

std::string tally_of(JsonValue counts) {
    std::vector<std::string> parts;
    for (const auto& [name, count] : counts.members()) {
        if (count_of(count) != 0) {
            parts.push_back(fmt::format("{} {}", with_commas(count_of(count)), name));
        }
    }
    return parts.empty() ? "none" : join(parts, ", ");
}

std::int64_t count_of(JsonValue number) {
    return number.integer().value_or(0);
}

std::string_view day_of(JsonValue time) {
    return time.text().substr(0, 10);
}

}  // namespace recount
