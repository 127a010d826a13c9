#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "sources/walk.hpp"

namespace recount {

/// What is passed over by its path alone, in folders and archives alike: system litter, `.git`,
/// `node_modules`, keys, `.env` files and the user's globs. Usable from several threads.
class SkipRules {
public:
    explicit SkipRules(const Globs& globs);

    /// Why the file is passed over, as a sentence; empty if it is not. Looks at every folder of the path too.
    [[nodiscard]] std::string reason_for(std::string_view relative_path) const;

private:
    struct Patterns;
    std::shared_ptr<const Patterns> patterns_;
};

/// Why a file that starts with `head` is passed over, such as a private key under a harmless name.
[[nodiscard]] std::string skip_reason_for_content(std::string_view head);

}  // namespace recount
