#include "api/operation.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "api/export_folders.hpp"
#include "base/text.hpp"
#include "pipeline/forgetting.hpp"

namespace recount {
namespace {

using Kind = JsonValue::Kind;

bool is_text(JsonValue value) {
    return value.kind() == Kind::string;
}

/// What the value should have been; empty if it is fine.
std::string mismatch(const Parameter& parameter, JsonValue value) {
    if (parameter.type == Parameter::Type::flag) {
        return value.kind() == Kind::boolean ? "" : "true or false";
    }
    if (parameter.type == Parameter::Type::count) {
        return value.integer().value_or(0) > 0 ? "" : "a whole number above zero";
    }
    if (parameter.type == Parameter::Type::texts && value.kind() == Kind::array) {
        return std::ranges::all_of(value.items(), is_text) ? "" : "a list of texts";
    }
    if (!parameter.choices.empty() && !std::ranges::contains(parameter.choices, ascii_lower(value.text()))) {
        return "one of " + join(parameter.choices, ", ");
    }
    return is_text(value) ? "" : "a text";
}

void check_arguments(const Operation& operation, JsonValue arguments) {
    for (const auto& [name, value] : arguments.members()) {
        const auto parameter = std::ranges::find(operation.parameters, name, &Parameter::name);
        if (parameter == operation.parameters.end()) {
            fail(ErrorCode::usage, fmt::format("{} has no argument \"{}\".", operation.name, name));
        }
        if (const std::string wanted = value ? mismatch(*parameter, value) : ""; !wanted.empty()) {
            fail(ErrorCode::usage, fmt::format("{} must be {}, not {}.", parameter->spelling(), wanted,
                                               utf8_prefix(value.dump(), 80)));
        }
    }
    for (const Parameter& parameter : operation.parameters) {
        if (parameter.place == Parameter::Place::required_positional && !arguments[parameter.name]) {
            fail(ErrorCode::usage, fmt::format("{} needs \"{}\".", operation.name, parameter.name));
        }
    }
}

/// Whatever changes the store keeps the configured exports fresh, after each round and at its end.
Answer run_and_refresh(const Operation& operation, const Call& call) {
    Observer observer = call.observer;
    observer.interim = [&](Json round) {
        refresh_exports(call.workspace, call.observer.progress, round);
        call.observer.interim(round);
    };
    Answer answer =
        operation.run({.workspace = call.workspace, .arguments = call.arguments, .observer = observer});
    if (answer.json && !refresh_exports(call.workspace, call.observer.progress, *answer.json) &&
        answer.verdict == Answer::Verdict::done) {
        answer.verdict = Answer::Verdict::partly_failed;
    }
    return answer;
}

}  // namespace

std::string Parameter::spelling() const {
    if (place != Place::option) {
        return std::string(placeholder);
    }
    return (name.size() == 1 ? "-" : "--") + replace_all(name, "_", "-");
}

bool Parameter::names_path() const {
    return std::ranges::contains(std::array{"PATH", "FILE", "DIR", "FOLDER", "CSV", "URL"}, placeholder);
}

int Parameter::most_served() const {
    return name == "max_chars" ? 2'000'000 : 10'000;
}

std::vector<std::string> Arguments::texts(std::string_view name) const {
    const JsonValue value = object_[name];
    std::vector<std::string> texts;
    for (const JsonValue item : is_text(value) ? std::vector{value} : value.items()) {
        texts.emplace_back(item.text());
    }
    return texts;
}

std::optional<std::size_t> Arguments::count(std::string_view name) const {
    return object_[name].integer().transform(
        [](std::int64_t number) { return static_cast<std::size_t>(number); });
}

std::string Arguments::choice(std::string_view name) const {
    return ascii_lower(text(name));
}

std::optional<DateBound> Arguments::date(std::string_view name) const {
    const std::string given = choice(name) == "today" ? to_iso_date(Time::now()) : text(name);
    if (given.empty()) {
        return std::nullopt;
    }
    for (const std::string& completed : {given, given + "-01", given + "-01-01"}) {
        if (const auto time = parse_time(completed)) {
            // Only a text with no offset of its own reads differently in another zone.
            return DateBound{.time = *time, .is_local = parse_time(completed, Zone::fixed(1)) != time};
        }
    }
    fail(ErrorCode::usage,
         fmt::format("\"{}\" is not a date, or could mean two (--{}).", given, replace_all(name, "_", "-")),
         "Write it as 2024-03-05, 2024-03 or 2024.");
}

Filter Arguments::filter() const {
    Filter filter{.after = date("after"), .before = date("before")};
    for (const std::string& condition : texts("where")) {
        const std::size_t equals = condition.find('=');
        const std::size_t sign = equals != std::string::npos ? equals : condition.find_first_of("<>");
        if (sign == std::string::npos) {
            fail(ErrorCode::usage, fmt::format("--where takes KEY=VALUE, not \"{}\".", condition),
                 "To compare numbers, put the condition in quotes, as in 'year>=2020'.");
        }
        const std::string key = fold_case(trim(condition.substr(0, sign)));
        const bool compares = sign != equals || key.ends_with('<') || key.ends_with('>');
        filter.where[compares ? key + condition[sign] : key].push_back(condition.substr(sign + 1));
    }
    return filter;
}

std::vector<Parameter> filter_parameters() {
    return {
        {"where", Parameter::Type::texts, "KEY=VALUE",
         "Only with this field: family, speaker, role, source (a prefix), file_type or any metadata. "
         "For numbers also KEY=2020..2024, KEY>=2020 and KEY<2025."},
        {"after", Parameter::Type::text, "DATE", "Only from this date on."},
        {"before", Parameter::Type::text, "DATE", "Only before this date."},
    };
}

std::span<const Operation> all_operations() {
    static const std::vector<Operation> operations = [] {
        std::vector<Operation> all = writing_operations();
        all.append_range(std::vector{withdraw_operation(), forget_operation()});
        all.append_range(extracting_operations());
        all.append_range(
            std::vector{reconvert_operation(), search_operation(), show_operation(), convert_operation()});
        all.append_range(fact_operations());
        all.push_back(graph_operation());
        all.append_range(entity_operations());
        all.append_range(governing_operations());
        all.append_range(skill_operations());
        all.append_range(listing_operations());
        all.push_back(facets_operation());
        all.push_back(export_operation());
        all.append_range(moving_operations());
        all.append_range(health_operations());
        return all;
    }();
    return operations;
}

const Operation& find_operation(std::string_view name, std::span<const Operation> among) {
    std::vector<std::string> names;
    for (const Operation& operation : among) {
        if (operation.name == name) {
            return operation;
        }
        names.emplace_back(operation.name);
    }
    const std::string meant = nearest(name, names);
    fail(ErrorCode::usage, fmt::format("There is no command \"{}\".", name),
         meant.empty() ? "`recount --help` lists them." : fmt::format("Did you mean \"{}\"?", meant));
}

JsonValue parse_arguments(JsonParser& parser, std::string_view arguments) {
    const Result<JsonValue> object = parser.parse(arguments);
    if (!object) {
        fail(ErrorCode::usage, "The arguments cannot be read. " + object.error().problem);
    }
    if (object->kind() != Kind::object) {
        fail(ErrorCode::usage, "The arguments must be a JSON object.");
    }
    return *object;
}

Answer run_operation(Workspace& workspace, const Operation& operation, std::string_view arguments,
                     const Observer& observer) {
    JsonParser parser;
    const JsonValue object = parse_arguments(parser, arguments);
    check_arguments(operation, object);
    const Call call{.workspace = workspace, .arguments = Arguments(object), .observer = observer};
    if (!operation.writes || call.arguments.flag("dry_run")) {
        return operation.run(call);
    }
    {
        // The workspace's connection would go on taking a store that is yet to be made for empty.
        Store store(workspace.config().store, Store::Mode::existing);
        resume_forgetting(store, workspace.config());
    }
    return run_and_refresh(operation, call);
}

}  // namespace recount
