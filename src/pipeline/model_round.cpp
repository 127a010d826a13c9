#include "pipeline/model_round.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/stop.hpp"
#include "base/text.hpp"
#include "pipeline/extractor.hpp"
#include "pipeline/metadata.hpp"
#include "pipeline/skill_reader.hpp"
#include "store/annotations.hpp"
#include "store/filled_fields.hpp"
#include "store/interpretations.hpp"

namespace recount {
namespace {

constexpr std::int64_t tokens_needing_consent = 1'000'000;

// Both steps to claims read the text, the second with its propositions, and both write much of it out again.
constexpr double tokens_per_text_byte = 1.3;
constexpr double tokens_of_claim_prompts = 1700;
// Of the steps to facts, the later two show each claim beside what is known.
constexpr double tokens_per_claim_byte = 3;
constexpr double tokens_of_fact_prompts = 2200;
constexpr double claim_bytes_per_text_byte = 0.6;
// Only the owner's words are read for skills, but before conversion nobody knows how many those are.
constexpr double tokens_per_own_byte = 0.4;
constexpr double tokens_of_skill_prompt = 500;
constexpr double tokens_per_picture = 2000;
constexpr double tokens_per_opening_byte = 0.3;
constexpr double tokens_of_fields_prompt = 700;

}  // namespace

void ModelEstimate::add_texts(double bytes, double texts, Stage through) {
    if (through >= Stage::claims && config_.extracts_by_model()) {
        const double requests = std::max(
            std::ceil(texts), std::ceil(bytes / static_cast<double>(config_.claims.request_characters)));
        text_bytes_ += bytes;
        requests_ += requests;
        if (through >= Stage::skills && config_.skills.uses_model) {
            skill_bytes_ += bytes;
            skill_requests_ += requests;
        }
    }
    if (through >= Stage::facts && !config_.chat.pool().empty() &&
        is_for_model(config_.facts, config_.extracts_by_model())) {
        claim_bytes_ += bytes * claim_bytes_per_text_byte;
    }
}

void ModelEstimate::add_pictures(double pictures, Stage through) {
    pictures_ += through >= Stage::claims && config_.has_vision() ? pictures : 0;
}

void ModelEstimate::add_openings(double bytes, double documents, Stage through) {
    if (through >= Stage::metadata && !config_.chat.pool().empty() &&
        std::ranges::any_of(config_.metadata.fields, &FieldDeclaration::is_for_model)) {
        opening_bytes_ +=
            std::min(bytes, documents * static_cast<double>(config_.metadata.opening_characters));
        openings_ += documents;
    }
}

void ModelEstimate::add_pending(Store& store, Stage through) {
    add_openings(std::numeric_limits<double>::max(), static_cast<double>(pending_fields(store, config_)),
                 through);
    add_texts(static_cast<double>(count_items(store, claims_queue())),
              static_cast<double>(count_jobs(store, claims_queue())), through);
    for (const DuePart& part : list_due_parts(store)) {
        add_texts(static_cast<double>(part.size), 1, through);
    }
    add_pictures(static_cast<double>(count_jobs(store, annotation_queue(DerivationKind::vision))), through);
    if (through >= Stage::skills) {
        skill_bytes_ += static_cast<double>(count_items(store, skills_queue()));
        skill_requests_ += static_cast<double>(count_jobs(store, skills_queue()));
    }
    claim_bytes_ += through >= Stage::facts ? static_cast<double>(count_waiting_bytes(store)) : 0;
}

double ModelEstimate::batches() const {
    return std::ceil(claim_bytes_ / static_cast<double>(config_.claims.request_characters));
}

std::int64_t ModelEstimate::calls() const {
    return static_cast<std::int64_t>(openings_ + (2 * requests_) + (3 * batches()) + skill_requests_ +
                                     pictures_);
}

std::int64_t ModelEstimate::tokens() const {
    return static_cast<std::int64_t>(
        (opening_bytes_ * tokens_per_opening_byte) + (openings_ * tokens_of_fields_prompt) +
        (text_bytes_ * tokens_per_text_byte) + (requests_ * tokens_of_claim_prompts) +
        (claim_bytes_ * tokens_per_claim_byte) + (batches() * tokens_of_fact_prompts) +
        (skill_bytes_ * tokens_per_own_byte) + (skill_requests_ * tokens_of_skill_prompt) +
        (pictures_ * tokens_per_picture));
}

std::string ModelRound::lack_of_consent(Store& store, const ModelAccess& model) const {
    if (!model.is_remote() || options_.is_confirmed) {
        return {};
    }
    ModelEstimate estimate(config_);
    estimate.add_pending(store, final_stage);
    const std::int64_t tokens = std::min(estimate.tokens(), options_.max_tokens.value_or(estimate.tokens()));
    return tokens <= tokens_needing_consent
               ? ""
               : fmt::format(
                     "The work for the model would take about {:.1f} million tokens in {} calls to a remote "
                     "one. "
                     "Run `recount work --yes` to allow that, or bound it with --max-tokens.",
                     static_cast<double>(tokens) / 1e6, estimate.calls());
}

void ModelRound::run(Store& store, const Task& task, Progress& progress, Summary& summary, const Work& work) {
    ModelAccess& model = model_ ? *model_ : model_.emplace(config_, options_);
    if (const std::string lack = task.enough ? "" : lack_of_consent(store, model); !lack.empty()) {
        summary.notes.push_back(fmt::format("{} wait. {}", task.results, lack));
        return;
    }
    resume_jobs(store, task.queue);
    progress.begin("model", std::string(task.unit),
                   static_cast<std::uint64_t>(count_items(store, task.queue)));
    JobWorkers workers(config_, task.queue, progress);
    const JobWorkers::Options all{.threads = model.parallelism(), .goes_on_waiting = options_.is_batch};
    workers.run(task.enough ? JobWorkers::Options{.enough = *task.enough} : all,
                [&](Store& own, const Job& job) { work(own, job, model); });
    const std::int64_t spent = model.report(summary);
    options_.max_tokens = options_.max_tokens.transform([&](std::int64_t left) { return left - spent; });
    workers.report(store, task.results, summary);
}

void ModelRound::ask_primary(std::int64_t tokens, Summary& summary,
                             const std::function<void(ChatModel&)>& work) {
    Config config = config_;
    if (!config.chat.primary.model.empty()) {
        config.chat.extraction_backends.clear();
    }
    ModelOptions options = options_;
    options.parallel = config.skills.parallel_scores;
    ModelAccess model(config, options);
    if (model.is_remote() && !options.is_confirmed &&
        std::min(tokens, options.max_tokens.value_or(tokens)) > tokens_needing_consent) {
        fail(ErrorCode::unavailable, "It would take over a million tokens in calls to a remote model.",
             "Allow that with --yes, or bound it with --max-tokens.");
    }
    Result<void> done = attempt([&] { work(model); });
    const std::int64_t spent = model.report(summary);
    options_.max_tokens = options_.max_tokens.transform([&](std::int64_t left) { return left - spent; });
    require(std::move(done));
}

void sweep_batch_answers(Store& store) {
    if (count_jobs(store, metadata_queue()) + count_jobs(store, claims_queue()) +
            count_jobs(store, facts_queue()) + count_jobs(store, skills_queue()) +
            count_jobs(store, annotation_queue(DerivationKind::vision)) ==
        0) {
        remove_batch_answers(store);
    }
}

std::string models_of(const Config& config) {
    std::vector<std::string> models;
    for (const Backend& backend : config.chat.pool()) {
        models.push_back(backend.model);
    }
    std::ranges::sort(models);
    models.erase(std::ranges::unique(models).begin(), models.end());
    return join(models, "+");
}

RetryPolicy outlasting_a_request(const Config& config) {
    RetryPolicy policy = config.retry;
    std::int64_t longest_seconds = 0;
    for (const Backend& backend : config.chat.pool()) {
        longest_seconds =
            std::max(longest_seconds, std::int64_t{backend.timeout_seconds} * (backend.max_retries + 1));
    }
    policy.lease_ms += longest_seconds * 1000;
    return policy;
}

std::optional<Error> ask_in_halves(std::size_t first, std::size_t count, bool is_batch,
                                   const std::function<Result<void>(std::size_t, std::size_t)>& ask) {
    throw_if_stopped();
    const Result<void> done = ask(first, count);
    if (done) {
        return std::nullopt;
    }
    Error error = done.error();
    const bool is_of_request = error.code == ErrorCode::limit || error.code == ErrorCode::bad_input;
    if (is_of_request && count > 1) {
        const std::size_t half = count / 2;
        const std::optional<Error> earlier = ask_in_halves(first, half, is_batch, ask);
        const std::optional<Error> later = ask_in_halves(first + half, count - half, is_batch, ask);
        return later ? later : earlier;
    }
    if (!is_of_request && !is_batch) {
        throw Failure(std::move(error));
    }
    error.code = is_of_request ? ErrorCode::temporary : error.code;
    return error;
}

}  // namespace recount
