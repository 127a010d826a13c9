#pragma once

#include <map>
#include <string>
#include <vector>

#include "pipeline/discovery.hpp"
#include "pipeline/summary.hpp"

namespace recount {

/// A dry run: it looks at the start of each pending file, converts a few of each format in memory, and takes
/// the rest to be like them. As a sink it only counts.
class Estimator final : public OutcomeSink {
public:
    Estimator(const Config& config, const Globs& globs, Summary& summary)
        : config_(config), rules_(globs), summary_(summary) {}

    void put(Outcome outcome) override;
    void look_at(Store& store, Scan& scan, MaterialReader& reader);
    [[nodiscard]] Estimate estimate(Stage through) const;

private:
    struct Format {
        double bytes = 0;
        int samples = 0;
        double sampled_bytes = 0;
        double sampled_text = 0;
        double sampled_chunks = 0;
        double sampled_seconds = 0;
    };

    void look_at(Task task, Stream& bytes, MaterialReader& reader);
    void sample(const Task& task, const Converter& converter, Stream& bytes, Format& format);
    [[nodiscard]] double seconds_per_vector() const;

    const Config& config_;
    SkipRules rules_;
    Summary& summary_;
    std::map<std::string_view, Format> formats_;
    double kept_bytes_ = 0;
    std::vector<std::string> sampled_texts_;
};

}  // namespace recount
