#include "pipeline/scoring.hpp"

#include <algorithm>

#include "base/stop.hpp"
#include "pipeline/fact_files.hpp"
#include "pipeline/score_log.hpp"
#include "pipeline/skill_groups.hpp"

namespace recount {
namespace {

/// What is due, read from one snapshot.
struct Round {
    GraphUpdate update;
    std::vector<MeasuredSkill> measured;
    ScoreCounts counts;
};

Round read_round(Store& store, const Config& config, ScoreMode mode, ScoreLog* log) {
    const auto snapshot = store.snapshot();
    const SkillGroups groups = group_candidates(store, load_taxonomy(config), mode == ScoreMode::full);
    Round round{.update = {.epoch = graph_epoch(store)}};
    ScoreCounts& counts = round.counts;
    counts.skills = std::ssize(groups.by_key);
    counts.due = std::ranges::count_if(groups.by_key, [](const auto& entry) { return entry.second.is_due; });
    for (const auto& [key, group] : groups.by_key) {
        if (!group.is_due) {
            continue;
        }
        throw_if_stopped();
        if (log != nullptr) {
            log->advance(counts, group.known.name);
        }
        MeasuredSkill measured = measure_skill(store, groups, key);
        round.update.candidates.append_range(group.candidates);
        counts.records += measured.measures.records;
        if (measured.measures.records == 0) {
            round.update.removed.push_back(key);
            ++counts.removed;
            --counts.skills;
        } else {
            round.measured.push_back(std::move(measured));
        }
    }
    return round;
}

/// Whoever proposes a level, the caps hold.
void give_level(Round& round, MeasuredSkill measured, int proposed) {
    Skill& skill = measured.skill;
    skill.scored_level = std::min(proposed, cap_of(measured.measures).level);
    skill.reasons.insert_range(skill.reasons.begin(), reasons_for(measured.measures, skill.scored_level));
    round.update.skills.push_back(std::move(skill));
    ++round.counts.scored;
}

void level_all_by_rules(Round& round) {
    for (const MeasuredSkill& measured : round.measured) {
        give_level(round, measured, level_by_rules(measured.measures));
    }
}

}  // namespace

Json score_skills(Store& store, const Config& config, ScoreMode mode, ModelRound& /*model*/,
                  Summary& summary) {
    ScoreLog log(store, name_of(mode), "");
    // Another process may update the graph meanwhile, as `forget` does. The snapshot is then too old to
    // commit.
    while (true) {
        Round round = read_round(store, config, mode, &log);
        level_all_by_rules(round);
        if (update_graph(store, round.update)) {
            summary.scored_skills = round.counts.scored;
            log.finish(round.counts);
            return log.state();
        }
    }
}

bool has_skills_to_score(Store& store, const Config& config) {
    const auto snapshot = store.snapshot();
    return std::ranges::any_of(group_candidates(store, load_taxonomy(config), false).by_key,
                               [](const auto& entry) { return entry.second.is_due; });
}

void settle_skills(Store& store, const Config& config) {
    auto transaction = store.transaction();
    Round round = read_round(store, config, ScoreMode::incremental, nullptr);
    level_all_by_rules(round);
    (void)update_graph(store, round.update);  // Nobody else can write meanwhile.
    transaction.commit();
}

}  // namespace recount
