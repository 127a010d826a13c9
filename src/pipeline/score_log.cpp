#include "pipeline/score_log.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "base/files.hpp"
#include "base/stop.hpp"
#include "store/census.hpp"

namespace recount {
namespace {

constexpr std::int64_t progress_every_ms = 250;

}  // namespace

ScoreLog::ScoreLog(Store& store, std::string_view mode, std::string_view model)
    : store_(store),
      id_(fmt::format("score_{}_{}", started_.unix_ms, ::getpid())),
      mode_(mode),
      model_(model) {
    log("running");
}

ScoreLog::~ScoreLog() {
    if (status_ == "running") {
        (void)attempt([&] { log(stop_requested() ? "interrupted" : "failed"); });
    }
}

void ScoreLog::advance(const ScoreCounts& counts, std::string_view skill) {
    counts_ = counts;
    if (Time::now().unix_ms - written_.unix_ms >= progress_every_ms) {
        write_progress(skill);
    }
}

void ScoreLog::finish(const ScoreCounts& counts) {
    counts_ = counts;
    log("finished");
}

Json ScoreLog::state() const {
    return Json::object(
        {{"run", id_},
         {"status", status_},
         {"mode", mode_},
         {"model", Json::text_or_null(model_)},
         {"started_at", started_},
         {"updated_at", Time::now()},
         {"skills", counts_.skills},
         {"changed", counts_.due},
         {"scored", counts_.scored},
         {"reused", std::max<std::int64_t>(0, counts_.skills - counts_.due + counts_.removed)},
         {"removed", counts_.removed},
         {"records", counts_.records}});
}

void ScoreLog::log(std::string_view status) {
    status_ = status;
    write_progress("");
    const std::string path = store_.folder() / "graph-score-runs.jsonl";
    // With O_APPEND the offset is ignored, and lines from several processes do not mix.
    write_at(open_file(path, O_WRONLY | O_CREAT | O_APPEND), state().text() + "\n", 0, path);
    if (status != "running") {
        record_run(store_, "score", started_, state().text());
    }
}

void ScoreLog::write_progress(std::string_view skill) {
    written_ = Time::now();
    replace_file(store_.folder() / "graph-score-progress.json",
                 state().set("active_skill", Json::text_or_null(skill)).text() + "\n", Durability::none);
}

}  // namespace recount
