#pragma once

#include <thread>

#include "api/workspace.hpp"

namespace recount {

/// Ingests uploads and runs pending work for as long as it lives. It ends by asking the process to stop.
class Background {
public:
    explicit Background(const Workspace& workspace);
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    ~Background();

private:
    // Two, so that an upload is searchable without waiting for a backlog of vectors.
    std::jthread uploads_;
    std::jthread work_;
};

}  // namespace recount
