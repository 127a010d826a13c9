#include "pipeline/scoring.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/stop.hpp"
#include "pipeline/data_files.hpp"
#include "pipeline/score_log.hpp"
#include "pipeline/skill_judge.hpp"
#include "store/skill_answers.hpp"

namespace recount {
namespace {

constexpr std::int64_t tokens_per_call = 1200;

bool scores_by_model(const Config& config) {
    return config.skills.uses_model && !config.chat.pool().empty();
}

/// What is due, read from one snapshot.
struct Round {
    GraphUpdate update;
    std::vector<Question> questions;
    ScoreCounts counts;

    /// Whoever proposes a level, the caps hold.
    void give_level(MeasuredSkill measured, const ProposedLevel& proposed) {
        Skill& skill = measured.skill;
        skill.scored_level = std::min(proposed.level, cap_of(measured.measures).level);
        skill.reasons = reasons_for(measured.measures, skill.scored_level);
        if (!proposed.reason.empty()) {
            skill.reasons.push_back(proposed.reason);
        }
        update.skills.push_back(std::move(skill));
        ++counts.scored;
    }

    void add(Store& store, const Config& config, const SkillGroup& group, MeasuredSkill measured) {
        update.candidates.append_range(group.candidates);
        counts.records += measured.measures.records;
        measured.skill.is_by_model = measured.measures.has_model_records && scores_by_model(config);
        if (measured.measures.records == 0) {
            update.removed.push_back(measured.skill.key);
            ++counts.removed;
            --counts.skills;
        } else if (measured.skill.is_by_model) {
            questions.push_back(question_on(store, config, group, std::move(measured)));
        } else {
            const int level = level_by_rules(measured.measures);
            give_level(std::move(measured), {.level = level});
        }
    }
};

Round read_round(Store& store, const Config& config, ScoreMode mode, ScoreLog* log) {
    const auto snapshot = store.snapshot();
    const SkillGroups groups = group_candidates(store, load_taxonomy(config), mode == ScoreMode::full);
    Round round{.update = {.epoch = graph_epoch(store)}};
    round.counts.skills = std::ssize(groups.by_key);
    round.counts.due =
        std::ranges::count_if(groups.by_key, [](const auto& entry) { return entry.second.is_due; });
    for (const auto& [key, group] : groups.by_key) {
        if (!group.is_due) {
            continue;
        }
        throw_if_stopped();
        if (log != nullptr) {
            log->advance(round.counts, group.known.name);
        }
        round.add(store, config, group, measure_skill(store, groups, key));
    }
    for (Question& question : round.questions) {
        question.answer = mode == ScoreMode::full ? std::nullopt : question.answer;
    }
    return round;
}

/// One run, which throws what keeps it from updating the graph.
class Scoring {
public:
    Scoring(Store& store, const Config& config, ScoreMode mode, ModelRound& model, Summary& summary)
        : store_(store),
          config_(config),
          mode_(mode),
          model_(model),
          summary_(summary),
          log_(store, name_of(mode), scores_by_model(config) ? config.chat.primary.model : "") {}

    void run() {
        const Taxonomy taxonomy = load_taxonomy(config_);
        if (scores_by_model(config_)) {
            const std::vector<SkillCandidate> unnamed =
                unnamed_candidates(store_, taxonomy, mode_ == ScoreMode::full);
            ask(std::ssize(unnamed),
                [&](ChatModel& model) { name_candidates(store_, taxonomy, unnamed, model); });
        }
        // Another process may update the graph meanwhile, as `forget` does. The snapshot is then too old.
        while (!try_round()) {
            throw_if_stopped();
        }
    }

    [[nodiscard]] ScoreLog& log() { return log_; }

private:
    void ask(std::int64_t calls, const std::function<void(ChatModel&)>& work) {
        if (calls > 0) {
            model_.ask_primary(calls * tokens_per_call, summary_, work);
        }
    }

    bool try_round() {
        Round round = read_round(store_, config_, mode_, &log_);
        ScoreCounts so_far = round.counts;
        ask(std::ranges::count_if(round.questions, [](const Question& one) { return !one.answer; }),
            [&](ChatModel& model) {
                ask_levels(store_, config_, round.questions, round.update.epoch, model,
                           [&](const Skill& skill) {
                               log_.advance(so_far, skill.name);
                               ++so_far.scored;
                           });
            });
        for (Question& question : round.questions) {
            round.give_level(std::move(question.measured), question.answer.value_or(ProposedLevel{}));
        }
        if (!update_graph(store_, round.update)) {
            return false;
        }
        summary_.scored_skills = round.counts.scored;
        log_.finish(round.counts);
        return true;
    }

    Store& store_;
    const Config& config_;
    ScoreMode mode_;
    ModelRound& model_;
    Summary& summary_;
    ScoreLog log_;
};

/// Until the model is asked, a skill keeps its last level within the caps, and stays due. Its last reason
/// goes, since that may quote what was taken away.
void carry_over(Store& store, Round& round, Question& question, std::span<const Skill> graph) {
    const std::string key = question.measured.skill.key;
    remove_judgement(store, key);
    for (SkillCandidate& candidate : round.update.candidates) {
        candidate.revision = candidate.skill == key ? -1 : candidate.revision;
    }
    const auto last = std::ranges::find(graph, key, &Skill::key);
    round.give_level(std::move(question.measured), {.level = last == graph.end() ? 0 : last->scored_level});
}

}  // namespace

Json score_skills(Store& store, const Config& config, ScoreMode mode, ModelRound& model, Summary& summary) {
    Scoring scoring(store, config, mode, model, summary);
    const Result<void> done = attempt([&] { scoring.run(); });
    if (!done && (done.error().code == ErrorCode::store || done.error().code == ErrorCode::interrupted)) {
        throw Failure(done.error());
    }
    if (!done) {
        const bool waits = done.error().code == ErrorCode::unavailable;
        scoring.log().give_up(waits ? "waiting" : "failed");
        summary.failed_work += waits ? 0 : 1;
        summary.notes.push_back(fmt::format("Scoring {}, and the skill graph is as it was. {}",
                                            waits ? "waits" : "failed", done.error().message()));
    }
    return scoring.log().state();
}

bool has_skills_to_score(Store& store, const Config& config) {
    const auto snapshot = store.snapshot();
    return std::ranges::any_of(group_candidates(store, load_taxonomy(config), false).by_key,
                               [](const auto& entry) { return entry.second.is_due; });
}

void settle_skills(Store& store, const Config& config) {
    auto transaction = store.transaction();
    Round round = read_round(store, config, ScoreMode::incremental, nullptr);
    const std::vector<Skill> graph = list_skills(store);
    for (Question& question : round.questions) {
        if (question.answer) {
            round.give_level(std::move(question.measured), *question.answer);
        } else {
            carry_over(store, round, question, graph);
        }
    }
    (void)update_graph(store, round.update);  // Nobody else can write meanwhile.
    transaction.commit();
}

}  // namespace recount
