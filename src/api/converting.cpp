#include <fmt/format.h>

#include "api/operation.hpp"
#include "api/rows.hpp"
#include "base/files.hpp"
#include "convert/providers/route.hpp"
#include "pipeline/root.hpp"
#include "pipeline/subtitle_finder.hpp"
#include "sources/archive.hpp"

namespace recount {
namespace {

Json convert_to_json(const std::string& path, const ConvertOptions& options,
                     const ProviderSettings& providers) {
    FileStream bytes(path);
    if (is_archive(path, bytes.peek(Probe::head_bytes))) {
        fail(ErrorCode::unavailable, "It is an archive, not one document.",
             "`recount ingest` reads what is in it.");
    }
    const Route route = require(Route::choose(path, bytes, providers));
    Part whole;
    Draft draft([&](const Description& /*description*/, Part part) { append(whole, std::move(part)); });
    const Provenance made =
        route.convert({.name = path,
                       .bytes = bytes,
                       .options = options,
                       .subtitles = SubtitleFinder().beside(std::filesystem::absolute(path))},
                      draft);
    draft.finish();
    if (!draft.has_text()) {
        draft.warn("It has no text.");
    }
    Json json = Json::object({{"source", path}, {"converter", Json::text_or_null(made.converter)}});
    add_description(json, draft.description());
    add_text(json, whole);
    return json;
}

Answer convert(const Call& call) {
    const std::string path = call.arguments.text("file");
    const Reading reading =
        make_reading({.timezone = call.arguments.text("timezone")}, {}, call.workspace.config());
    Result<Json> json =
        attempt([&] { return convert_to_json(path, reading.convert, call.workspace.config().providers); });
    if (!json && json.error().code != ErrorCode::io) {
        json.error().problem = fmt::format("Cannot convert {}. {}", path, json.error().problem);
    } else if (std::error_code unreadable; !json && !std::filesystem::exists(path, unreadable)) {
        json.error().next_step = advice_on_missing(path);
    }
    return {.json = require(std::move(json))};
}

}  // namespace

Operation convert_operation() {
    return {"convert",
            "Print a file as Markdown. It needs no store.",
            {{"file", Parameter::Type::text, "FILE", "The file.", Parameter::Place::required_positional},
             {"timezone", Parameter::Type::text, "ZONE", "Of times that state none. Without it, UTC."}},
            false,
            convert,
            Reach::local};
}

}  // namespace recount
