// Prints the declared commands and settings as JSON. tools/manual.py makes the man page and the completions
// of it.

#include <cstdio>

#include "api/settings.hpp"
#include "cli/command_line.hpp"

namespace recount {
namespace {

Json describe_parameter(const Parameter& parameter) {
    using enum Parameter::Type;
    return Json::object({{"spelling", parameter.spelling()},
                         {"placeholder", parameter.type == flag ? "" : parameter.placeholder},
                         {"help", parameter.help},
                         {"choices", parameter.choices},
                         {"is_required", parameter.place == Parameter::Place::required_positional},
                         {"repeats", parameter.type == texts || parameter.type == words}});
}

Json describe_command(const Operation& operation) {
    return Json::object({{"name", operation.name},
                         {"help", operation.help},
                         {"parameters", Json::array_of(operation.parameters, describe_parameter)}});
}

Json describe_setting(const Setting& setting) {
    return Json::object({{"key", setting.key}, {"default", setting.default_value}, {"help", setting.help}});
}

}  // namespace
}  // namespace recount

int main() {
    using namespace recount;
    const Json all = Json::object({{"version", version()},
                                   {"options", Json::array_of(global_parameters(), describe_parameter)},
                                   {"commands", Json::array_of(all_commands(), describe_command)},
                                   {"settings", Json::array_of(all_settings(), describe_setting)}});
    return std::puts(all.text().c_str()) < 0 ? 1 : 0;
}
