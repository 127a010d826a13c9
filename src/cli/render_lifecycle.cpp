#include "cli/render_lifecycle.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount {
namespace {

std::string_view outcome_of(JsonValue document) {
    const std::string_view state = document["state"].text();
    if (!document["changed"].is_true()) {
        return state == "withdrawn" ? "Already withdrawn" : "Not withdrawn";
    }
    if (state == "absent") {
        return "No longer withdrawn, but its file is gone";
    }
    return state == "withdrawn" ? "Withdrawn" : "Restored";
}

void render_survivors(JsonValue answer, Terminal& out) {
    if (!answer["copies"].items().empty()) {
        out.line("These stay in the store, and have some of the same text:", Style::warning);
    }
    for (const JsonValue copy : answer["copies"].items()) {
        const std::string shared = copy["same_bytes"].is_true()
                                       ? "the same bytes"
                                       : counted(count_of(copy["shared_phrases"]), "phrase");
        out.write(fmt::format("  {} ({})  ", one_line(copy["source"].text()), shared));
        out.line(copy["id"].text(), Style::dim);
    }
    if (answer["truncated"].is_true()) {
        out.line("  There are more.");
    }
    for (const JsonValue path : answer["originals"].items()) {
        out.line(fmt::format("The original stays on disk: {}", one_line(path.text())));
    }
    for (const JsonValue path : answer["exported_folders"].items()) {
        out.line(fmt::format("This export may hold it until it is written again: {}", one_line(path.text())));
    }
    for (const JsonValue place : answer["exported_collections"].items()) {
        out.line(fmt::format("Until the next `export qdrant`, it may stay in {}.", one_line(place.text())));
    }
}

}  // namespace

void render_withdrawn(JsonValue answer, Console& console) {
    for (const JsonValue document : answer["documents"].items()) {
        console.out.write(fmt::format("{}: {}  ", outcome_of(document), one_line(document["source"].text())));
        console.out.line(document["id"].text(), Style::dim);
    }
    render_notes(answer["notes"], console);
}

void render_forgotten(JsonValue answer, Console& console) {
    Terminal& out = console.out;
    const bool is_dry_run = answer["dry_run"].is_true();
    for (const JsonValue id : answer["lifted"].items()) {
        out.line(fmt::format("{} the tombstone of {}.", is_dry_run ? "Would lift" : "Lifted", id.text()));
    }
    for (const JsonValue id : answer["already_forgotten"].items()) {
        out.line(fmt::format("Already forgotten: {}", id.text()));
    }
    for (const JsonValue document : answer["documents"].items()) {
        out.write(fmt::format("{}: {}  ", is_dry_run ? "Would erase" : "Erased",
                              one_line(document["source"].text())));
        out.line(document["id"].text(), Style::dim);
        out.line(fmt::format(
            "  {}, {}, {}, and its share in {}", counted(count_of(document["versions"]), "version"),
            counted(count_of(document["passages"]), "passage"),
            counted(count_of(document["claims"]), "claim"), counted(count_of(document["facts"]), "fact")));
    }
    render_survivors(answer, out);
}

}  // namespace recount
