#include <set>

#include "api/naming.hpp"
#include "api/operation.hpp"
#include "api/running.hpp"
#include "store/documents.hpp"
#include "store/extractions.hpp"
#include "store/interpretations.hpp"

namespace recount {
namespace {

using enum Parameter::Type;
using enum Parameter::Place;

std::vector<DocumentId> chosen_documents(Store& store, const Arguments& arguments) {
    std::set<DocumentId> named;
    for (const std::string& name : arguments.texts("documents")) {
        named.insert(resolve_document(store, name).key);
    }
    std::vector<DocumentId> chosen;
    each_document(store, arguments.filter(), [&](const StoredDocument& stored) {
        if (named.empty() || named.contains(stored.key)) {
            chosen.push_back(stored.key);
        }
        return true;
    });
    return chosen;
}

Answer reextract(const Call& call) {
    Store& store = call.workspace.store();
    const std::vector<DocumentId> documents = chosen_documents(store, call.arguments);
    const Config& config = call.workspace.config();
    if (call.arguments.flag("dry_run")) {
        ModelEstimate estimate(config);
        for (const DocumentId document : documents) {
            estimate.add_texts(static_cast<double>(count_live_bytes(store, document)), 1, final_stage);
        }
        return {.json = Json::object({{"chosen", documents.size()},
                                      {"estimate", Json::object({{"model_calls", estimate.calls()},
                                                                 {"model_tokens", estimate.tokens()}})}})};
    }
    auto transaction = store.transaction();
    for (const DocumentId document : documents) {
        queue_redo(store, document);
        unlink_interpretations(store, document);
    }
    transaction.commit();
    Answer answer = answer_with(pipeline_for(call).work(final_stage));
    answer.json->set("chosen", documents.size());
    return answer;
}

Answer batch(const Call& call) {
    const bool is_export = call.arguments.choice("action") == "export";
    const Config& config = call.workspace.config();
    if (config.chat.pool().empty()) {
        fail(ErrorCode::usage, "A batch needs a model.",
             "Set backend.model. It needs no base_url and no key.");
    }
    if (call.arguments.has("file") == is_export) {
        fail(ErrorCode::usage, is_export ? "batch export writes to standard output, and takes no file."
                                         : "batch import needs the file of answers.");
    }
    Store& store = call.workspace.store();
    if (is_export) {
        (void)Pipeline(config, call.observer.progress, {.is_batch = true, .on_request = call.observer.row})
            .ask_model();
        return {};
    }
    if (!store.exists()) {
        fail(ErrorCode::not_found, "There is no store yet, so nothing waits for these answers.");
    }
    const ImportCounts counts = import_batch(store, call.arguments.text("file"), config.limits);
    Summary summary = Pipeline(config, call.observer.progress, {.is_batch = true}).work(final_stage);
    summary.failed_work += counts.failed;
    Answer answer = answer_with(summary);
    answer.json->set("answers", Json::object({{"imported", counts.answers}, {"failed", counts.failed}}));
    return answer;
}

}  // namespace

std::vector<Operation> extracting_operations() {
    std::vector<Parameter> parameters = {
        {"documents", texts, "DOCUMENT", "IDs or paths; without any, all that the filters let through.",
         positional},
        {"dry_run", flag, "", "Estimate the calls and tokens, and change nothing."},
        consent_parameter(),
    };
    parameters.append_range(model_parameters());
    parameters.append_range(filter_parameters());
    return {
        {"reextract", "Make the claims of stored text again, with the back end that is set now.", parameters,
         true, reextract, Reach::local},
        {"batch",
         "Write the model's pending requests as an OpenAI batch, or read the answers to one.",
         {{"action", text, "ACTION", "What to do.", required_positional, {"export", "import"}},
          {"file", text, "FILE", "The answers to import.", positional}},
         true,
         batch,
         Reach::local},
    };
}

}  // namespace recount
