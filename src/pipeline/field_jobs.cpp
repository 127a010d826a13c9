#include "pipeline/field_jobs.hpp"

#include <algorithm>

#include "pipeline/field_values.hpp"
#include "pipeline/model_round.hpp"
#include "store/fields.hpp"

namespace recount {
namespace {

/// Gives each value its stored spelling. Returns the fields that have a value without one.
std::vector<const FieldDeclaration*> respell(std::vector<FieldAnswer>& answers, const StoredValues& stored) {
    std::vector<const FieldDeclaration*> with_news;
    for (FieldAnswer& answer : answers) {
        if (!has_free_spelling(*answer.field)) {
            continue;
        }
        FieldValues respelt(*answer.field);
        bool has_news = false;
        for (const std::string& value : answer.values) {
            const std::string known = stored.spelling_of(*answer.field, value);
            respelt.offer(known.empty() ? value : known);
            has_news = has_news || known.empty();
        }
        answer.values = respelt.values();
        if (has_news) {
            with_news.push_back(answer.field);
        }
    }
    return with_news;
}

}  // namespace

std::vector<const FieldDeclaration*> fill_from_answers(Store& store, DocumentId document,
                                                       const DocumentOpening& opening,
                                                       std::span<const FieldDeclaration> fields) {
    std::vector<const FieldDeclaration*> unanswered;
    for (const FieldDeclaration& field : fields) {
        if (!field.is_for_model() || has_field(store, document, field.name)) {
            continue;
        }
        const Digest input = opening.input_for(field);
        if (const auto values = find_field_answer(store, input)) {
            // It may be a copy's, and has to outlast that copy.
            save_field_answer(store, document, field.name, input, *values);
            fill_field(store, document, field.name, {.values = *values, .is_list = field.is_multiple});
        } else {
            unanswered.push_back(&field);
        }
    }
    return unanswered;
}

FieldJobs::FieldJobs(Store& store, const Config& config, bool is_batch)
    : config_(config),
      is_batch_(is_batch),
      at_start_(std::make_shared<const StoredValues>(store, config.metadata.fields)),
      latest_(at_start_) {}

FieldJobs::Stored FieldJobs::reload(Store& store) {
    Stored stored = std::make_shared<const StoredValues>(store, config_.metadata.fields);
    latest_ = stored;
    return stored;
}

void FieldJobs::run(Store& store, const Job& job, ChatModel& model) {
    auto transaction = store.transaction();
    const std::optional<FieldSource> document = find_field_source(store, document_of(job));
    if (!document) {
        if (finish_job(store, job)) {
            queue_filling(store, document_of(job));
        }
        transaction.commit();
        return;
    }
    Question question{.job = job,
                      .document = *document,
                      .opening = DocumentOpening::of(store, *document, config_.metadata.opening_characters)};
    question.fields = fill_from_answers(store, document->id, question.opening, config_.metadata.fields);
    transaction.commit();
    if (question.fields.empty()) {
        commit(store, question, {});
    } else {
        answer(store, question, model);
    }
}

void FieldJobs::answer(Store& store, const Question& question, ChatModel& model) {
    // A batch's requests must be the same when their answers come.
    const Stored shown = is_batch_ ? at_start_ : latest_.load();
    std::vector<FieldAnswer> answers = ask(store, question, model, *shown);
    if (respell(answers, *shown).empty()) {
        commit(store, question, answers);
        return;
    }
    const std::scoped_lock lock(adding_value_);
    const Stored now = reload(store);
    const auto has_unseen_value = [&](const FieldDeclaration* field) {
        return std::ranges::any_of(
            now->likeliest(*field, question.opening.title + "\n" + question.opening.text),
            [&](const std::string& value) { return shown->spelling_of(*field, value).empty(); });
    };
    // A call beside this one may have stored the same thing under another name, which only the model can
    // tell.
    if (std::ranges::any_of(respell(answers, *now), has_unseen_value) && !is_batch_) {
        answers = ask(store, question, model, *now);
        respell(answers, *now);
    }
    commit(store, question, answers);
    reload(store);
}

std::vector<FieldAnswer> FieldJobs::ask(Store& store, const Question& question, ChatModel& model,
                                        const StoredValues& stored) const {
    if (!renew_lease(store, question.job, outlasting_a_request(config_))) {
        return {};
    }
    Result<std::vector<FieldAnswer>> answers =
        ask_for_fields(model, question.opening, question.fields, stored);
    // A reply that was cut off or invalid may be right the next time.
    if (!answers &&
        (answers.error().code == ErrorCode::limit || answers.error().code == ErrorCode::bad_input)) {
        answers.error().code = ErrorCode::temporary;
    }
    return require(std::move(answers));
}

void FieldJobs::commit(Store& store, const Question& question, const std::vector<FieldAnswer>& answers) {
    auto transaction = store.transaction();
    // Forgetting the document takes its job, so nothing of it is written back.
    if (!finish_job(store, question.job)) {
        return;
    }
    const DocumentId document = question.document.id;
    for (const FieldAnswer& answer : answers) {
        save_field_answer(store, document, answer.field->name, question.opening.input_for(*answer.field),
                          answer.values);
    }
    if (find_field_source(store, document) == question.document) {
        fill_from_answers(store, document, question.opening, config_.metadata.fields);
        ++filled_;
    } else {
        queue_filling(store, document);
    }
    transaction.commit();
}

}  // namespace recount
