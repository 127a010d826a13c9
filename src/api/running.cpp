#include "api/running.hpp"

#include <fmt/format.h>

#include "store/absence.hpp"

namespace recount {

Store& existing_store(const Call& call) {
    Store& store = call.workspace.store();
    require_store(store);
    return store;
}

Pipeline pipeline_for(const Call& call) {
    constexpr std::size_t most_parallel = 256;
    const Arguments& arguments = call.arguments;
    for (const std::string_view name : {"extractions", "scores"}) {
        if (arguments.count(fmt::format("parallel_{}", name)) > most_parallel) {
            fail(ErrorCode::usage, fmt::format("--parallel-{} is at most {}.", name, most_parallel));
        }
    }
    Config config = call.workspace.config();
    const std::string mode = arguments.flag("no_sync_graph") ? "none" : arguments.choice("score_mode");
    config.skills.score_mode = from_name<ScoreMode>(mode).value_or(ScoreMode::incremental);
    config.skills.parallel_scores =
        arguments.count("parallel_scores").value_or(config.skills.parallel_scores);
    const std::optional<std::int64_t> max_tokens = arguments.count("max_tokens");
    return {std::move(config),
            call.observer.progress,
            {.max_tokens = max_tokens,
             .shared_budget =
                 max_tokens ? SharedBudget::from_now(call.workspace.store(), *max_tokens) : SharedBudget(),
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
