#include "cli/render_skills.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::int64_t top_level = 5;
constexpr std::size_t longest_quote = 240;

std::string period_of(std::string_view first, std::string_view last) {
    if (first.empty()) {
        return "no date";
    }
    return first == last ? fmt::format("on {}", first) : fmt::format("from {} to {}", first, last);
}

void render_skill(JsonValue skill, std::size_t name_width, Terminal& out) {
    std::string dots;
    for (std::int64_t level = 1; level <= top_level; ++level) {
        dots += level <= count_of(skill["level"]) ? "●" : "○";
    }
    out.write(fmt::format("{:<{}}  ", one_line(skill["name"].text()), name_width));
    out.write(dots, Style::match).write(fmt::format(" {:<13}", skill["level_name"].text()));
    out.write(
        fmt::format("{:<12}{}", skill["freshness"].text(), counted(count_of(skill["evidence"]), "record")),
        Style::dim);
    out.write(skill["locked"].is_true() ? ", locked" : "", Style::warning);
    out.line(skill["hidden"].is_true() ? ", hidden" : "", Style::warning);
}

}  // namespace

void render_skills(JsonValue answer, Console& console) {
    const std::vector<JsonValue> skills = answer["skills"].items();
    std::size_t width = 0;
    for (const JsonValue skill : skills) {
        width = std::max(width, count_code_points(skill["name"].text()));
    }
    for (std::size_t index = 0; index < skills.size(); ++index) {
        const std::string_view domain = skills[index]["domain"].text();
        if (index == 0 || skills[index - 1]["domain"].text() != domain) {
            console.out.line(one_line(domain), Style::bold);
        }
        const bool is_last = index + 1 == skills.size() || skills[index + 1]["domain"].text() != domain;
        render_skill(skills[index], width, console.out.write(is_last ? "└─ " : "├─ ", Style::dim));
    }
    if (skills.empty()) {
        console.out.line("No skills were found.").flush();
    }
    if (count_of(answer["pending"]["skills"]) > 0) {
        console.out.flush();
        console.err.line("Some text is not read for skills yet; run `recount work`.", Style::dim);
    } else if (answer["empty"].text() == "not_processed") {
        console.err.line(no_store_yet, Style::dim);
    } else if (skills.empty()) {
        console.out.line("Only your own words count. `recount ingest --owner NAME` says which are yours.",
                         Style::dim);
    }
}

void render_skill_reasons(JsonValue answer, Console& console) {
    Terminal& out = console.out;
    const JsonValue skill = answer["skill"];
    render_skill(skill, 0, out);
    out.line(fmt::format("{}; {}; confidence {}; by the {}", one_line(skill["domain"].text()),
                         period_of(day_of(skill["first_seen"]), day_of(skill["last_seen"])),
                         skill["confidence"].scalar(), skill["backend"].text()),
             Style::dim);
    for (const JsonValue reason : answer["reasons"].items()) {
        out.line(one_line(reason.text()));
    }
    std::vector<std::string> related;
    for (const JsonValue other : skill["related"].items()) {
        related.push_back(one_line(other["name"].text()));
    }
    if (!related.empty()) {
        out.line(fmt::format("Related: {}.", join(related, ", ")));
    }
    for (const JsonValue record : answer["evidence"].items()) {
        const std::string quote = one_line(record["quote"].text());
        out.line().write(fmt::format("{:<13}", replace_all(record["type"].text(), "_", "-")), Style::bold);
        out.line(fmt::format("\"{}{}\"", utf8_prefix(quote, longest_quote),
                             quote.size() > longest_quote ? "…" : ""));
        const std::string_view day = day_of(record["time"]);
        out.line(fmt::format("{:<13}{}, {}  {}", "", day.empty() ? "no date" : day, place_of(record),
                             record["passage"].text()),
                 Style::dim);
    }
    if (answer["truncated"].is_true()) {
        out.flush();
        console.err.line("There is more evidence; -k N shows it.", Style::dim);
    }
}

void render_scored(JsonValue answer, Console& console) {
    render_notes(answer["notes"], console);
    if (answer["status"].text() != "finished") {
        return;
    }
    console.out.line(fmt::format("Scored {} of {}, from {}.", with_commas(count_of(answer["scored"])),
                                 counted(count_of(answer["skills"]), "skill"),
                                 counted(count_of(answer["records"]), "record")));
}

void render_curated(JsonValue answer, Console& console) {
    if (answer["skill"]) {
        render_skill(answer["skill"], 0, console.out);
    } else {
        console.out.line("Done. That skill has no evidence now.");
    }
}

}  // namespace recount
