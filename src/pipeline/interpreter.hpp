#pragma once

#include <string>
#include <vector>

#include "inference/chat.hpp"
#include "inference/embedder.hpp"
#include "pipeline/config.hpp"
#include "pipeline/recorder.hpp"
#include "store/interpretations.hpp"

namespace recount {

/// The model's way from claims to evidence. Usable from several threads.
class Interpreter {
public:
    enum class Route : std::uint8_t {
        rules,
        settled,  ///< What a model made of it before is recorded, or it has a job already.
        model,    ///< It needs a job.
    };

    Interpreter(const Config& config, const Predicates& predicates);

    [[nodiscard]] bool has_model() const { return !basis_.empty(); }

    // These two run in the caller's transaction.

    /// For a current claim that is due.
    [[nodiscard]] Route route(Store& store, Recorder& recorder, const DueClaim& claim) const;
    /// Makes jobs of them, across documents and the oldest first, so that a correction finds what it
    /// corrects.
    void queue(Store& store, std::vector<DueClaim> claims, bool is_urgent) const;

    /// Does a job of `facts_queue`, saving each step. Throws what keeps it from finishing. With an embedder,
    /// profiles nominate too.
    void run_job(Store& store, const Job& job, ChatModel& model, const Embedder* embedder,
                 bool is_batch) const;

private:
    class FactJob;

    [[nodiscard]] static Digest input_of(const DueClaim& claim);
    [[nodiscard]] static bool is_done(const std::optional<SavedInterpretation>& saved);
    static void record(Recorder& recorder, const DueClaim& claim, const SavedInterpretation& saved);
    static void sort_by_time(std::vector<DueClaim>& claims);

    const Config& config_;
    const Predicates& predicates_;
    std::string basis_;
};

}  // namespace recount
