#include "pipeline/skill_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/data_files.hpp"
#include "pipeline/extractor.hpp"
#include "pipeline/model_round.hpp"
#include "skills/model/evidence.hpp"
#include "skills/model/prompts.hpp"
#include "skills/rules.hpp"

namespace recount {
namespace {

std::size_t own_bytes(const OwnPassage& passage) {
    std::size_t bytes = 0;
    for (const OwnWords& words : passage.text.words) {
        bytes += words.span.size();
    }
    return bytes;
}

ScannedPassage from_proposals(const OwnPassage& passage, SavedProposals proposals) {
    return {.key = passage.key,
            .records = records_from(proposals.result, passage.text),
            .input = input_of(passage.text),
            .proposals = std::move(proposals)};
}

}  // namespace

Queue skills_queue() {
    return {.stage = "skills"};
}

SkillReader::SkillReader(const Config& config)
    : config_(config),
      taxonomy_(load_taxonomy(config)),
      model_basis_(skill_prompts_version() + " " + models_of(config)) {}

std::string SkillReader::basis() const {
    return fmt::format("{} {} {}", taxonomy_.basis(), skill_rules_basis(), config_.skills.uses_model);
}

/// Following the claims keeps old text from a model that is set later, and keeps waiting text from the rules.
bool SkillReader::is_for_model(Store& store, PassageKey passage, bool redo) const {
    if (!config_.skills.uses_model) {
        return false;
    }
    const std::optional<SavedExtraction> claims = extraction_of(store, passage);
    return (claims && claims->extractor == "model") ||
           ((redo || !claims) && has_claims_job(store, passage.part));
}

ScannedPart SkillReader::scan(Store& store, const UnscannedPart& part) const {
    ScannedPart scanned;
    for (OwnPassage& passage : read_own_words(store, part, config_.extracts_by_model())) {
        if (passage.text.words.empty()) {
            scanned.ready.push_back({.key = passage.key});
        } else if (!is_for_model(store, passage.key, part.redo)) {
            scanned.ready.push_back({.key = passage.key, .records = read_skills(passage.text, taxonomy_)});
        } else if (auto saved = find_proposals(store, input_of(passage.text), model_basis_);
                   saved && (!part.redo || saved->basis == model_basis_)) {
            scanned.ready.push_back(from_proposals(passage, std::move(*saved)));
        } else if (!passage.awaits_vision) {
            scanned.for_model.push_back(std::move(passage));
        }
    }
    return scanned;
}

void SkillReader::write(Store& store, const ScannedPassage& passage, bool redo) {
    if (passage.proposals) {
        save_proposals(store, passage.key, passage.input, *passage.proposals);
    } else if (redo) {
        remove_proposals(store, passage.key);
    }
    new_records_ += replace_skill_records(store, passage.key, passage.records, passage.proposals.has_value());
}

void SkillReader::commit(Store& store, const UnscannedPart& part, const ScannedPart& scanned) {
    for (const ScannedPassage& passage : scanned.ready) {
        write(store, passage, part.redo);
    }
    std::size_t bytes = 0;
    for (const OwnPassage& passage : scanned.for_model) {
        bytes += own_bytes(passage);
    }
    // A job from before is outdated, but a request to redo the part stands until the user makes another.
    remove_job(store, skills_queue(), JobSubject{.part = part.id}.text());
    if (part.redo) {
        remove_job(store, skills_queue(), JobSubject{.part = part.id, .redo = true}.text());
    }
    if (bytes > 0) {
        add_job(store, skills_queue(), JobSubject{.part = part.id, .redo = part.redo}.text(),
                static_cast<std::int64_t>(bytes), part.time_ms);
    }
}

Result<void> SkillReader::ask(Store& store, const Job& job, ChatModel& model,
                              std::span<const OwnPassage> passages) {
    const auto is_wanted = [&] {
        return renew_lease(store, job, outlasting_a_request(config_)) &&
               is_live(store, JobSubject::of(job).part);
    };
    if (!is_wanted()) {
        return {};
    }
    std::vector<OwnText> texts;
    std::ranges::transform(passages, std::back_inserter(texts), &OwnPassage::text);
    return propose_records(model, texts).transform([&](std::vector<std::string> proposals) {
        auto transaction = store.transaction();
        for (std::size_t index = 0; index < passages.size() && is_wanted(); ++index) {
            write(store,
                  from_proposals(passages[index],
                                 {.basis = model_basis_, .result = std::move(proposals[index])}),
                  false);
        }
        transaction.commit();
    });
}

void SkillReader::run_job(Store& store, const Job& job, ChatModel& model, bool is_batch) {
    const JobSubject subject = JobSubject::of(job);
    auto transaction = store.transaction();
    const ScannedPart scanned = scan(store, describe_part(store, subject.part, subject.redo));
    for (const ScannedPassage& passage : scanned.ready) {
        write(store, passage, subject.redo);
    }
    transaction.commit();

    std::optional<Error> fault;
    const std::span<const OwnPassage> due = scanned.for_model;
    for (std::size_t first = 0, end = 0; first < due.size(); first = end) {
        for (std::size_t bytes = 0; end < due.size() && bytes < config_.claims.request_characters; ++end) {
            bytes += own_bytes(due[end]);
        }
        const auto ask_some = [&](std::size_t from, std::size_t count) {
            return ask(store, job, model, due.subspan(from, count));
        };
        fault = ask_in_halves(first, end - first, is_batch, ask_some).or_else([&] { return fault; });
    }
    if (fault) {
        throw Failure(*fault);
    }
    (void)finish_job(store, job);
}

}  // namespace recount
