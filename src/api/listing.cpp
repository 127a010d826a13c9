#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "api/annotation_rows.hpp"
#include "api/operation.hpp"
#include "api/rows.hpp"
#include "base/text.hpp"
#include "pipeline/embed.hpp"
#include "pipeline/metadata.hpp"
#include "pipeline/skill_reader.hpp"
#include "pipeline/skills.hpp"
#include "store/census.hpp"
#include "store/documents.hpp"
#include "store/embedding_plan.hpp"
#include "store/evidence.hpp"
#include "store/extractions.hpp"
#include "store/filled_fields.hpp"
#include "store/materials.hpp"

namespace recount {
namespace {

/// Gathers rows up to a limit.
struct Page {
    std::size_t room;
    Json rows = Json::array();
    bool is_empty = true;
    bool truncated = false;

    /// False once it is full.
    bool add(const Json& row) {
        truncated = room == 0;
        if (!truncated) {
            --room;
            is_empty = false;
            rows.push(row);
        }
        return !truncated;
    }
};

void describe_field_job(Store& store, const Config& config, Job& job) {
    job.subject = find_field_source(store, document_of(job)).value_or(FieldSource()).source;
    if (job.state == JobState::pending && config.chat.pool().empty()) {
        job.state = JobState::waiting;
        job.reason = fields_lack_model;
    }
}

/// The ledger's jobs, and the work that has no job yet.
std::vector<Job> all_work(Store& store, const Config& config) {
    std::vector<Job> jobs = list_jobs(store);
    if (const std::int64_t chunks = config.embedding ? count_unplanned(store, active_generation(store)) : 0) {
        const std::string obstacle = embedding_obstacle(store);
        jobs.push_back({.stage = "embed",
                        .size = chunks,
                        .state = obstacle.empty() ? JobState::pending : JobState::waiting,
                        .reason = obstacle});
    }
    for (Job& job : jobs) {
        if (job.stage == metadata_queue().stage) {
            describe_field_job(store, config, job);
        }
    }
    if (const std::int64_t due = pending_fields(store, config) - count_jobs(store, metadata_queue());
        due > 0) {
        jobs.push_back({.stage = metadata_queue().stage, .size = due});
    }
    if (const std::int64_t parts = count_due_parts(store)) {
        jobs.push_back({.stage = "claims", .size = parts});
    }
    if (const std::int64_t due = count_due_claims(store) + count_due_slots(store)) {
        jobs.push_back({.stage = "facts", .size = due});
    }
    if (const std::int64_t due = pending_skills(store) - count_jobs(store, skills_queue())) {
        jobs.push_back({.stage = "skills", .size = due});
    }
    for (const Material& material : waiting_materials(store)) {
        jobs.push_back(
            {.stage = "convert",
             .subject = material.source,
             .size = 1,
             .state = material.status == MaterialStatus::failed ? JobState::dead : JobState::waiting,
             .reason = material.reason});
    }
    return jobs;
}

Json job_to_json(const Job& job) {
    const bool backs_off = job.state == JobState::pending && job.not_before_ms > Time::now().unix_ms;
    const bool has_source = job.stage == "convert" || job.stage == metadata_queue().stage;
    return Json::object({{"id", job.id ? Json("job_" + std::to_string(job.id.value)) : Json()},
                         {"stage", job.stage},
                         {"status", name_of(job.state)},
                         {"source", has_source ? Json::text_or_null(job.subject) : Json()},
                         {"items", job.size},
                         {"attempts", job.attempts},
                         {"not_before", backs_off ? Json(Time{.unix_ms = job.not_before_ms}) : Json()},
                         {"reason", Json::text_or_null(job.reason)}});
}

void require_statuses(const Filter& filter, std::span<const std::string> statuses) {
    const auto wanted = filter.where.find("status");
    if (wanted == filter.where.end()) {
        return;
    }
    for (const std::string& status : wanted->second) {
        if (!std::ranges::contains(statuses, fold_case(trim(status)))) {
            fail(ErrorCode::usage, fmt::format("There is no status \"{}\".", status),
                 fmt::format("Choose from: {}.", join(statuses, ", ")));
        }
    }
}

void list_work(const Call& call, const Filter& filter, Page& page) {
    require_statuses(filter, all_names<JobState>());
    require_keys(filter, "Jobs", {"stage", "status"});
    for (const Job& job : all_work(call.workspace.store(), call.workspace.config())) {
        const auto has = [&](std::string_view key, std::string_view value) {
            return value == (key == "stage" ? job.stage : name_of(job.state));
        };
        if (passes(filter, has) && !page.add(job_to_json(job))) {
            return;
        }
    }
}

void list_tally(const Tally& tally, std::string_view unit, const Filter& filter, Page& page) {
    if (!filter.where.empty() || filter.after || filter.before) {
        fail(ErrorCode::usage, "Sources and speakers are listed without filters.");
    }
    for (const auto& [name, count] : tally) {
        page.add(Json::object({{"name", name}}).set(unit, count));
    }
}

Answer list(const Call& call) {
    Store& store = call.workspace.store();
    const std::string kind = call.arguments.choice("kind");
    const Filter filter = call.arguments.filter();
    Page page{.room = call.arguments.count("k").value_or(std::numeric_limits<std::size_t>::max())};
    if (kind == "documents") {
        each_document(store, filter, [&](const StoredDocument& stored) { return page.add(to_json(stored)); });
    } else if (kind == "materials") {
        const std::vector<std::string> statuses = all_names<MaterialStatus>();
        require_statuses(filter, std::span(statuses).first(manifest_statuses));
        each_material(store, filter, [&](const Material& material) { return page.add(to_json(material)); });
    } else if (kind == "annotations") {
        require_statuses(filter, std::vector<std::string>{"processed", "delayed", "skipped", "failed"});
        each_annotation_row(call.workspace, filter, [&](const Json& row) { return page.add(row); });
    } else if (kind == "sources") {
        list_tally(tally_sources(store), "documents", filter, page);
    } else if (kind == "speakers") {
        list_tally(tally_speakers(store), "passages", filter, page);
    } else {
        list_work(call, filter, page);
    }
    const std::string_view cause = store.exists() ? "no_match" : "not_processed";
    return {.json = Json::object({{"kind", kind},
                                  {kind, page.rows},
                                  {"truncated", page.truncated},
                                  {"empty", page.is_empty ? Json(cause) : Json()}})};
}

std::vector<Parameter> with_filter(std::vector<Parameter> parameters) {
    parameters.append_range(filter_parameters());
    return parameters;
}

}  // namespace

std::vector<Operation> listing_operations() {
    using enum Parameter::Type;
    using enum Parameter::Place;
    return {
        {"list",
         "List documents, every file seen with its outcome, the work that is not done, sources, speakers, "
         "or the annotations of pictures and links.",
         with_filter({{"kind",
                       text,
                       "KIND",
                       "What to list.",
                       required_positional,
                       {"documents", "materials", "work", "sources", "speakers", "annotations"}},
                      {"k", count, "N", "At most this many."}}),
         false, list, Reach::served, R"({"k": 1000})"},
    };
}

}  // namespace recount
