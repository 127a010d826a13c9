#include "cli/render_moving.hpp"

#include <fmt/format.h>

#include "cli/render_health.hpp"

namespace recount {

void render_copied(JsonValue answer, Console& console) {
    console.out.line(fmt::format(
        "Copied {}, {}, {} and {} to {}.", counted(count_of(answer["documents"]), "document"),
        counted(count_of(answer["passages"]), "passage"), counted(count_of(answer["claims"]), "claim"),
        counted(count_of(answer["facts"]), "fact"), answer["to"].text()));
    render_notes(answer["notes"], console);
}

void render_backed_up(JsonValue answer, Console& console) {
    render_copied(answer, console);
    if (!answer["settings"].text().empty()) {
        console.out.line(fmt::format("Its settings are those of {}.", answer["settings"].text()));
    }
    render_problems(answer, console);
    console.out.line(
        answer["ok"].is_true()
            ? "The copy was opened and checked, and is sound."
            : "The copy is damaged. Keep your older backups, and run `recount check` on the store.");
}

void render_file(JsonValue answer, Console& console) {
    if (answer["replaced"]) {
        console.out.line(
            fmt::format("Replaced {}. The next `recount work` applies it.", answer["replaced"].text()));
    }
    for (const JsonValue name : answer["files"].items()) {
        console.out.line(name.text());
    }
    console.out.write(answer["text"].text());
}

}  // namespace recount
