#pragma once

#include <string>
#include <string_view>

#include "base/json_output.hpp"
#include "store/store.hpp"

namespace recount {

/// What a run of scoring has done so far.
struct ScoreCounts {
    std::int64_t skills = 0;  ///< In the graph.
    std::int64_t due = 0;
    std::int64_t scored = 0;
    std::int64_t removed = 0;
    std::int64_t records = 0;
};

/// Writes graph-score-progress.json, graph-score-runs.jsonl and the run's row. Of these, only the first names
/// a skill, and only while it is being scored, so that none of them outlasts what is forgotten.
class ScoreLog {
public:
    ScoreLog(Store& store, std::string_view mode, std::string_view model);
    ScoreLog(const ScoreLog&) = delete;
    ScoreLog& operator=(const ScoreLog&) = delete;
    /// Logs a run that did not finish as failed or interrupted.
    ~ScoreLog();

    void advance(const ScoreCounts& counts, std::string_view skill);
    void finish(const ScoreCounts& counts);
    void give_up(std::string_view status) { log(status); }
    [[nodiscard]] Json state() const;

private:
    void log(std::string_view status);
    void write_progress(std::string_view skill);

    Store& store_;
    Time started_ = Time::now();
    Time written_;
    std::string id_;
    std::string mode_;
    std::string model_;
    std::string_view status_;
    ScoreCounts counts_;
};

}  // namespace recount
