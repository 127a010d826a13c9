#include "cli/render_facts.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/render_skills.hpp"

namespace recount {
namespace {

std::string when_of(JsonValue fact) {
    std::string window = window_of(fact);
    if (!fact["over_by"]) {
        return window;
    }
    const std::string start = fact["valid_from"] ? fmt::format("from {}, ", fact["valid_from"].text()) : "";
    return fmt::format("{}over by {}", start, fact["over_by"].text());
}

std::string weight_of(JsonValue fact) {
    std::string weight = counted(count_of(fact["support"]), "source");
    weight += count_of(fact["against"]) > 0 ? fmt::format(", {} against", count_of(fact["against"])) : "";
    return weight + (fact["in_doubt"].is_true() ? ", in doubt" : "");
}

std::string clock_of(JsonValue time) {
    return replace_all(time.text().substr(0, 19), "T", " ");
}

void render_evidence(JsonValue evidence, Terminal& out) {
    const JsonValue claim = evidence["claim"];
    const bool counts = evidence["counts"].is_true();
    out.line().write(fmt::format("{:<12} ", evidence["stance"].text()), counts ? Style::bold : Style::dim);
    out.write(one_line(claim["text"].text())).line(counts ? "" : "  (counts no more)", Style::warning);
    const auto detail = [&](const std::string& text, Style style) {
        out.write(std::string(13, ' ')).line(text, style);
    };
    for (const JsonValue span : claim["spans"].items()) {
        detail(fmt::format("\"{}\"", one_line(span["text"].text())), Style::plain);
    }
    std::vector<std::string> who = {claim["speaker"].scalar(), std::string(day_of(claim["asserted_at"])),
                                    place_of(claim)};
    std::erase(who, "");
    detail(fmt::format("{}  {}", one_line(join(who, ", ")), claim["id"].text()), Style::dim);
    if (evidence["reason"]) {
        detail("The model's verdict: " + one_line(evidence["reason"].text()), Style::dim);
    }
}

void render_cause(JsonValue change, Terminal& out) {
    if (const JsonValue cause = change["cause"]) {
        out.line(fmt::format("{:<32}{} ({}{}){}", "", one_line(cause["text"].text()),
                             one_line(file_name(cause["source"].text())),
                             cause["current"].is_true() ? "" : ", gone", derivation_of(cause)),
                 Style::dim);
    }
}

void render_change_head(JsonValue change, Terminal& out) {
    out.write(clock_of(change["recorded_at"]), Style::dim)
        .write(fmt::format("  {:<11}", change["change"].text()));
}

}  // namespace

void render_end(JsonValue answer, Console& console, std::string_view nothing) {
    if (answer["empty"] && answer["notes"].items().empty()) {
        console.out.line(nothing);
    }
    render_notes(answer["notes"], console);
    if (answer["truncated"].is_true()) {
        console.err.line("There are more.", Style::dim);
    }
    if (count_of(answer["pending"]["claims"]) + count_of(answer["pending"]["facts"]) > 0) {
        console.err.line("Some text is not read for facts yet; run `recount work`.", Style::dim);
    }
}

void render_fact(JsonValue fact, Terminal& out) {
    const std::string when = when_of(fact);
    out.write(one_line(fact["statement"].text()), fact["holds"].text() == "now" ? Style::bold : Style::plain);
    out.write(when.empty() ? "" : "  " + when);
    out.write(fact["contradicts"].items().empty() ? "" : "  disputed", Style::warning);
    out.write(derivation_of(fact), Style::dim);
    out.line(fmt::format("  {}  {}", weight_of(fact), fact["id"].text()), Style::dim);
}

void render_facts(JsonValue answer, Console& console) {
    for (const JsonValue fact : answer["facts"].items()) {
        console.out.write(fmt::format("{:<7}", fact["holds"].text()), Style::dim);
        render_fact(fact, console.out);
    }
    render_end(answer, console, "No facts were found.");
}

void render_why(JsonValue answer, Console& console) {
    if (answer["skill"]) {
        render_skill_reasons(answer, console);
        return;
    }
    Terminal& out = console.out;
    const JsonValue fact = answer["fact"];
    render_fact(fact, out);
    out.line(fact["invalidated_at"]
                 ? fmt::format("Not believed since {} UTC.", clock_of(fact["invalidated_at"]))
                 : fmt::format("Believed since {} UTC, by the {}.", clock_of(fact["believed_from"]),
                               fact["backend"].text()));
    for (const JsonValue rival : answer["rivals"].items()) {
        render_fact(rival, out.write("Against it: ", Style::warning));
    }
    for (const JsonValue evidence : answer["evidence"].items()) {
        render_evidence(evidence, out);
    }
    out.line().line("History", Style::bold);
    for (const JsonValue change : answer["history"].items()) {
        const std::string when = when_of(change["fact"]);
        render_change_head(change, out);
        out.line(fmt::format("{}{}{}", when, when.empty() ? "" : ", ", weight_of(change["fact"])));
        render_cause(change, out);
    }
    render_end(answer, console, "");
}

void render_changes(JsonValue answer, Console& console) {
    const std::vector<JsonValue> changes = answer["changes"].items();
    for (const JsonValue change : changes) {
        render_change_head(change, console.out);
        render_fact(change["fact"], console.out);
        render_cause(change, console.out);
    }
    render_end(answer, console, "Nothing has changed.");
    if (answer["truncated"].is_true()) {
        console.err.line(fmt::format("Go on with --since {}.", changes.back()["id"].text()), Style::dim);
    }
}

void render_context(JsonValue answer, Console& console) {
    Terminal& out = console.out;
    out.write(answer["facts"].items().empty() ? "" : "Facts\n", Style::bold);
    for (const JsonValue fact : answer["facts"].items()) {
        render_fact(fact, out.write(fmt::format("- {}: ", fact["holds"].text())));
    }
    for (const auto& [key, heading] :
         {std::pair("claims", "\nClaims\n"), std::pair("passages", "\nPassages\n")}) {
        out.write(answer[key].items().empty() ? "" : heading, Style::bold);
        for (const JsonValue row : answer[key].items()) {
            out.line("- " + replace_all(trim(row["text"].text()), "\n", "\n  "));
            out.line(fmt::format("  {}  {}  {}", day_of(row["time"]), place_of(row), row["id"].text()),
                     Style::dim);
        }
    }
    render_end(answer, console, "Nothing was found.");
}

void render_graph(JsonValue answer, Console& console) {
    for (const JsonValue edge : answer["edges"].items()) {
        console.out.write(fmt::format("{:<7}", edge["holds"].text()), Style::dim);
        render_fact(edge, console.out);
    }
    int number = 0;
    for (const JsonValue path : answer["paths"].items()) {
        console.out.line(fmt::format("Path {}", ++number), Style::bold);
        for (const JsonValue edge : path.items()) {
            render_fact(edge, console.out.write("  "));
        }
    }
    render_end(answer, console, answer["to"] ? "No path was found." : "It has no relations.");
}

void render_predicates(JsonValue answer, Console& console) {
    for (const JsonValue row : answer["predicates"].items()) {
        console.out.write(fmt::format("{:<28} ", row["name"].text()),
                          row["governed"].is_true() ? Style::bold : Style::plain);
        console.out.line(
            fmt::format("{:<7}{}", row["shape"].text(), counted(count_of(row["facts"]), "fact")));
    }
}

void render_rebuilt(JsonValue answer, Console& console) {
    const std::int64_t changed = count_of(answer["changed"]);
    console.out.line(
        fmt::format("Rebuilt {}. {}", counted(count_of(answer["facts"]), "fact"),
                    changed == 0 ? "Nothing changed."
                                 : fmt::format("`recount changes` lists {}.", counted(changed, "change"))));
}

}  // namespace recount
