#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "api/operation.hpp"

namespace recount {

struct Command {
    Options options;
    bool wants_json = false;
    const Operation* operation = nullptr;
    std::string arguments;  ///< A JSON object.
};

/// The operations, and the commands that serve them.
[[nodiscard]] std::span<const Operation> all_commands();
/// The options that work before or after any command.
[[nodiscard]] std::vector<Parameter> global_parameters();

/// Nothing where it has printed the help or the version. Wrong usage is thrown.
[[nodiscard]] std::optional<Command> parse_command_line(int argc, char** argv);

}  // namespace recount
