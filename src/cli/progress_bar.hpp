#pragma once

#include "cli/terminal.hpp"
#include "pipeline/progress.hpp"

namespace recount {

/// A bar with rate and time left on a terminal. Elsewhere, a plain line now and then, for logs.
class ProgressBar {
public:
    explicit ProgressBar(Terminal& terminal) : terminal_(terminal) {}

    void show(const ProgressReport& report);

private:
    Terminal& terminal_;
    Time last_line_ = Time::now();
};

}  // namespace recount
