#include <set>

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/render.hpp"
#include "cli/render_entities.hpp"
#include "cli/render_facets.hpp"
#include "cli/render_facts.hpp"
#include "domain/derivation.hpp"

namespace recount {
namespace {

std::string heading_of(JsonValue passage) {
    std::vector<std::string> steps = {one_line(passage["title"].text())};
    for (const JsonValue heading : passage["section"].items()) {
        if (heading.text() != steps.back() && heading.text() != day_of(passage["time"])) {
            steps.push_back(heading.scalar());
        }
    }
    std::erase(steps, "");
    return steps.empty() ? passage["source"].scalar() : join(steps, " › ");
}

void render_document_head(JsonValue document, Terminal& out) {
    const auto row = [&](std::string_view label, std::string_view value) {
        out.write(fmt::format("{:<11} ", label), Style::dim).line(one_line(value));
    };
    row("id", document["id"].text());
    const std::string_view state = document["state"].text();
    const bool is_by_user = state == "withdrawn";
    const std::string why =
        is_by_user ? "`recount withdraw --undo` restores it" : "its file is gone or empty";
    row("state", state == "current" ? "current" : "withdrawn: " + why);
    if (document["time"]) {
        row("time", fmt::format("{} (from {})", document["time"].text(),
                                replace_all(document["time_source"].text(), "_", " ")));
    }
    for (const auto& [key, value] : document["metadata"].members()) {
        row(one_line(key), value.kind() == JsonValue::Kind::array ? value.dump() : value.scalar());
    }
    for (const JsonValue attachment : document["attachments"].items()) {
        row("attachment", fmt::format("{} {}", attachment["name"].text(), attachment["note"].text()));
    }
    std::set<std::string> derivations{""};
    for (const JsonValue mark : document["source_map"].items()) {
        if (const auto [words, is_new] = derivations.insert(derivation_of(mark)); is_new) {
            row("derived", fmt::format("{} first at byte {}", *words, count_of(mark["start"])));
        }
    }
    for (const JsonValue warning : document["warnings"].items()) {
        row("warning", warning.text());
    }
    for (const JsonValue version : document["versions"].items()) {
        const bool is_shown = version["shown"].is_true();
        row("version", fmt::format("{}, {}, by {}{}", version["id"].text(), day_of(version["recorded_at"]),
                                   version["converter"].text(), is_shown ? " (shown)" : ""));
    }
}

}  // namespace

std::string place_of(JsonValue passage) {
    std::string place = one_line(passage["source"].text());
    for (const std::string_view unit : {"page", "slide", "sheet"}) {
        place += passage[unit] ? fmt::format(", {} {}", unit, one_line(passage[unit].scalar())) : "";
    }
    if (const auto seconds = passage["seconds"].number()) {
        const auto whole = static_cast<std::int64_t>(*seconds);
        place += fmt::format(", at {}:{:02}", whole / 60, whole % 60);
    }
    return place + (passage["earlier_version"] ? ", an earlier version" : "") + derivation_of(passage);
}

std::string derivation_of(JsonValue row) {
    const auto kind = from_name<DerivationKind>(row["derivation"].text());
    const auto mode = from_name<EvidenceMode>(row["evidence_mode"].text());
    return kind && mode
               ? fmt::format(" [{}]", describe(Derivation{
                                          .kind = *kind, .mode = *mode, .by = row["derived_by"].scalar()}))
               : "";
}

void render_results(JsonValue answer, Console& console) {
    render_auto_filters(answer, console.out);
    int rank = 0;
    for (const JsonValue result : answer["results"].items()) {
        console.out.write(rank > 0 ? "\n" : "");
        console.out.write(fmt::format("{:>2}. {}", ++rank, heading_of(result)), Style::bold);
        console.out.line(result["time"] ? fmt::format("  {}", day_of(result["time"])) : "");
        render_snippet(result, console.out);
        console.out.line(fmt::format("    {}  {}", place_of(result), result["id"].text()), Style::dim);
    }
    if (rank == 0) {
        console.out.line("Nothing was found.");
    }
    render_notes(answer["notes"], console);
    render_pending_fields(answer, console);
    if (const std::int64_t pending = count_of(answer["pending"]["claims"])) {
        console.err.line(fmt::format("The claims of {} are pending, until `recount work` has run.",
                                     counted(pending, "text")),
                         Style::dim);
    }
    if (const std::int64_t pending = count_of(answer["pending"]["embed"])) {
        console.err.line(fmt::format("{} can be found by keyword only, until `recount work` has run.",
                                     counted(pending, "chunk")),
                         Style::dim);
    }
}

void render_shown(JsonValue answer, Console& console) {
    if (answer["kind"].text() == "entity") {
        render_entity(answer, console);
        return;
    }
    if (answer["kind"].text() == "fact" || answer["kind"].text() == "skill") {
        render_why(answer, console);
        return;
    }
    Terminal& out = console.out;
    out.line(heading_of(answer), Style::bold).line(place_of(answer));
    if (answer["kind"].text() == "passage") {
        out.line(fmt::format("Bytes {} to {} of {}{}", count_of(answer["start"]), count_of(answer["end"]),
                             answer[answer["earlier_version"] ? "earlier_version" : "document"].text(),
                             answer["time"] ? ", " + answer["time"].scalar() : ""),
                 Style::dim);
        out.line().line(answer["text"].text());
        render_extraction(answer["extraction"], out);
    } else if (answer["kind"].text() == "claim") {
        render_claim(answer, out);
    } else {
        render_document_head(answer, out);
        out.line().line(trim(answer["markdown"].text()));
        if (const JsonValue paging = answer["paging"]) {
            out.line().line(fmt::format("Page {} of {}", count_of(paging["page"]), count_of(paging["pages"])),
                            Style::dim);
        }
        for (const JsonValue extraction : answer["extractions"].items()) {
            render_extraction(extraction, out);
        }
    }
}

}  // namespace recount
