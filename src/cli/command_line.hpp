#pragma once

#include <optional>
#include <string>

#include "api/operation.hpp"

namespace recount {

struct Command {
    Options options;
    bool wants_json = false;
    const Operation* operation = nullptr;
    std::string arguments;  ///< A JSON object.
};

/// Nothing where it has printed the help or the version. Wrong usage is thrown.
[[nodiscard]] std::optional<Command> parse_command_line(int argc, char** argv);

}  // namespace recount
