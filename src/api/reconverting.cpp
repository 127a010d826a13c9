#include <fmt/format.h>

#include "api/naming.hpp"
#include "api/operation.hpp"
#include "api/running.hpp"

namespace recount {
namespace {

Json conversions_to_json(const Reconversion& result) {
    return Json::array_of(result.conversions, [](const auto& entry) {
        return Json::object({{"from", entry.first.first},
                             {"to", entry.first.second},
                             {"count", entry.second.count},
                             {"example", entry.second.example}});
    });
}

Json failure_to_json(const Reconversion::Refusal& failure) {
    return Json::object(
        {{"document", failure.document}, {"source", failure.source}, {"reason", failure.reason}});
}

Answer reconvert(const Call& call) {
    const Arguments& arguments = call.arguments;
    ReconvertRequest request{.filter = arguments.filter(),
                             .through = from_name<Stage>(arguments.choice("through")).value_or(final_stage),
                             .is_forced = arguments.flag("force"),
                             .is_dry_run = arguments.flag("dry_run")};
    for (const std::string& name : arguments.texts("documents")) {
        const Document document = resolve_document(call.workspace.store(), name).document;
        if (document.state != DocumentState::current) {
            fail(ErrorCode::not_found,
                 fmt::format("{} is withdrawn, and is not converted again.", document.source));
        }
        request.documents.push_back(document.id);
    }
    const Reconversion result = pipeline_for(call).reconvert(request);
    Json json = to_json(result.summary);
    json.set("dry_run", request.is_dry_run).set("conversions", conversions_to_json(result));
    json.set("failures", Json::array_of(result.failures, failure_to_json));
    const bool some_failed = !result.failures.empty() || result.summary.failed_work > 0;
    return {.json = std::move(json),
            .verdict = some_failed ? Answer::Verdict::partly_failed : Answer::Verdict::done};
}

}  // namespace

Operation reconvert_operation() {
    using enum Parameter::Type;
    using enum Parameter::Place;
    std::vector<Parameter> parameters{
        {"documents", texts, "DOCUMENT", "IDs or paths. Without any, all documents.", positional},
        {"force", flag, "", "Also convert those that have today's converter."},
        {"dry_run", flag, "", "Say what would be converted, and write nothing."},
        {"through", text, "STAGE", "The last stage to run.", option, all_names<Stage>()},
    };
    parameters.append_range(filter_parameters());
    return {"reconvert",
            "Convert stored documents again where there is a newer converter for them.",
            std::move(parameters),
            true,
            reconvert,
            Reach::local};
}

}  // namespace recount
