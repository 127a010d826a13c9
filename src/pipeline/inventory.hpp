#pragma once

#include <map>
#include <mutex>
#include <string>

#include "pipeline/outcome.hpp"
#include "pipeline/summary.hpp"

namespace recount {

/// Takes the outcomes of a run that writes nothing, and only counts them.
class Inventory final : public OutcomeSink {
public:
    void put(Outcome outcome) override;

    // For when the run is over.
    [[nodiscard]] Summary& summary() { return all_; }
    /// What `discover` answers: the counts and reasons for each family and subproduct.
    [[nodiscard]] Json to_json() const;

private:
    struct Group {
        Summary summary;
        std::uint64_t bytes = 0;
        std::string detection;
    };

    std::mutex mutex_;
    Summary all_;
    std::map<std::pair<std::string, std::string>, Group> groups_;
};

}  // namespace recount
