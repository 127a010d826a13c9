#include "pipeline/skill_judge.hpp"

#include <algorithm>
#include <mutex>

#include "base/stop.hpp"
#include "base/task_pool.hpp"
#include "pipeline/model_round.hpp"
#include "skills/model/judging.hpp"
#include "store/skill_answers.hpp"

namespace recount {
namespace {

constexpr std::size_t names_per_call = 40;
constexpr std::size_t most_known = 200;
constexpr std::size_t quotes_per_skill = 12;

/// The newest, as new names are likeliest to repeat those.
std::vector<std::string> known_names(Store& store) {
    std::vector<SkillCandidate> candidates = list_candidates(store);
    std::ranges::sort(candidates, std::greater{}, &SkillCandidate::id);
    std::vector<std::string> names;
    for (const SkillCandidate& candidate : candidates) {
        if (!candidate.canonical.empty() && names.size() < most_known &&
            !std::ranges::contains(names, candidate.canonical)) {
            names.push_back(candidate.canonical);
        }
    }
    return names;
}

void throw_if(const std::optional<Error>& fault) {
    if (fault) {
        throw Failure(*fault);
    }
}

}  // namespace

std::vector<SkillCandidate> unnamed_candidates(Store& store, const Taxonomy& taxonomy, bool again) {
    std::vector<SkillCandidate> candidates = list_candidates(store);
    std::erase_if(candidates, [&](const SkillCandidate& one) {
        return (!again && !one.canonical.empty()) || taxonomy.find(one.name) ||
               !has_model_records(store, one.id);
    });
    return candidates;
}

void name_candidates(Store& store, const Taxonomy& taxonomy, std::span<const SkillCandidate> candidates,
                     ChatModel& model) {
    std::optional<Error> fault;
    for (std::size_t first = 0; first < candidates.size(); first += names_per_call) {
        throw_if_stopped();
        const auto some = candidates.subspan(first, std::min(names_per_call, candidates.size() - first));
        std::vector<std::string> names;
        std::ranges::transform(some, std::back_inserter(names), &SkillCandidate::name);
        const Result<std::vector<KnownSkill>> named =
            canonicalise(model, names, known_names(store), taxonomy);
        if (!named) {
            fault = fault.value_or(named.error());
            continue;
        }
        for (std::size_t index = 0; index < some.size(); ++index) {
            save_canonical_name(store, some[index].id, named->at(index).name, named->at(index).domain);
        }
    }
    throw_if(fault);
}

Question question_on(Store& store, const Config& config, const SkillGroup& group, MeasuredSkill measured) {
    std::vector<CandidateId> candidates;
    std::ranges::transform(group.candidates, std::back_inserter(candidates), &SkillCandidate::id);
    ChatRequest request =
        level_request(measured.skill, measured.measures, records_of(store, candidates, quotes_per_skill));
    const Digest input = hash_fields({config.chat.primary.model, request.instructions, request.input});
    std::optional<ProposedLevel> answer = find_judgement(store, measured.skill.key, input);
    return {.measured = std::move(measured),
            .request = std::move(request),
            .input = input,
            .answer = std::move(answer)};
}

void ask_levels(Store& store, const Config& config, std::span<Question> questions, std::int64_t epoch,
                ChatModel& model, const std::function<void(const Skill&)>& on_ask) {
    std::mutex mutex;
    std::optional<Error> fault;
    const auto ask = [&](Question& question) {
        throw_if_stopped();
        std::unique_lock lock(mutex);
        // A server that fails would fail them all, each after its retries.
        if (fault && fault->code == ErrorCode::temporary) {
            return;
        }
        on_ask(question.measured.skill);
        lock.unlock();
        Result<ProposedLevel> answer = judge(model, question.request);
        lock.lock();
        if (answer) {
            save_judgement(store, question.measured.skill.key, question.input, *answer, epoch);
            question.answer = std::move(*answer);
        } else {
            fault = fault.value_or(answer.error());
        }
    };
    TaskPool pool(config.skills.parallel_scores);
    for (Question& question : questions) {
        if (!question.answer) {
            pool.submit([&] { ask(question); });
        }
    }
    pool.wait();
    throw_if(fault);
}

}  // namespace recount
