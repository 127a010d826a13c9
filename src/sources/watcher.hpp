#pragma once

#include <memory>
#include <string>
#include <vector>

namespace recount {

/// Notices changes under some files and folders. Make it before reading them, so that none is missed.
class Watcher {
public:
    /// Changes under `own_folder`, which is the store's, are no changes.
    Watcher(std::vector<std::string> roots, std::string own_folder);
    ~Watcher();

    /// Waits until something has changed since the last call and the changes have paused.
    /// False if a stop was requested instead.
    [[nodiscard]] bool wait();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace recount
