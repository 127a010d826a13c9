#include "api/operation.hpp"
#include "api/running.hpp"
#include "base/stop.hpp"
#include "domain/document.hpp"
#include "pipeline/pipeline.hpp"

namespace recount {
namespace {

using enum Parameter::Type;
using enum Parameter::Place;

/// For commands that run until Ctrl-C, which is then no failure.
Answer until_stopped(const std::function<void()>& work) {
    const Result<void> ended = attempt(std::cref(work));
    if (!ended && ended.error().code != ErrorCode::interrupted) {
        throw Failure(ended.error());
    }
    return {};
}

Stage last_stage(const Arguments& arguments) {
    return from_name<Stage>(arguments.choice("through")).value_or(final_stage);
}

IngestRequest request_of(const Arguments& arguments) {
    return {.paths = arguments.texts("paths"),
            .through = last_stage(arguments),
            .import_prefix = arguments.text("import_prefix"),
            .options = {.role = arguments.choice("role"),
                        .versioning = arguments.choice("versioning"),
                        .timezone = arguments.text("timezone")},
            .owners = arguments.texts("owner"),
            .globs = {.include = arguments.texts("include"), .exclude = arguments.texts("exclude")},
            .meta = arguments.texts("meta"),
            .meta_file = arguments.text("meta_file"),
            .syncs_deletions = !arguments.flag("no_sync_deletions"),
            .is_confirmed = arguments.flag("yes")};
}

Answer ingest(const Call& call) {
    Pipeline pipeline = pipeline_for(call);
    IngestRequest request = request_of(call.arguments);
    if (call.arguments.flag("queue")) {
        request.only_queues = true;
        request.through = Stage::index;
    }
    if (call.arguments.flag("dry_run")) {
        return {.json = to_json(pipeline.dry_run(request))};
    }
    if (!call.arguments.flag("watch")) {
        return answer_with(pipeline.ingest(request));
    }
    return until_stopped([&] {
        pipeline.watch(request, [&](const Summary& summary) { call.observer.interim(to_json(summary)); });
    });
}

Answer stage(const Call& call) {
    IngestRequest request = request_of(call.arguments);
    request.through = Stage::index;
    request.syncs_deletions = false;
    request.only_stages = true;
    return answer_with(pipeline_for(call).ingest(request));
}

Answer discover(const Call& call) {
    return {.json = pipeline_for(call).discover(request_of(call.arguments))};
}

Answer work(const Call& call) {
    Pipeline pipeline = pipeline_for(call);
    if (!call.arguments.flag("follow")) {
        return answer_with(pipeline.work(last_stage(call.arguments)));
    }
    std::string last;
    const auto report_news = [&](const Summary& summary) {
        const Json json = to_json(summary);
        const bool did_work = summary.embedded + summary.new_claims + summary.new_facts > 0;
        if (std::exchange(last, json.text()) != json.text() || did_work) {
            call.observer.interim(json);
        }
    };
    return until_stopped([&] { pipeline.follow(last_stage(call.arguments), report_news); });
}

Answer retry(const Call& call) {
    Store& store = call.workspace.store();
    return {.json = Json::object({{"materials", requeue_materials(store)}, {"jobs", requeue_jobs(store)}})};
}

Answer remember(const Call& call) {
    const std::string note = call.arguments.text("text");
    const std::string key = call.arguments.text("key");
    Answer answer = answer_with(pipeline_for(call).remember(note, key));
    const std::string source = note_source(note, key);
    answer.json->set("id", public_document_id(source)).set("source", source);
    return answer;
}

Parameter through_parameter() {
    return {"through", text, "STAGE", "The last stage to run.", option, all_names<Stage>()};
}

std::vector<Parameter> stage_parameters() {
    return {
        {"paths", texts, "PATH", "Files, folders and archives.", required_positional},
        {"import_prefix", text, "PREFIX",
         "Stands in for the path, so that documents keep their identity when it moves."},
        {"versioning", text, "MODE", "Whether a new version replaces the last, or all stay searchable.",
         option, all_names<Versioning>()},
        {"owner", texts, "NAME", "A speaker's name or account that is you. The store remembers it."},
        {"role", text, "ROLE", "Whose words these files are.", option, {"owner", "other"}},
        {"timezone", text, "ZONE", "Of times that state none, such as Europe/Berlin. Without it, UTC."},
        {"include", texts, "GLOB", "Read only files that match."},
        {"exclude", texts, "GLOB", "Pass over files that match."},
        {"meta", texts, "KEY=VALUE", "Metadata for every document, changed or not."},
        {"meta_file", text, "CSV", "Metadata by file: a column \"path\", and one for each field."},
    };
}

std::vector<Parameter> discover_parameters() {
    std::vector<Parameter> parameters = stage_parameters();
    std::erase_if(parameters, [](const Parameter& one) {
        return one.name != "paths" && one.name != "include" && one.name != "exclude";
    });
    return parameters;
}

std::vector<Parameter> ingest_parameters() {
    std::vector<Parameter> parameters = stage_parameters();
    parameters.append_range(std::vector<Parameter>{
        through_parameter(),
        {"dry_run", flag, "", "Say what would happen, with an estimate of time and disk, and write nothing."},
        {"watch", flag, "", "Go on, and ingest each change, until Ctrl-C."},
        {"queue", flag, "", "Only copy the files into the store, and leave all else to `recount work`."},
        {"score_mode", text, "MODE", "How to score skills at the end; incremental unless given.", option,
         all_names<ScoreMode>()},
        {"no_sync_graph", flag, "", "Store the evidence for skills, and leave scoring to `recount score`."},
        {"no_sync_deletions", flag, "", "Keep the documents of files that are gone."},
        {"yes", flag, "",
         "Withdraw the documents of missing files even if they are very many, and allow more than a million "
         "tokens to a remote model."},
    });
    parameters.append_range(model_parameters());
    return parameters;
}

std::vector<Parameter> work_parameters() {
    std::vector<Parameter> parameters = {
        through_parameter(),
        {"follow", flag, "", "Go on, and run new work as it comes, until Ctrl-C."},
        consent_parameter()};
    parameters.append_range(model_parameters());
    return parameters;
}

}  // namespace

std::vector<Operation> writing_operations() {
    return {
        {"ingest", "Read files, folders and archives into the store.", ingest_parameters(), true, ingest,
         Reach::local},
        {"stage", "Make new files searchable by keyword only; use no model and withdraw nothing.",
         stage_parameters(), true, stage, Reach::local},
        {"discover", "Show what is in a folder or archive, and what would be left out. It writes nothing.",
         discover_parameters(), false, discover, Reach::local},
        {"work", "Run what is pending.", work_parameters(), true, work, Reach::local},
        {"retry",
         "Requeue what failed or waits, for the next `work` or `ingest`.",
         {},
         true,
         retry,
         Reach::served},
        {"remember",
         "Store a note.",
         {{"text", words, "TEXT", "The note, as Markdown.", required_positional},
          {"key", text, "KEY", "A name for it. A later note with the same key replaces it."}},
         true,
         remember,
         Reach::served},
    };
}

}  // namespace recount
