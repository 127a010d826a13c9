#pragma once

#include <string>
#include <vector>

#include "sources/patterns.hpp"

namespace recount {

/// Follows a walk up and down, and knows what the `.gitignore` files on its way exclude.
class GitIgnores {
public:
    /// Starts at the folder `real_root`, whose path has no links. The files between it and the top of its
    /// repository count too, unless they exclude `real_root` itself, which the user has asked for by name.
    explicit GitIgnores(const std::string& real_root);

    /// Takes in the `.gitignore` file of the current folder, whose path is `folder`.
    void read(const std::string& folder);
    void descend(const std::string& name);
    void ascend();

    /// Why the current file or folder is excluded, as a sentence; empty if it is not.
    [[nodiscard]] std::string reason(bool is_folder) const;

private:
    struct File {
        std::string path;
        PatternList patterns;
        std::size_t depth = 0;
    };

    std::vector<std::string> steps_;
    std::vector<File> files_;
};

}  // namespace recount
