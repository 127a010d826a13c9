#include "api/running.hpp"

#include <fmt/format.h>

namespace recount {

Pipeline pipeline_for(const Call& call) {
    constexpr std::size_t most_parallel = 256;
    const Arguments& arguments = call.arguments;
    if (arguments.count("parallel_extractions") > most_parallel) {
        fail(ErrorCode::usage, fmt::format("--parallel-extractions is at most {}.", most_parallel));
    }
    return {call.workspace.config(),
            call.observer.progress,
            {.max_tokens = arguments.count("max_tokens"),
             .parallel = arguments.count("parallel_extractions"),
             .is_confirmed = arguments.flag("yes")},
            call.workspace.warm_embedder()};
}

std::vector<Parameter> model_parameters() {
    return {
        {"max_tokens", Parameter::Type::count, "N",
         "Make no call to a chat model that could take the run's tokens past this."},
        {"parallel_extractions", Parameter::Type::count, "N",
         "How many calls to the chat model may run at once."},
    };
}

Parameter consent_parameter() {
    return {"yes", Parameter::Type::flag, "", "Allow more than a million tokens to a remote model."};
}

Answer answer_with(const Summary& summary) {
    const bool some_failed =
        summary.count_of(MaterialStatus::failed) > 0 || summary.failed_work > 0 || summary.documents.held > 0;
    return {.json = to_json(summary),
            .verdict = some_failed ? Answer::Verdict::partly_failed : Answer::Verdict::done};
}

}  // namespace recount
