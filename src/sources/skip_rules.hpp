#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "sources/patterns.hpp"
#include "sources/walk.hpp"

namespace recount {

/// What is passed over by its path alone, in folders and archives alike: system litter, `.git`,
/// `node_modules`, keys, `.env` files and the user's globs. Usable from several threads.
class SkipRules {
public:
    explicit SkipRules(const Globs& globs);

    /// Why the file is passed over, as a sentence; empty if it is not. Looks at every folder of the path too.
    [[nodiscard]] std::string reason_for(std::string_view relative_path) const;
    /// The same for a file or folder whose own folders have passed.
    [[nodiscard]] std::string reason_for_entry(Steps path, bool is_folder) const;

    /// The rules for the members of an archive. `--include` takes in all of one that it names.
    [[nodiscard]] SkipRules inside(std::string_view archive_path) const;

private:
    [[nodiscard]] bool is_included(Steps path) const;

    struct Patterns;
    std::shared_ptr<const Patterns> patterns_;
    bool included_by_default_;
};

/// Why a file that starts with `head` is passed over, such as a private key under a harmless name.
/// `name` settles what the bytes alone cannot: a `.key` file is a key unless it is a Keynote deck.
[[nodiscard]] std::string skip_reason_for_content(std::string_view head, std::string_view name = {});

}  // namespace recount
