#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "pipeline/claims.hpp"
#include "pipeline/intake.hpp"
#include "pipeline/summary.hpp"

namespace recount {

/// Where a dry run sends materials: it looks at the start of each, converts a few of each format in memory,
/// and takes the rest to be like them.
class Estimator final : public Destination {
public:
    enum class Sampling : std::uint8_t { none, some };

    Estimator(const Config& config, MaterialReader& reader, Sampling sampling)
        : config_(config), reader_(reader), sampling_(sampling) {}

    [[nodiscard]] Conversion load(Task task, Stream& bytes, TaskPool& pool) override;

    /// Adds the estimate, and the documents to expect. `waiting` is the model's work from earlier runs.
    void complete(Summary& summary, Stage through, ModelEstimate waiting) const;

private:
    struct Format {
        double bytes = 0;
        int samples = 0;
        double sampled_bytes = 0;
        double sampled_text = 0;
        double sampled_chunks = 0;
        double sampled_records = 0;
        double sampled_seconds = 0;
    };

    void look_at(Task& task, Stream& bytes);
    [[nodiscard]] bool wants_sample(const Format& format) const;
    void sample_document(const Task& task, const Converter& converter, Stream& bytes, Format& format);
    void sample_records(const Task& task, Stream& bytes, Format& format);
    [[nodiscard]] double seconds_per_vector() const;

    const Config& config_;
    MaterialReader& reader_;
    Sampling sampling_;
    std::mutex mutex_;
    std::map<std::string, Format> formats_;
    double kept_bytes_ = 0;
    double pictures_ = 0;
    std::int64_t provided_files_ = 0;
    std::int64_t media_files_ = 0;
    std::int64_t new_files_ = 0;
    std::int64_t changed_files_ = 0;
    std::vector<std::string> sampled_texts_;
};

}  // namespace recount
