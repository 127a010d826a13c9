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

}  // namespace

void render_withdrawn(JsonValue answer, Console& console) {
    for (const JsonValue document : answer["documents"].items()) {
        console.out.write(fmt::format("{}: {}  ", outcome_of(document), one_line(document["source"].text())));
        console.out.line(document["id"].text(), Style::dim);
    }
    render_notes(answer["notes"], console);
}

}  // namespace recount
