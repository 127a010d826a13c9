#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "base/text.hpp"
#include "server/commands.hpp"

namespace recount {
namespace {

using Type = Parameter::Type;

/// CLI11 reads "[a,b]" as two values and "++" as the end of a command. A last NUL, which no argument can
/// have, keeps such words whole until `values_of` removes it. They are returned last first, as CLI11 takes
/// them.
std::vector<std::string> guarded_words(int argc, char** argv) {
    std::vector<std::string> words;
    for (int i = argc - 1; i > 0; --i) {
        std::string& word = words.emplace_back(argv[i]);
        word.append(word.ends_with(']') || word == "++" ? 1 : 0, '\0');
    }
    return words;
}

/// People try `recount help search` and `recount version` first. The words are last first.
std::vector<std::string> with_requests_as_options(std::vector<std::string> words) {
    if (!words.empty() && (words.back() == "help" || words.back() == "version")) {
        words.back().insert(0, "--");
        std::ranges::rotate(words, words.end() - 1);
    }
    return words;
}

std::vector<std::string> values_of(const CLI::App& app, const std::string& option) {
    std::vector<std::string> values = app.get_option(option)->results();
    for (std::string& value : values) {
        std::erase(value, '\0');
    }
    return values;
}

void add_parameter(CLI::App& command, const Parameter& parameter) {
    if (parameter.type == Type::flag) {
        command.add_flag(parameter.spelling())->description(std::string(parameter.help));
        return;
    }
    const bool is_option = parameter.place == Parameter::Place::option;
    const std::string value_name = is_option ? std::string(parameter.placeholder) : "";
    CLI::Option* option =
        command.add_option(parameter.spelling())
            ->description(std::string(parameter.help))
            ->required(parameter.place == Parameter::Place::required_positional)
            ->option_text(parameter.choices.empty() ? value_name + " " : join(parameter.choices, "|"));
    if (parameter.type == Type::texts || parameter.type == Type::words) {
        option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
        if (!is_option) {
            option->type_size(1)->expected(1, 1'000'000);
        }
    }
}

std::string usage_of(const Operation& operation) {
    std::string usage = fmt::format("recount {} [OPTIONS]", operation.name);
    for (const Parameter& parameter : operation.parameters) {
        if (parameter.place != Parameter::Place::option) {
            usage += fmt::format(" {}{}", parameter.placeholder, parameter.type == Type::texts ? "..." : "");
        }
    }
    return usage;
}

/// Sources are absolute, but a shell completes "source=notes/" from the working folder. Both are tried.
std::vector<std::string> with_whole_paths(std::vector<std::string> conditions) {
    constexpr std::string_view key = "source=";
    for (const std::string& condition : std::vector(conditions)) {
        std::error_code missing;
        const std::string path = condition.starts_with(key)
                                     ? std::filesystem::canonical(condition.substr(key.size()), missing)
                                     : "";
        if (!path.empty()) {
            conditions.push_back(fmt::format("{}{}{}", key, path, condition.ends_with('/') ? "/" : ""));
        }
    }
    return conditions;
}

Json arguments_of(const CLI::App& command, const Operation& operation) {
    Json arguments = Json::object();
    for (const Parameter& parameter : operation.parameters) {
        const std::vector<std::string> given = values_of(command, parameter.spelling());
        if (given.empty()) {
            continue;
        }
        if (parameter.type == Type::flag) {
            arguments.set(parameter.name, command.get_option(parameter.spelling())->as<bool>());
        } else if (parameter.name == "where") {
            arguments.set(parameter.name, with_whole_paths(given));
        } else {
            arguments.set(parameter.name,
                          parameter.type == Type::texts ? Json(given) : Json(join(given, " ")));
        }
    }
    return arguments;
}

void add_global_options(CLI::App& app) {
    for (const Parameter& parameter : global_parameters()) {
        add_parameter(app, parameter);
    }
    app.set_version_flag("--version", fmt::format("recount {}", version()));
}

/// What the user may have meant, where a command's words could not be read.
std::string hint_for(const CLI::App& command) {
    const Operation& operation = find_operation(command.get_name(), all_commands());
    std::vector<Parameter> parameters = operation.parameters;
    parameters.append_range(global_parameters());
    std::vector<std::string> spellings;
    std::ranges::transform(parameters, std::back_inserter(spellings), &Parameter::spelling);
    for (const std::string& word : command.get_parent()->remaining(true)) {
        if (const std::string meant = nearest(word.substr(0, word.find('=')), spellings);
            meant.starts_with("--")) {
            return fmt::format("Did you mean {}?", meant);
        }
    }
    for (const Parameter& parameter : parameters) {
        if (parameter.place == Parameter::Place::required_positional && !parameter.choices.empty() &&
            values_of(command, parameter.spelling()).empty()) {
            return fmt::format("{} is one of {}.", parameter.spelling(), join(parameter.choices, ", "));
        }
    }
    return fmt::format("See `recount {} --help`.", operation.name);
}

/// False where help or the version was asked for, and printed.
bool parse(CLI::App& app, int argc, char** argv) {
    try {
        app.parse(with_requests_as_options(guarded_words(argc, argv)));
        return true;
    } catch (const CLI::Success& request) {
        app.exit(request);
        return false;
    } catch (const CLI::ParseError& error) {
        const auto chosen = app.get_subcommands();
        if (const std::vector<std::string> rest = app.remaining();
            chosen.empty() && !rest.empty() && !rest[0].starts_with('-')) {
            (void)find_operation(rest.front(), all_commands());
        }
        fail(ErrorCode::usage, replace_all(error.what(), "recount: ", "") + ".",
             chosen.empty() ? "See `recount --help`." : hint_for(*chosen.front()));
    }
}

}  // namespace

std::span<const Operation> all_commands() {
    static const std::vector<Operation> commands = [] {
        std::vector<Operation> all(std::from_range, all_operations());
        all.append_range(serving_operations());
        return all;
    }();
    return commands;
}

std::vector<Parameter> global_parameters() {
    return {
        {"store", Type::text, "STORE",
         "A folder or a postgresql:// URL; else RECOUNT_STORE, else the user's own folder."},
        {"config", Type::text, "FILE", "Settings; else the store's recount.yaml."},
        {"set", Type::texts, "KEY=VALUE", "One setting; see `recount settings`."},
        {"json", Type::flag, "", "Print one JSON object."},
    };
}

std::optional<Command> parse_command_line(int argc, char** argv) {
    CLI::App app("Turns files into a searchable, cited record.", "recount");
    app.fallthrough()->require_subcommand(0, 1)->subcommand_fallthrough(false);
    add_global_options(app);
    for (const Operation& operation : all_commands()) {
        CLI::App* command = app.add_subcommand(std::string(operation.name), std::string(operation.help));
        command->usage(usage_of(operation));
        for (const Parameter& parameter : operation.parameters) {
            add_parameter(*command, parameter);
        }
    }
    // Set last, or each command would inherit it.
    app.footer("Start with `recount ingest FOLDER`, and then `recount search WORDS`.");
    if (!parse(app, argc, argv)) {
        return std::nullopt;
    }
    if (app.get_subcommands().empty()) {
        fail(ErrorCode::usage, "A command is needed.\n\n" + app.help());
    }
    if (app["--store"]->count() > 0 && join(values_of(app, "--store"), "").empty()) {
        // Most often a shell variable that is not set, and the user's own store is then the wrong one.
        fail(ErrorCode::usage, "--store is empty.", "Name a folder, or leave the option out.");
    }
    const CLI::App& chosen = *app.get_subcommands().front();
    const Operation& operation = find_operation(chosen.get_name(), all_commands());
    return Command{.options = {.store = join(values_of(app, "--store"), ""),
                               .config = join(values_of(app, "--config"), ""),
                               .settings = values_of(app, "--set")},
                   .wants_json = app["--json"]->count() > 0,
                   .operation = &operation,
                   .arguments = arguments_of(chosen, operation).text()};
}

}  // namespace recount
