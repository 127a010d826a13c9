#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sources/exports/family.hpp"
#include "sources/families/assistants/turns.hpp"

// What the logs of Claude Code and Codex share.

namespace recount::assistants {

/// Whether one of the first whole lines of a `.jsonl` file passes the test.
[[nodiscard]] bool has_line(const Probe& probe, bool (*test)(JsonValue));

/// The plan for what lies beside an agent's folder of logs: its sign-in file, and the list of prompts that
/// has the kind "history".
[[nodiscard]] std::optional<Plan> plan_beside_logs(const Export& found, ExportFile file,
                                                   std::string_view logs_folder);

/// A message that an agent logged as the user's.
struct Prompt {
    std::string injected;
    std::string typed;

    /// Moves the elements that `wrappers` names, with spaces between, to `injected`, and the rest to `typed`.
    /// A tag in the middle of a sentence is somebody writing about it.
    void add(std::string_view text, std::string_view wrappers);
    void inject(std::string_view text);
};

/// The project's folder and the start of the first prompt: an agent's own titles come later, and change.
[[nodiscard]] std::string session_title(std::string_view folder, std::string_view prompt);

}  // namespace recount::assistants
